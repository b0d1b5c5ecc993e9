import { lazyFramework } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'ruby-frameworks',
  apiVersion: 1,
  description: 'Routes of Rails',
  frameworks: [
    lazyFramework(
      'rails',
      ['ruby'],
      /routes\.draw|^\s*(resources?|namespace|scope|get|post) /m,
      () => import('./rails.js'),
    ),
  ],
});
