import { definePlugin } from 'spangraph/plugin';

const USES_ELOQUENT = /Illuminate\\|\\Models\\/;

export default definePlugin({
  name: 'eloquent',
  apiVersion: 1,
  description: "Eloquent's finders, builders, scopes, relations and attributes, and Laravel's collections",
  frameworks: [
    {
      name: 'eloquent',
      languages: ['php'],
      recognizes: ({ text }) => USES_ELOQUENT.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'php', url: new URL('./prelude/eloquent.php', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
