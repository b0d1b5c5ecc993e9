import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'react',
  apiVersion: 1,
  description: 'React and Preact: hooks, contexts, and the wrappers that stand in for a component',
  frameworks: [
    {
      name: 'react',
      languages: SCRIPT_LANGUAGES,
      packages: ['react', 'preact', 'next/dynamic', '@loadable/component'],
      preludes: [scriptPrelude('react', import.meta.url)],
      wrappers: {
        'react.memo': 'function',
        'react.forwardRef': 'function',
        'react.cache': 'function',
        'react.useCallback': 'function',
        'react.useEffectEvent': 'function',
        'react.useMemo': 'factory',
        'preact/compat.memo': 'function',
        'preact/compat.forwardRef': 'function',
        'preact/hooks.useCallback': 'function',
      },
    },
  ],
});
