import { importsAny, SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const PACKAGES = /^(vue|vue-demi|pinia|@(vue|nuxtjs)\/composition-api)$/;

export default definePlugin({
  name: 'vue',
  apiVersion: 1,
  description: 'Vue: templates, props, events, the Options API and the Composition API',
  frameworks: [
    {
      name: 'vue',
      languages: SCRIPT_LANGUAGES,
      recognizes: (file) => file.path.endsWith('.vue') || importsAny(file, PACKAGES),
      preludes: [scriptPrelude('vue', import.meta.url)],
      extract: async (file) => (await import('./extract.js')).extractComponents(file),
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
