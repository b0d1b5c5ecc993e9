import { SCRIPT_LANGUAGES } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const SERVES = /\b(router|createTRPCRouter|mergeRouters)\(\s*[{\w]|[pP]rocedure\b/;
const MENTIONS = /trpc|[pP]rocedure\b|AppRouter\b/i;
const ASKS =
  /\w\.\w+\.(query|mutate|subscribe|use(Suspense)?(Infinite)?Query|useMutation|useSubscription|\w+Options|prefetch)\(/;

export default definePlugin({
  name: 'trpc',
  apiVersion: 1,
  description: "Joins the calls of tRPC's clients to the procedures of its routers",
  frameworks: [
    {
      name: 'trpc',
      languages: SCRIPT_LANGUAGES,
      recognizes: ({ text }) => ASKS.test(text) || (SERVES.test(text) && MENTIONS.test(text)),
      extract: async (file) => (await import('./extract.js')).extract(file),
    },
  ],
});
