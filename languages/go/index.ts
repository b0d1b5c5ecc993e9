import { definePlugin, fileNameOf } from 'spangraph/plugin';

/** The generic packages of the standard library: only those can hand a repository's own types back to it. */
const PRELUDES = ['errors', 'iter', 'maps', 'slices', 'sync', 'sync.atomic', 'unsafe'];

export default definePlugin({
  name: 'go',
  apiVersion: 1,
  description: 'Go: modules, packages, embedding, generics, build tags and interfaces satisfied by shape.',
  languages: [
    {
      name: 'go',
      extensions: ['.go'],
      isManifest: (path) => ['go.mod', 'go.work'].includes(fileNameOf(path)),
      preludes: PRELUDES.map((name) => new URL(`./prelude/${name}.go`, import.meta.url)),
      isTestPath: (path) => path.endsWith('_test.go'),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
