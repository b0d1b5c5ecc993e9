/** Valid TypeScript that the grammar rejects is rewritten, with every offset left in place, before it is parsed. */
import type { SyntaxNode } from 'spangraph/language';

const MAX_TYPE_PARAMETERS = 4000;
const PARAMETERS = /\s*\(\s*(\.\.\.|\)\s*:|[\w$]+\??:)/y;
const COMMENT_OR_BLANK = /^\s*(\/\/|\/?\*|$)/;

function blank(text: string): string {
  return ' '.repeat(text.length);
}

/** Whether the `<` at `start` opens type parameters that a parameter list follows. */
function opensSignature(text: string, start: number): boolean {
  let depth = 0;
  for (let at = start; at < start + MAX_TYPE_PARAMETERS; at++) {
    if (text[at] === '<') depth++;
    else if (text[at] === '>' && text[at - 1] !== '=' && --depth === 0) {
      PARAMETERS.lastIndex = at + 1;
      return PARAMETERS.test(text);
    }
  }
  return false;
}

/** Whether the last line of code before the line at `start` ends a type. */
function followsType(text: string, start: number): boolean {
  for (let end = start - 1; end > 0; ) {
    const from = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(from, end);
    if (!COMMENT_OR_BLANK.test(line)) return /([\w$)\]}'"`]|(?<!=)>)$/.test(line.replace(/\s\/\/.*/, '').trimEnd());
    end = from - 1;
  }
  return false;
}

/** The grammar takes no `<` or `[` after `import('a').B`, so the import is replaced by a name of the same length. */
export function hideImportTypes(text: string): string {
  return text.replace(/\bimport\((['"])[^'"\n]*\1\)(?=(\.[A-Z][\w$]*)+[<[])/g, (match) => '$'.repeat(match.length));
}

/** The specifier of the import that `hideImportTypes` turned into this name. */
export function hiddenImport(node: SyntaxNode, written: string): string | undefined {
  const isHidden = node.tree.text.startsWith('$$$$$$', node.start) && written.startsWith('import(', node.start);
  return isHidden ? written.slice(node.start + "import('".length, node.end - "')".length) : undefined;
}

/** The grammar takes any `&` in a JSX attribute for the start of an entity. */
export function withoutBareAmpersands(text: string): string {
  return text.replace(/(?<=\s(?:href|src|to|action)=)"[^"\n]*"/g, (value) => value.replace(/&(?!#?\w+;)/g, ' '));
}

export function withoutUnparsedSyntax(text: string): string {
  // Without a semicolon, a generic call signature is read as type arguments of the member above it.
  const separated = text.replace(/^[ \t]+(?=<)/gm, (indent, start: number) =>
    opensSignature(text, start + indent.length) && followsType(text, start) ? `${indent.slice(1)};` : indent,
  );
  return hideImportTypes(separated)
    .replace(/\bexport type(?= \*)/g, 'export     ')
    .replace(/\b(?:in out|in|out) (?=[A-Z]\w*(?:[,>]| extends | = ))(?<=[<,]\s{0,40}(?:in out|in|out) )/g, blank);
}
