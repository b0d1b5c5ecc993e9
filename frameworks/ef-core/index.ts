import { definePlugin } from 'spangraph/plugin';

/** A global using may be a project's only mention of the namespace. */
const USES_EF = /EntityFrameworkCore|\bDbSet<|\.(Then)?Include\("/;

export default definePlugin({
  name: 'ef-core',
  apiVersion: 1,
  description:
    'What the sets, queries and model builders of Entity Framework Core give, and the navigations that strings name',
  frameworks: [
    {
      name: 'ef-core',
      languages: ['csharp'],
      recognizes: ({ text }) => USES_EF.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'csharp', url: new URL('./prelude/ef-core.cs', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
