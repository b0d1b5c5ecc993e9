import { definePlugin } from 'spangraph/plugin';

const TEST_PATH = /Test\.php$/;

export default definePlugin({
  name: 'php',
  apiVersion: 1,
  description: 'PHP, with calls resolved through namespaces, declared types and PHPDoc.',
  languages: [
    {
      name: 'php',
      extensions: ['.php', '.phtml'],
      shebangs: ['php'],
      preludes: [new URL('./prelude/arrays.php', import.meta.url)],
      isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
