import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'zustand',
  apiVersion: 1,
  description: 'zustand: the state and the actions of a store, through its hook and its selectors',
  frameworks: [
    {
      name: 'zustand',
      languages: SCRIPT_LANGUAGES,
      packages: ['zustand'],
      preludes: [scriptPrelude('zustand', import.meta.url)],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
