import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'mybatis',
  apiVersion: 1,
  description: "The statements of MyBatis's XML mappers, joined to the methods that run them",
  relations: { backs: { meaning: "holds the SQL of this mapper's method", traits: ['replaces'] } },
  kinds: { statement: { meaning: 'an SQL statement or fragment of a mapper', traits: ['callable'] } },
  readers: [
    {
      name: 'mybatis',
      extensions: ['.xml'],
      calls: 'resolved',
      recognizes: (text) => /<mapper\s+namespace\s*=/.test(text.slice(0, 4000)),
      load: () => import('./mapper.js'),
    },
  ],
});
