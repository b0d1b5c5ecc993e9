/** A line may declare a name that is no symbol of the graph, such as a key of a config file. */
import type { Lookup, Texts } from 'spangraph/tool';

/** `name:`, `name =` and `'name' =>` at the start of a line, or `:name` as a first argument. */
const KEY = /^[\s{-]*["']?(\w[\w.-]*)["']?\??\s*[:=]|^\s*[\w.]+[ (]:(\w+[?!]?)/;

/** The name that is meant by a `file:line` at which no symbol starts and no function stands; else undefined. */
export function keyAt({ textOf }: Texts, { symbol, line }: Lookup): string | undefined {
  if (line === undefined || symbol.is('callable') || (line <= symbol.line && !symbol.isFile)) return undefined;
  const [, key, literal] = KEY.exec(textOf(symbol.file)?.split('\n')[line - 1] ?? '') ?? [];
  return key ?? literal;
}
