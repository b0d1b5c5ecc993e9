/** Links a component's markup to the names that its script declares, so that a handler is not taken for unused. */
import { type DeclarationDraft, type FileBuilder, type Range, Space, x } from 'spangraph/language';

const TAG = /<([A-Za-z][\w-]*)/g;
const VUE_EXPRESSION = /\{\{([^{}]*)\}\}|\s(?:v-|[:@#])[^\s="'<>]*="([^"]*)"/dg;
const DIRECTIVE = /\s(?:use|transition|in|out|animate):(\w+)/dg;
/** Strings are matched only to be passed over. A name after a dot is a property, and one before a colon may be a key. */
const NAME = /'[^'\n]*'|"[^"\n]*"|(?<![\w$#@/:])(?<![^.]\.)([A-Za-z_$][\w$]*)(?![\w$]|:|=[^=>])(\s*\()?/g;

/** The stretches between outermost braces. */
function braced(markup: string): Range[] {
  const ranges: Range[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === '{' && depth++ === 0) start = index + 1;
    else if (brace === '}' && depth > 0 && --depth === 0) ranges.push({ start, end: index });
  }
  return ranges;
}

function captured(markup: string, pattern: RegExp): Range[] {
  return Array.from(markup.matchAll(pattern), ({ indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    return { start, end };
  });
}

function pascalCase(tag: string): string {
  return tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** `declared` holds the names that the markup can see. */
export function linkMarkup(
  file: FileBuilder,
  markup: string,
  declared: readonly DeclarationDraft[],
  isVue: boolean,
): void {
  const names = new Map(declared.map(({ name, scope }) => [name, x.name(name, Space.Value, [x.scope(scope)])]));
  const at = (start: number) => ({ start, end: start + 1 });
  for (const { 1: tag = '', index } of markup.matchAll(TAG)) {
    const isComponent = /^[A-Z]/.test(tag) || (isVue && tag.includes('-'));
    const target = isComponent ? names.get(pascalCase(tag)) : undefined;
    if (target) file.reference('references', target, at(index));
  }
  const expressions = isVue ? captured(markup, VUE_EXPRESSION) : [...braced(markup), ...captured(markup, DIRECTIVE)];
  for (const { start, end } of expressions) {
    for (const { 1: name = '', 2: parenthesis, index } of markup.slice(start, end).matchAll(NAME)) {
      // `$count` reads the Svelte store `count`.
      const target = names.get(name) ?? (name.startsWith('$') ? names.get(name.slice(1)) : undefined);
      if (!target) continue;
      // The markup is not parsed, and a loop variable could shadow the name.
      const guess = x.inferred(target);
      if (parenthesis) file.call(x.call(guess, [x.spread(x.unknown)]), at(start + index));
      else file.reference('references', guess, at(start + index));
    }
  }
}
