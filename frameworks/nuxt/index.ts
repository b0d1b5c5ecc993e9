import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'nuxt',
  apiVersion: 1,
  description: 'Components, composables and utilities that Nuxt or unplugin import automatically',
  frameworks: [
    {
      name: 'nuxt',
      languages: SCRIPT_LANGUAGES,
      recognizes: ({ path }) => /(^|\/)nuxt\.config\.(ts|m?js)$/.test(path),
      preludes: [scriptPrelude('nuxt', import.meta.url)],
      policy: async () => (await import('./policy.js')).autoImports('nuxt.config'),
    },
    {
      name: 'unplugin',
      languages: SCRIPT_LANGUAGES,
      packages: ['unplugin-vue-components', 'unplugin-auto-import'],
      policy: async () => (await import('./policy.js')).autoImports('vite.config'),
    },
  ],
});
