/** Rewrites valid source that a grammar rejects into text of the same length that it accepts. */

/** A pattern with the `g` flag, and what takes the place of each match. */
export type Patch = readonly [RegExp, (match: string, ...groups: string[]) => string];

export function applyPatches(text: string, patches: readonly Patch[]): string {
  return patches.reduce((result, [pattern, change]) => result.replace(pattern, change), text);
}
