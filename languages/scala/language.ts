import { type FileBuilder, type LanguageImplementation, LexicalScope, packageScope, x } from 'spangraph/language';
import { lowerDefinitions } from './definitions.js';
import { patched } from './patches.js';
import { policy } from './policy.js';
import { testRunner } from './test-runner.js';

const GRAMMAR = { name: 'scala' };
/** What every file sees, innermost first: the packages at the root, and those that the compiler imports. */
const PLACES = ['', 'scala', 'java.lang'].map((name) => x.scope(packageScope(name)));

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR, patched(file.text));
  // The tool that runs a script gives it more names, and no other file sees those of the script.
  const isScript = !file.path.endsWith('.scala');
  const home = isScript ? file.path : packageScope('');
  lowerDefinitions(
    root.children,
    LexicalScope.of(file, home, isScript ? [x.scope(home), ...PLACES, x.unknown] : PLACES),
  );
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
