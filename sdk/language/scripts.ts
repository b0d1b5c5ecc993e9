/** The scope of what a JavaScript or TypeScript file declares and imports at its top level, for hosts of such scripts. */
export function topScopeOf(path: string): string {
  return `js:file:${path}`;
}
