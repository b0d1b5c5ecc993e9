import { definePlugin } from 'spangraph/plugin';

const USES_RAILS = /Active(Record|Model|Support)|ApplicationRecord|\bRails\.application\b|\.(where|find_by)\b/;
const IN_APPLICATION = /(^|\/)app\/(models|controllers|jobs|services|mailers|helpers)\//;

export default definePlugin({
  name: 'active-record',
  apiVersion: 1,
  description: "Active Record's finders, scopes, associations and attributes, and the methods that Rails macros name",
  frameworks: [
    {
      name: 'active-record',
      languages: ['ruby'],
      recognizes: ({ path, text }) => IN_APPLICATION.test(path) || USES_RAILS.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
