import { definePlugin } from 'spangraph/plugin';

const SCRIPTS = ['typescript', 'tsx', 'javascript'];
/** A file that queries need not import the library. */
const MAY_QUERY = /[pP]risma|\.(findMany|findUnique|findFirst)(OrThrow)?\(/;

export default definePlugin({
  name: 'prisma-client',
  apiVersion: 1,
  description: "The models and fields of a Prisma schema, as its generated client's results and arguments",
  frameworks: [
    {
      name: 'prisma-client',
      languages: ['prisma', ...SCRIPTS],
      recognizes: ({ language }) => language === 'prisma',
      extract: async (file) => (await import('./schema.js')).declareModels(file),
      preludes: [{ language: 'typescript', url: new URL('./prelude/client.d.ts', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'prisma-queries',
      languages: SCRIPTS,
      recognizes: ({ text }) => MAY_QUERY.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
