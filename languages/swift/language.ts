import {
  applyPatches,
  blanked,
  type FileBuilder,
  type LanguageImplementation,
  LexicalScope,
  type Patch,
  x,
} from 'spangraph/language';
import { lowerDefinitions } from './definitions.js';
import { declareTargets, lowerImports } from './imports.js';
import { GLOBAL } from './names.js';
import { policy } from './policy.js';
import { testRunner } from './test-runner.js';

const GRAMMAR = { name: 'swift', baseline: true };

/** Valid Swift that the grammar rejects or misreads. */
const PATCHES: readonly Patch[] = [
  // Every branch of conditional compilation is read.
  [/^[ \t]*#(if|elseif|else|endif|warning|error)\b.*/gm, blanked],
  [/(?<![\w"#])#"(?!"").{0,500}?"#/g, (text) => `"${blanked(text.slice(2))}"`],
  [/#(un)?available\([^()]{0,500}\)/g, (test) => `true${blanked(test.slice(4))}`],
  // A macro reads as a call.
  [/(?<![\w"#\\])#(?=[A-Za-z_])/g, () => '_'],
  [/(?<=\bthrows)\([\w. ]{1,99}\)|(?<=@\w{1,99})\(\)|(?<=\bnonisolated)\(\w+\)/g, blanked],
  // In `Box<Int>.empty` and `Outer.Box<Int>(` the type arguments would be comparisons.
  [
    /(?<=\b[A-Z]\w{0,99})<[\w<>[\]?:,. ]{1,200}>(?=\.[a-z])|(?<=\.[A-Z]\w{0,99})<[\w<>[\]?:,. ]{1,200}>(?=\()/g,
    blanked,
  ],
];

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR, applyPatches(file.text, PATCHES));
  lowerImports(root, file);
  declareTargets(root, file);
  lowerDefinitions(root.children, LexicalScope.of(file, GLOBAL, [x.scope(GLOBAL)]));
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
