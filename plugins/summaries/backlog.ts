/** What still needs a summary, most important first, and what its writer is shown. */
import {
  type Derivation,
  type Graph,
  type GraphSymbol,
  isMedia,
  mediaIn,
  ownerOfKey,
  ownLines,
  type Project,
  SymbolFlag,
} from 'spangraph/tool';
import { summaries, transcripts } from './kinds.js';
import { imageTypeOf } from './media.js';

function isWorthSummarizing(symbol: GraphSymbol): boolean {
  const { isFile, flags, startLine, endLine } = symbol;
  if (isFile || symbol.is('value') || flags & (SymbolFlag.Test | SymbolFlag.Local)) return false;
  return endLine > startLine || symbol.is('callable');
}

/** Node keys, in source order. */
export const summarizable: Derivation<number[]> = {
  name: 'summarizable',
  compute: ({ graph }) =>
    graph.files().flatMap(({ path, id }) =>
      graph
        .symbolsIn(path)
        .filter((symbol) => symbol.file.id === id && isWorthSummarizing(symbol))
        .map(({ key }) => key),
    ),
};

export interface Backlog {
  readonly size: number;
  first(count: number): GraphSymbol[];
}

export interface BacklogOptions {
  /** A file or a folder. */
  readonly under?: string;
  /** Whether the writer can look at images. */
  readonly withImages?: boolean;
}

export async function backlogOf(
  project: Project,
  graph: Graph,
  { under = '', withImages = true }: BacklogOptions = {},
): Promise<Backlog> {
  const done = new Set(
    summaries
      .in(project, graph)
      .all()
      .map(([{ key }]) => key),
  );
  const heard = transcripts.in(project, graph);
  const isWanted = (key: number) => {
    if (done.has(key)) return false;
    const path = under && graph.fileById(ownerOfKey(key))?.path;
    return path === under || path?.startsWith(`${under}/`);
  };
  const media = mediaIn(graph).filter(
    (symbol) => isWanted(symbol.key) && ((withImages && imageTypeOf(project, symbol)) || heard.of(symbol)?.value),
  );
  const symbols = await project.derive(summarizable, graph, { isCurrent: true });
  const keys = [...symbols.filter(isWanted), ...media.map(({ key }) => key)];
  const rankOf = await project.ranks(graph);
  return {
    size: keys.length,
    first: (count) =>
      keys
        .map((key) => ({ key, rank: rankOf(key) }))
        .sort((a, b) => b.rank - a.rank)
        .slice(0, count)
        .flatMap(({ key }) => graph.symbol(key) ?? []),
  };
}

/** Its source, in at most `limit` characters. A long one loses its members' bodies first, and then its middle. */
export function excerptOf(project: Project, graph: Graph, symbol: GraphSymbol, limit: number): string {
  const tidy = (lines: readonly string[]) => {
    const filled = lines.map((text) => text.trimEnd()).filter(Boolean);
    const margin = /^\s*/.exec(filled[0] ?? '')?.[0] ?? '';
    return filled.map((text) => (text.startsWith(margin) ? text.slice(margin.length) : text)).join('\n');
  };
  const lines = project.lines(graph, symbol.path);
  let text = isMedia(symbol)
    ? (transcripts.in(project, graph).of(symbol)?.value ?? '')
    : tidy(lines.slice(symbol.startLine - 1, symbol.endLine));
  if (text.length > limit && !isMedia(symbol)) {
    text = tidy(ownLines(graph, symbol, lines, ({ line }) => lines.slice(line - 1, line)));
  }
  if (text.length <= limit) return text;
  const head = text.slice(0, limit * 0.7).replace(/\n.*$|[\ud800-\udbff]$/, '');
  const tail = text.slice(-limit * 0.3).replace(/^.*\n|^[\udc00-\udfff]/, '');
  return `${head}\n…\n${tail}`;
}
