import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'tanstack-query',
  apiVersion: 1,
  description: 'TanStack Query: the data of a query, and the function that a mutation runs',
  frameworks: [
    {
      name: 'tanstack-query',
      languages: SCRIPT_LANGUAGES,
      packages: ['@tanstack/react-query', 'react-query'],
      preludes: [scriptPrelude('tanstack-query', import.meta.url)],
    },
  ],
});
