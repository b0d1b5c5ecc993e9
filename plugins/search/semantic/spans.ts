/** Between symbols and spans of lines: what is embedded for a symbol, and which symbol a backend's span means. */

import type { CodeSpan } from 'spangraph/backend';
import { groupBy } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, SymbolFlag } from 'spangraph/tool';

/** About 256 tokens, which every model takes. */
const CHUNK_LENGTH = 900;
const MAX_CHUNKS_PER_SYMBOL = 4;
/** A smaller symbol that is not callable, such as a field, is read as part of the one around it. */
const MIN_LINES = 3;
const MIN_TEXT = 20;
const SAME_SPAN = 0.6;

export interface Chunk {
  readonly slot: number;
  readonly text: string;
}

function standsAlone(symbol: GraphSymbol): boolean {
  return symbol.isFile || symbol.is('callable') || symbol.endLine - symbol.startLine + 1 >= MIN_LINES;
}

function symbolsOfFile(graph: Graph, path: string): GraphSymbol[] {
  return graph.symbolsIn(path).filter(({ file }) => file.path === path);
}

/** The innermost symbol that stands alone around each line, by line number. */
function ownersOfLines(symbols: readonly GraphSymbol[]): GraphSymbol[] {
  const owners = new Array<GraphSymbol>((symbols[0]?.endLine ?? 0) + 1);
  for (const symbol of symbols.filter(standsAlone)) owners.fill(symbol, symbol.startLine, symbol.endLine + 1);
  return owners;
}

/** Each symbol's own lines under its name, in pieces if they are long. */
export function chunksOf(graph: Graph, path: string, lines: readonly string[]): Chunk[] {
  const owners = ownersOfLines(symbolsOfFile(graph, path));
  return [...groupBy(lines.keys(), (index) => owners[index + 1])].flatMap(([symbol, own]) => {
    const body = own
      .map((index) => lines[index])
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim();
    if (!symbol || body.length < MIN_TEXT) return [];
    const heading = symbol.isFile ? path : `${path} ${symbol.qualifiedName}`;
    const count = Math.min(MAX_CHUNKS_PER_SYMBOL, Math.max(1, Math.round(body.length / CHUNK_LENGTH)));
    return Array.from({ length: count }, (_, index) => {
      const piece = body.slice(index * CHUNK_LENGTH, (index + 1) * CHUNK_LENGTH);
      // A cut may split a character, which servers refuse.
      return { slot: symbol.slot, text: `${heading}\n${piece}`.replace(/\p{Cs}/gu, '') };
    });
  });
}

/** From 0 to 1: the lines that two spans share, against those that either has. */
function overlap(a: CodeSpan, b: CodeSpan): number {
  const shared = Math.min(a.endLine, b.endLine) - Math.max(a.startLine, b.startLine) + 1;
  return Math.max(0, shared) / (Math.max(a.endLine, b.endLine) - Math.min(a.startLine, b.startLine) + 1);
}

/** The symbol that a span nearly is, or else the callable around it, or else the one that owns most of its lines. */
export function symbolOfSpan(graph: Graph, span: CodeSpan): GraphSymbol | undefined {
  const { path, startLine, endLine } = span;
  const symbols = symbolsOfFile(graph, path);
  const alike = symbols.filter((one) => !one.isFile && standsAlone(one) && overlap(one, span) >= SAME_SPAN);
  if (alike.length > 0) return alike.reduce((best, one) => (overlap(one, span) >= overlap(best, span) ? one : best));
  const isDetail = (symbol: GraphSymbol) => symbol.flags & SymbolFlag.Local && !standsAlone(symbol);
  const around = symbols.findLast((one) => one.startLine <= startLine && endLine <= one.endLine && !isDetail(one));
  if (around?.is('callable')) return around;
  const inside = ownersOfLines(symbols)
    .slice(Math.max(1, startLine), endLine + 1)
    .filter((owner) => !owner.isFile && (!around || owner.startLine >= around.startLine));
  const [largest] = [...groupBy(inside, ({ key }) => key).values()].sort((a, b) => b.length - a.length);
  return largest?.[0] ?? around;
}
