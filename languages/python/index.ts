import { definePlugin } from 'spangraph/plugin';

const TEST_PATH = /(^|\/)(test_[^/]*|tests|conftest)\.py$/;

export default definePlugin({
  name: 'python',
  apiVersion: 1,
  description: 'Python and Jupyter notebooks, with calls resolved through imports, annotations and inferred types.',
  languages: [
    {
      name: 'python',
      extensions: ['.py', '.pyi', '.pyw'],
      shebangs: ['python', 'pypy'],
      preludes: [new URL('./prelude/library.pyi', import.meta.url)],
      isManifest: (path) => /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/.test(path),
      isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
    {
      name: 'jupyter',
      extensions: ['.ipynb'],
      uses: ['python'],
      // Most of a notebook's bytes are the images in its outputs.
      maxFileSize: 20_000_000,
      calls: 'resolved',
      load: async () => (await import('./notebook.js')).default,
    },
  ],
});
