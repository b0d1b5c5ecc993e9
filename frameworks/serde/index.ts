import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'serde',
  apiVersion: 1,
  description: "The functions, modules and types that serde's attributes name",
  frameworks: [
    {
      name: 'serde',
      languages: ['rust'],
      recognizes: ({ text }) => text.includes('serde('),
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
