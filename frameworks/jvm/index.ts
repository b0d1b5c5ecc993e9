import { lazyFramework } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const JVM = ['java', 'kotlin'];

export default definePlugin({
  name: 'jvm-frameworks',
  apiVersion: 1,
  description: 'Routes of Spring and JAX-RS, in Java and Kotlin',
  frameworks: [
    lazyFramework(
      'spring',
      JVM,
      /org\.springframework\.(web\.bind|stereotype\.Controller)/,
      () => import('./spring.js'),
    ),
    lazyFramework('jax-rs', JVM, /\.ws\.rs\b/, () => import('./jax-rs.js')),
  ],
});
