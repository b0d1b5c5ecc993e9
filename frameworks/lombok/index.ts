import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'lombok',
  apiVersion: 1,
  description: 'The accessors and builders that Lombok writes',
  frameworks: [
    {
      name: 'lombok',
      languages: ['java'],
      packages: ['lombok'],
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
