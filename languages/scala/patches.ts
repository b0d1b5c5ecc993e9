/** Rewrites valid Scala that the grammar rejects or misreads. */
import { applyPatches, type Patch } from 'spangraph/language';

const PATCHES: readonly Patch[] = [
  // In `run: (a: A) =>` or `run: (_, b) =>` it takes the function for a type. The first passes for an assignment.
  [
    /(?<=[\w)\]]): \([^\n]{1,300}\) =>(?=[ \t]*\n)/g,
    (head) => (head.includes(':', 1) ? `=${head.slice(1)}` : head.replace(/\b_\b/g, '$$')),
  ],
  [/(?<=\S)\s{0,200}\.match\b/g, (text) => ' match'.padEnd(text.length)],
];

export function patched(text: string): string {
  return applyPatches(text, PATCHES);
}
