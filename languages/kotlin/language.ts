import { type FileBuilder, jvmTestRunner, type LanguageImplementation } from 'spangraph/language';
import { lowerMembers } from './classes.js';
import { patched, withoutMisreadAnnotations } from './patch.js';
import { policy } from './policy.js';
import { Scope } from './scope.js';
import { keepOriginal } from './syntax.js';
import { Unit } from './unit.js';

const GRAMMAR = { name: 'kotlin', baseline: true };

async function extract(file: FileBuilder): Promise<void> {
  let root = await file.parse(GRAMMAR, patched(file.text));
  const retry = withoutMisreadAnnotations(root);
  if (retry) {
    file.diagnose('has annotations that the grammar misreads; they are left out');
    root = await file.parse(GRAMMAR, retry);
  }
  keepOriginal(root, file.text);
  lowerMembers(root.children, Scope.of(new Unit(file, root)));
}

export default { extract, policy, testRunner: jvmTestRunner } satisfies LanguageImplementation;
