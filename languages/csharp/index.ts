import { RENDERS } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const TEST_PATH = /(^|\/)[^/]+\.\w*(Tests?|Specs)\//;
const RENDERS_VIEW = /\b(Partial)?View\(|\bPageModel\b/;

export default definePlugin({
  name: 'csharp',
  apiVersion: 1,
  description: 'C# with Razor, Blazor and XAML: usings, partial types, extension methods, overloads and LINQ.',
  relations: RENDERS,
  languages: [
    {
      name: 'csharp',
      extensions: ['.cs', '.csx'],
      preludes: [new URL('./prelude/system.cs', import.meta.url)],
      isManifest: (path) => path.endsWith('.csproj') || path.endsWith('Directory.Build.props'),
      isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
      calls: 'resolved',
      load: async () => (await import('./language.js')).default,
    },
    {
      name: 'razor',
      extensions: ['.razor', '.cshtml'],
      uses: ['csharp'],
      isManifest: (path) => path.endsWith('.csproj'),
      calls: 'resolved',
      load: async () => ({ extract: (await import('./razor/compile.js')).extractRazor }),
    },
    {
      name: 'xaml',
      extensions: ['.xaml', '.axaml'],
      uses: ['csharp'],
      calls: 'resolved',
      load: async () => ({ extract: (await import('./xaml.js')).extractXaml }),
    },
  ],
  frameworks: [
    {
      name: 'razor',
      languages: ['csharp'],
      recognizes: ({ path, text }) => /\.(razor|cshtml)$/.test(path) || RENDERS_VIEW.test(text),
      extract: async (file) => (await import('./razor/renderings.js')).readRenderings(file),
      preludes: [{ language: 'csharp', url: new URL('./razor/prelude/mvc.cs', import.meta.url) }],
      policy: async () => (await import('./razor/policy.js')).policy,
    },
  ],
});
