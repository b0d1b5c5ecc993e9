import { definePlugin } from 'spangraph/plugin';

const USES_LARAVEL = /Illuminate\\|\b(config|app|resolve)\(['"]|\bFacades\\/;
const CONFIG_FILE = /(^|\/)config\/[\w/-]+\.php$/;

export default definePlugin({
  name: 'laravel-container',
  apiVersion: 1,
  description: "Laravel's facades, container bindings and config keys",
  frameworks: [
    {
      name: 'laravel-container',
      languages: ['php'],
      recognizes: ({ path, text }) => USES_LARAVEL.test(text) || (CONFIG_FILE.test(path) && /^return \[/m.test(text)),
      extract: async (file) => (await import('./extract.js')).extract(file),
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
