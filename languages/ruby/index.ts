import { definePlugin } from 'spangraph/plugin';

const TEST_PATH = /(^|\/)spec\/|_spec\.rb$/;

export default definePlugin({
  name: 'ruby',
  apiVersion: 1,
  description: 'Ruby, with calls resolved through constants, mixins, inferred types and YARD tags.',
  languages: [
    {
      name: 'ruby',
      extensions: ['.rb', '.rake', '.gemspec', '.ru'],
      fileNames: ['Rakefile', 'Gemfile', 'Guardfile'],
      shebangs: ['ruby'],
      isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
  ],
});
