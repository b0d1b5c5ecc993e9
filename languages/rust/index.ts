import { definePlugin, fileNameOf } from 'spangraph/plugin';

const TEST_PATH = /(^|\/)(benches\/|tests?\.rs$)/;

export default definePlugin({
  name: 'rust',
  apiVersion: 1,
  description: 'Rust: Cargo workspaces, the module tree, impls and traits, and calls inside macros.',
  languages: [
    {
      name: 'rust',
      extensions: ['.rs'],
      isManifest: (path) => fileNameOf(path) === 'Cargo.toml',
      preludes: [new URL('./prelude/std.rs', import.meta.url), new URL('./prelude/crates.rs', import.meta.url)],
      isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
