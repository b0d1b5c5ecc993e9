import { definePlugin } from 'spangraph/plugin';

const MAY_QUERY = /\bgorm[.:]|\.(Preload|Where|Model)\(/;

export default definePlugin({
  name: 'gorm',
  apiVersion: 1,
  description: "The fields that GORM's column names, conditions, associations and tags name",
  frameworks: [
    {
      name: 'gorm',
      languages: ['go'],
      packages: ['gorm.io/gorm', 'github.com/jinzhu/gorm'],
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'gorm-queries',
      languages: ['go'],
      recognizes: ({ text }) => MAY_QUERY.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
