import { definePlugin } from 'spangraph/plugin';

const SCRIPTS = ['typescript', 'tsx', 'javascript'];
/** A file that queries need not import the library. */
const MAY_QUERY = /[sS]equelize|\.(findAll|findByPk|findOrCreate|findAndCountAll)\(|\/models\b/;

export default definePlugin({
  name: 'sequelize',
  apiVersion: 1,
  description: "What Sequelize's finders and associations give, and the attributes that their options name",
  frameworks: [
    {
      name: 'sequelize',
      languages: SCRIPTS,
      packages: ['sequelize', 'sequelize-typescript'],
      preludes: [{ language: 'typescript', url: new URL('./prelude/sequelize.d.ts', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'sequelize-queries',
      languages: SCRIPTS,
      recognizes: ({ text }) => MAY_QUERY.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
