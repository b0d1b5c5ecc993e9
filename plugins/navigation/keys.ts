/** A line may declare a name that is no symbol of the graph, such as a key of a config file, or several symbols. */
import {
  accountFor,
  type GraphSymbol,
  isOpen,
  type Lookup,
  lineList,
  type NamedLine,
  NO_USES,
  type Section,
  type Texts,
  usesOf,
} from 'spangraph/tool';

/** `name:`, `name =` and `'name' =>` at the start of a line; `:name` as a first argument; `Type name;` and the like. */
const KEY = /^[\s{-]*["']?(\w[\w.-]*)["']?\??\s*[:=]|^\s*[\w.]+[ (]:(\w+[?!]?)|^[\w\s<>[\],?.]+\s(\w+)\s*[{;=]/;
/** Inside a function, only the key of a record that is spelled like a setting. */
const SETTING = /^\s*["']?([A-Z][A-Z\d]*_\w+)["']?\s*(?::|=>)/;
const MAX_LINE = 300;
const MAX_RIVALS = 3;

/** The name that a `file:line` declares, if no symbol starts there. */
export function keyAt({ textOf }: Texts, { symbol, line, literal }: Lookup): string | undefined {
  if (literal) return literal;
  if (line === undefined || (line <= symbol.line && !symbol.isFile)) return undefined;
  const text = textOf(symbol.file)?.split('\n')[line - 1]?.slice(0, MAX_LINE) ?? '';
  return (symbol.is('callable') ? SETTING : KEY).exec(text)?.slice(1).find(Boolean);
}

/** Every line of code that holds a key. Nothing links to it, so no namesake can be told from it. */
export function keyLines(texts: Texts, holder: GraphSymbol, key: string): Section<NamedLine> {
  const { lines } = accountFor(texts, holder, NO_USES, key);
  return lineList(
    lines.filter((one) => isOpen(one) || one.class === 'other'),
    `${key}, the key on that line, is written at`,
    3,
  );
}

/** The lines that use, or may use, the other symbols that a `file:line` defines. */
export function rivalLines(texts: Texts, rivals: readonly GraphSymbol[] = []): Section<NamedLine> | undefined {
  if (rivals.length === 0 || rivals.length > MAX_RIVALS) return undefined;
  const lines = rivals.flatMap((rival) => accountFor(texts, rival, usesOf(texts.graph, rival)).lines);
  const title = `uses of ${rivals.map(({ name }) => name).join(', ')}`;
  return lineList([...lines.filter((one) => one.class === 'use'), ...lines.filter(isOpen)], title, 1);
}
