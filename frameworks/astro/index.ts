import { SCRIPT_LANGUAGES } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'astro',
  apiVersion: 1,
  description: 'Astro: the components and expressions in markup',
  frameworks: [
    {
      name: 'astro',
      languages: SCRIPT_LANGUAGES,
      recognizes: ({ path }) => path.endsWith('.astro'),
      extract: async (file) => (await import('./markup.js')).readMarkup(file),
    },
  ],
});
