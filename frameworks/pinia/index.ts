import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'pinia',
  apiVersion: 1,
  description: 'Pinia: the state, getters and actions of stores',
  frameworks: [
    {
      name: 'pinia',
      languages: SCRIPT_LANGUAGES,
      // Nuxt imports it automatically.
      recognizes: ({ text, specifiers }) => specifiers.has('pinia') || text.includes('defineStore('),
      preludes: [scriptPrelude('pinia', import.meta.url)],
      extract: async (file) => (await import('./stores.js')).extractStores(file),
    },
  ],
});
