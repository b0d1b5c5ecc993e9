import type { Language } from 'spangraph/language';
import { definePlugin } from 'spangraph/plugin';

const MANIFEST =
  /(^|\/)(package\.json|pnpm-workspace\.yaml|lerna\.json|[^/]*[jt]sconfig[^/]*\.json)$|tsconfig\/[^/]+\.json$/;
const TEST_PATH = /(^|\/)(specs?|e2e|__mocks__)\/|(^|[/._-])(test|spec|cy|test-d)\.[cm]?[jt]sx?$/;

function dialect(name: 'typescript' | 'tsx' | 'javascript', details: Partial<Language>): Language {
  return {
    name,
    calls: 'resolved',
    isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
    ignoresExtraArguments: true,
    isManifest: (path) => MANIFEST.test(path),
    load: async () => (await import('./language.js')).implementationOf(name),
    ...details,
  };
}

export default definePlugin({
  name: 'typescript',
  apiVersion: 1,
  description: 'TypeScript, TSX and JavaScript, as ES modules or CommonJS.',
  relations: {
    passes: { meaning: 'hands a callback to a call among its options, as with `onError`', traits: ['runs', 'implied'] },
  },
  languages: [
    dialect('typescript', {
      extensions: ['.ts', '.mts', '.cts'],
      shebangs: ['ts-node', 'tsx', 'deno', 'bun'],
      preludes: [new URL('./prelude/standard.d.ts', import.meta.url)],
    }),
    dialect('tsx', { extensions: ['.tsx'], uses: ['typescript'] }),
    dialect('javascript', {
      extensions: ['.js', '.jsx', '.mjs', '.cjs'],
      shebangs: ['node', 'nodejs'],
      uses: ['typescript'],
    }),
  ],
});
