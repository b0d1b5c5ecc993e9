/** The CSS selectors by which components and directives choose their elements. */

interface Selector {
  /** '' for any. */
  readonly tag: string;
  readonly attributes: readonly string[];
  /** Tags and attributes that rule an element out. */
  readonly excluded: readonly string[];
}

const NEGATION = /:not\(\[?([\w-]+)\]?\)|:not\([^)]*\)/g;

/** Those that ask for a class are left out, as classes are often set at run time. */
function parse(selectors: string): Selector[] {
  return selectors.split(',').flatMap((written) => {
    const text = written.replace(NEGATION, '').trim();
    if (text.replace(/\[[^\]]*\]/g, '').includes('.')) return [];
    return {
      tag: /^[\w-]*/.exec(text)?.[0] ?? '',
      attributes: Array.from(text.matchAll(/\[([\w.-]+)/g), ([, name = '']) => name),
      excluded: [...written.matchAll(NEGATION)].flatMap(([, name]) => name ?? []),
    };
  });
}

/** Every element that a selector chooses has one of these as its tag or as an attribute. */
export function keysOf(selectors: string): string[] {
  return [...new Set(parse(selectors).map(({ tag, attributes }) => attributes[0] ?? tag))].filter(Boolean);
}

export function selects(selectors: string, tag: string, attributes: readonly string[]): boolean {
  return parse(selectors).some(
    (selector) =>
      (!selector.tag || selector.tag === tag) &&
      selector.attributes.every((name) => attributes.includes(name)) &&
      !selector.excluded.some((name) => name === tag || attributes.includes(name)),
  );
}
