import {
  applyPatches,
  type FileBuilder,
  type LanguageImplementation,
  LexicalScope,
  type Patch,
  x,
} from 'spangraph/language';
import { lowerDefinitions } from './definitions.js';
import { lowerDirectives } from './directives.js';
import { GLOBAL } from './names.js';
import { policy } from './policy.js';
import { testRunner } from './test-runner.js';

const GRAMMAR = { name: 'dart' };

const PATCHES: readonly Patch[] = [
  // The grammar reads `Box<int>.empty(` as comparisons, so the type arguments move behind the constructor's name.
  [
    /\b(_?[A-Z]\w{0,99})(?<!(?:\bnew|\bconst) [\w.]{1,200})(<[\w<>?,. ]{1,200}>)(\.\w+)(?=\()/g,
    (_, type, typeArguments, name) => type + name + typeArguments,
  ],
];

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR, applyPatches(file.text, PATCHES));
  lowerDirectives(root, file);
  lowerDefinitions(root, LexicalScope.of(file, GLOBAL, [x.scope(GLOBAL)]));
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
