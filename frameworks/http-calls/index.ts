import { lazyFramework } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';
import { HINT } from './words.js';

const LANGUAGES = 'typescript tsx javascript python go java kotlin csharp ruby php rust dart swift scala'.split(' ');

export default definePlugin({
  name: 'http-calls',
  apiVersion: 1,
  description: 'Calls that are written as requests are, on any client: a verb and a URL',
  frameworks: [lazyFramework('http-calls', LANGUAGES, HINT, () => import('./calls.js'))],
});
