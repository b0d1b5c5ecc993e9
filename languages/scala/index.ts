import { definePlugin, isInTestSourceSet } from 'spangraph/plugin';

export default definePlugin({
  name: 'scala',
  apiVersion: 1,
  description:
    'Scala 2 and 3: companions, apply, traits, case classes, extensions, for-comprehensions, and calls of Java.',
  languages: [
    {
      name: 'scala',
      extensions: ['.scala', '.sc', '.sbt'],
      preludes: [new URL('./prelude/library.scala', import.meta.url)],
      uses: ['java'],
      isTestPath: isInTestSourceSet,
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
