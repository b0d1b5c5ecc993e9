import { lazyFramework, lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const JVM = ['java', 'kotlin'];

export default definePlugin({
  name: 'jvm-frameworks',
  apiVersion: 1,
  description: 'Routes of Spring and JAX-RS, in Java and Kotlin; Retrofit and Feign clients',
  frameworks: [
    lazyFramework(
      'spring',
      JVM,
      /org\.springframework\.(web\.bind|stereotype\.Controller)/,
      () => import('./spring.js'),
    ),
    lazyFramework('spring-functional', JVM, /springframework\.web\.\w+\.function/, () => import('./functional.js')),
    ...lazyFrameworks(
      'jvm-clients',
      ['retrofit', 'feign'],
      JVM,
      /retrofit2?\.http|[fF]eign|web\.service\.annotation/,
      () => import('./clients.js'),
    ),
    lazyFramework('jax-rs', JVM, /\.ws\.rs\b/, () => import('./jax-rs.js')),
  ],
});
