import { definePlugin, isInTestSourceSet } from 'spangraph/plugin';

export default definePlugin({
  name: 'kotlin',
  apiVersion: 1,
  description: 'Kotlin: extensions, companions, scope functions, smart casts, and calls to and from Java.',
  languages: [
    {
      name: 'kotlin',
      extensions: ['.kt', '.kts'],
      preludes: ['stdlib', 'reflect', 'coroutines', 'flow'].map(
        (name) => new URL(`./prelude/${name}.kt`, import.meta.url),
      ),
      uses: ['java'],
      isTestPath: isInTestSourceSet,
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
