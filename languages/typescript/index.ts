import type { Language } from 'spangraph/language';
import { definePlugin } from 'spangraph/plugin';

const MANIFEST =
  /(^|\/)(package\.json|pnpm-workspace\.yaml|lerna\.json|deno\.jsonc?|import[_-]?map\.json|\.babelrc|babel\.config\.json|[^/]*[jt]sconfig[^/]*\.json)$|tsconfig\/[^/]+\.json$/;
/** A config that others extend may have any name. */
const SHARED_CONFIG = /"(compilerOptions|extends)"\s*:/;
const TEST_PATH = /(^|\/)(specs?|e2e|__mocks__)\/|(^|[/._-])(test|spec|cy|test-d)\.[cm]?[jt]sx?$/;

function dialect(name: 'typescript' | 'tsx' | 'javascript', details: Partial<Language>): Language {
  return {
    name,
    calls: 'resolved',
    isTestPath: (path, isByDefault) => isByDefault || TEST_PATH.test(path),
    ignoresExtraArguments: true,
    isManifest: (path, text = '') =>
      MANIFEST.test(path) || (path.endsWith('.json') && SHARED_CONFIG.test(text.slice(0, 2000))),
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
