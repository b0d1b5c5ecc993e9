import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'swift',
  apiVersion: 1,
  description: 'Swift: modules, extensions, protocols, argument labels, optionals, closures and SwiftUI views.',
  languages: [
    {
      name: 'swift',
      extensions: ['.swift'],
      shebangs: ['swift'],
      // Xcode names a test target's folder after the app, as in `ShopTests` and `ShopUITests`.
      isTestPath: (path, isByDefault) => isByDefault || /Tests\/|Tests?\.swift$/.test(path),
      preludes: ['Swift', 'SwiftUI', 'Classes'].map((name) => new URL(`./prelude/${name}.swift`, import.meta.url)),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
