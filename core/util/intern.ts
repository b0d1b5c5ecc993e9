const interned = new Map<string, string>();

/** The one copy of a string, which compares by pointer in a `switch`. It is never freed, so use it sparingly. */
export function intern(text: string): string {
  let known = interned.get(text);
  if (known === undefined) {
    // V8 interns every property key.
    known = Object.keys({ [text]: 0 })[0] as string;
    interned.set(known, known);
  }
  return known;
}
