import { definePlugin } from 'spangraph/plugin';

const SETTINGS_FILE =
  /(^|\/)(appsettings[\w.-]*\.json|(resources|config)\/(application|bootstrap)[\w-]*\.(ya?ml|properties))$/;
const READS_SETTINGS = /"\\?\$\{|ConfigurationProperties|get(Required)?Property\(|[cC]onfiguration\b|\bIOptions/;

export default definePlugin({
  name: 'app-settings',
  apiVersion: 1,
  description:
    'The keys in the settings files of Spring and .NET, the code that reads them, and the classes that they fill',
  kinds: { setting: { meaning: "a key in an application's settings file", traits: ['value'] } },
  frameworks: [
    {
      name: 'settings-files',
      languages: ['json', 'yaml', 'ini'],
      recognizes: ({ path }) => SETTINGS_FILE.test(path),
      extract: async (file) => (await import('./keys.js')).declareKeys(file),
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'settings-readers',
      languages: ['java', 'kotlin', 'csharp'],
      recognizes: ({ text }) => READS_SETTINGS.test(text),
      extract: async (file) => (await import('./readers.js')).readUses(file),
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'dotnet-options',
      languages: ['csharp'],
      packages: ['Microsoft.Extensions.Options'],
      preludes: [{ language: 'csharp', url: new URL('./prelude/options.cs', import.meta.url) }],
    },
  ],
});
