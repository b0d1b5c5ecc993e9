import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'sqlalchemy',
  apiVersion: 1,
  description:
    'What the sessions, queries and relationships of SQLAlchemy and SQLModel give, and the columns that they name',
  frameworks: [
    {
      name: 'sqlalchemy',
      languages: ['python'],
      recognizes: ({ text }) => /sqlalchemy|sqlmodel|\.filter_by\(|\bdb\.Model\b/.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'python', url: new URL('./prelude/sqlalchemy.pyi', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
