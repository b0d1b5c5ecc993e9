import { definePlugin, isInTestSourceSet } from 'spangraph/plugin';

export default definePlugin({
  name: 'java',
  apiVersion: 1,
  description: 'Java: overloads, generics, nested and anonymous classes, lambdas, records and enums.',
  languages: [
    {
      name: 'java',
      extensions: ['.java'],
      preludes: [new URL('./prelude/jdk.java', import.meta.url)],
      isTestPath: isInTestSourceSet,
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
