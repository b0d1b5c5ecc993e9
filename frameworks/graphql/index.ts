import { SCRIPT_LANGUAGES } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const WRITES_OPERATIONS = /\b(gql|graphql)\s*(\(\s*)?(\/\* GraphQL \*\/\s*)?`/;
const RESOLVES =
  /\b(Query|Mutation|Subscription)\s*:\s*\{|@Resolver\(|@(Dgs)?(Query|Mutation|Subscription)Mapping|@Dgs(Query|Mutation)|\b(graphene|strawberry)\b|\*(query|mutation|subscription)Resolver\)/;

export default definePlugin({
  name: 'graphql',
  apiVersion: 1,
  description: "Joins GraphQL operations, and a schema's root fields, to their resolvers",
  frameworks: [
    {
      name: 'graphql-operations',
      languages: ['graphql', ...SCRIPT_LANGUAGES],
      recognizes: ({ language, text }) => language === 'graphql' || WRITES_OPERATIONS.test(text),
      extract: async (file) => (await import('./operations.js')).extract(file),
    },
    {
      name: 'graphql-resolvers',
      recognizes: ({ text }) => RESOLVES.test(text),
      extract: async (file) => (await import('./resolvers.js')).resolvers.extract?.(file),
    },
  ],
});
