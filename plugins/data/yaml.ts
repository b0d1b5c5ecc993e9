import { CST, Lexer, Parser } from 'yaml';
import type { Summary } from './reader.js';
import { listed } from './summaries.js';

/** The parser reads a few megabytes a second, and a longer file is generated. */
const MAX_PARSED = 100_000;
/** It recurses, and an overflow of the stack can end the whole process. */
const MAX_DEPTH = 200;

function keysOf(token: CST.Token | undefined): string[] {
  if (!CST.isCollection(token)) return token?.type === 'document' ? keysOf(token.value) : [];
  return token.items.flatMap(({ key, sep, value }) => {
    if (!sep?.some(({ type }) => type === 'map-value-ind')) return keysOf(value);
    // A key that spans lines is an error, and may have swallowed a value.
    return CST.isScalar(key) && !key.source.includes('\n')
      ? (CST.resolveAsScalar(key, false, () => {})?.value ?? [])
      : [];
  });
}

/** The parser recovers from errors, so a template has the keys that stand outside its directives. */
export function yaml(text: string): Summary {
  const parser = new Parser();
  const documents: CST.Token[] = [];
  let isCut = false;
  for (const lexeme of new Lexer().lex(text)) {
    isCut = parser.offset > MAX_PARSED || parser.stack.length > MAX_DEPTH;
    if (isCut) break;
    documents.push(...parser.next(lexeme));
  }
  const keys = listed('keys', [...documents, ...parser.end()].flatMap(keysOf));
  return { text: `YAML${isCut && keys ? ' that starts' : ''}${keys}` };
}
