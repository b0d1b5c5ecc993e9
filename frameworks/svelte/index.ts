import { importsAny, SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'svelte',
  apiVersion: 1,
  description: 'Svelte: markup, props, stores and runes',
  frameworks: [
    {
      name: 'svelte',
      languages: SCRIPT_LANGUAGES,
      recognizes: (file) => /\.svelte(\.[jt]s)?$/.test(file.path) || importsAny(file, /^svelte(\/|$)/),
      preludes: [scriptPrelude('svelte', import.meta.url)],
      async extract(file) {
        if (file.path.endsWith('.svelte')) await (await import('./script.js')).extractComponent(file);
      },
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
