import { definePlugin } from 'spangraph/plugin';
import { sqlChannel } from './findings.js';
import { CLIENT_CALL, MIGRATION_CALL, MODEL_HINTS, STATEMENT } from './hints.js';

const isTestPath = (path: string, isByDefault: boolean): boolean =>
  isByDefault || /(^|\/)(testdata|fixtures?|spec)\//.test(path);

export default definePlugin({
  name: 'sql',
  apiVersion: 1,
  description: 'Tables, views and columns, and the code that reads and writes them',
  relations: {
    reads: { meaning: 'reads a table or a view', traits: ['uses', 'accesses'] },
    writes: { meaning: 'changes the rows or the shape of a table', traits: ['uses', 'accesses', 'changes'] },
  },
  kinds: {
    table: { meaning: 'a table of a database', traits: ['type', 'storage'] },
    view: { meaning: 'a view of a database', traits: ['type', 'storage'] },
    column: { meaning: 'a column of a table', traits: ['value', 'member', 'storage'] },
  },
  readers: [
    {
      name: 'sql',
      extensions: ['.sql', '.ddl', '.psql', '.pgsql'],
      isTestPath,
      calls: 'none',
      maxFileSize: 8_000_000,
      load: () => import('./schema.js'),
    },
    { name: 'prisma', extensions: ['.prisma'], isTestPath, calls: 'none', load: () => import('./prisma.js') },
  ],
  frameworks: [
    {
      name: 'sql-in-code',
      async extract(file) {
        if (file.root && STATEMENT.test(file.text)) (await import('./embedded.js')).findStatements(file, file.root);
      },
    },
    {
      name: 'orm-models',
      async extract(file) {
        if (MODEL_HINTS[file.language]?.test(file.text)) (await import('./models.js')).findModels(file);
      },
    },
    {
      name: 'migrations',
      languages: ['typescript', 'javascript', 'php', 'python', 'ruby'],
      async extract(file) {
        if (MIGRATION_CALL.test(file.text)) (await import('./migrations.js')).findMigrations(file);
      },
    },
    {
      name: 'query-builders',
      languages: ['typescript', 'tsx', 'javascript', 'php'],
      async extract(file) {
        if (CLIENT_CALL.test(file.text)) (await import('./builders.js')).findBuilderCalls(file);
      },
    },
  ],
  linkPasses: [
    { name: 'tables', channels: [sqlChannel], run: async (context) => (await import('./pass.js')).linkTables(context) },
  ],
});
