import { type FileBuilder, type LanguageImplementation, LexicalScope, x } from 'spangraph/language';
import { lowerDefinitions } from './definitions.js';
import { declareTargets, lowerImports } from './imports.js';
import { GLOBAL } from './names.js';
import { patched } from './patches.js';
import { policy } from './policy.js';
import { testRunner } from './test-runner.js';

const GRAMMAR = { name: 'swift', baseline: true };

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR, patched(file.text));
  lowerImports(root, file);
  declareTargets(root, file);
  lowerDefinitions(root.children, LexicalScope.of(file, GLOBAL, [x.scope(GLOBAL)]));
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
