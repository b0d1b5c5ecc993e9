import { definePlugin, fileNameOf } from 'spangraph/plugin';

export default definePlugin({
  name: 'dart',
  apiVersion: 1,
  description: 'Dart: packages, parts, mixins, extensions, named constructors, cascades, futures and Flutter widgets.',
  languages: [
    {
      name: 'dart',
      extensions: ['.dart'],
      isManifest: (path) => fileNameOf(path) === 'pubspec.yaml',
      // What a package has in `lib` is its API, also where that is an API for tests.
      isTestPath: (path) => /(^|\/)(test|integration_test|test_driver)\/(?!(.*\/)?lib\/)/.test(path),
      preludes: ['core', 'flutter', 'state'].map((name) => new URL(`./prelude/${name}.dart`, import.meta.url)),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
