import { lazyFramework } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'php-frameworks',
  apiVersion: 1,
  description: 'Routes of Laravel',
  frameworks: [lazyFramework('laravel', ['php'], /\bRoute::|withRouting/, () => import('./laravel.js'))],
});
