/** The scope of what a JavaScript or TypeScript file declares and imports at its top level, for hosts of such scripts. */
export function topScopeOf(path: string): string {
  return `js:file:${path}`;
}

/** Declared beside the functions of an object literal, this says what `this` is in them. */
export const THIS_MEMBER = '<this>';
