import { definePlugin } from 'spangraph/plugin';

const SCRIPTS = ['typescript', 'tsx', 'javascript'];
/** A file that queries need not import the library. */
const MAY_QUERY = /typeorm|\.(findOneBy|findBy|createQueryBuilder|getRepository)\(/;

export default definePlugin({
  name: 'typeorm',
  apiVersion: 1,
  description:
    "What TypeORM's repositories and query builders give, and the properties that their options and strings name",
  frameworks: [
    {
      name: 'typeorm',
      languages: SCRIPTS,
      packages: ['typeorm'],
      preludes: [{ language: 'typescript', url: new URL('./prelude/typeorm.d.ts', import.meta.url) }],
    },
    {
      name: 'typeorm-queries',
      languages: SCRIPTS,
      recognizes: ({ text }) => MAY_QUERY.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
