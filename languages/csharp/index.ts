import { definePlugin } from 'spangraph/plugin';

const TEST_PATH = /(^|\/)[^/]+\.\w*(Tests?|Specs)\//;

export default definePlugin({
  name: 'csharp',
  apiVersion: 1,
  description: 'C#: namespaces and usings, partial types, extension methods, overloads, LINQ and primary constructors.',
  languages: [
    {
      name: 'csharp',
      extensions: ['.cs', '.csx'],
      preludes: [new URL('./prelude/system.cs', import.meta.url)],
      isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
