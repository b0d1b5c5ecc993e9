/** Rewrites valid Scala that the grammar rejects or misreads. */
import { applyPatches, blank, type Patch } from 'spangraph/language';

const PATCHES: readonly Patch[] = [
  // In `run: (a: A) =>` or `run: (_, b) =>` it takes the function for a type. The first passes for an assignment.
  [
    /(?<=[\w)\]]): \([^\n]{1,300}\) =>(?=[ \t]*\n)/g,
    (head) => (head.includes(':', 1) ? `=${head.slice(1)}` : head.replace(/\b_\b/g, '$$')),
  ],
  // It takes a brace on a line of its own for a block, also where that is the body of a class.
  [/(?<=[\w)\]])\n[ \t]*\{$(?<!\/\/.*\n.*)/gm, (text) => ' {'.padEnd(text.length)],
  // It may end a condition at a line break beside `&&` or `||`.
  [/(?:(?<=&&|\|\|)\n|\n(?=[ \t]*(?:&&|\|\|) ))(?<!\/\/.*\n)/g, () => ' '],
  // It rejects a body that holds only a self type, and `match` after a dot.
  [/(?<=\{) *\w+ *: *[^{}\n]{1,200}=> *(?=\})/g, blank],
  [/(?<=\S)\s{0,200}\.match\b/g, (text) => ' match'.padEnd(text.length)],
];

export function patched(text: string): string {
  return applyPatches(text, PATCHES);
}
