import { UsageError } from 'spangraph/plugin';
import {
  type Answer,
  type GraphSymbol,
  gapsNote,
  type Hit,
  line,
  type SearchRequest,
  searchService,
  section,
  shorten,
  type ToolContext,
} from 'spangraph/tool';
import { summariesOf } from './notes.js';
import { hitsOf, pathFilter } from './ranking.js';

const MAX_SIGNATURE = 110;
const MAX_SUMMARY = 100;
const MAX_SUBSTRING_MATCHES = 2000;

/** For part of a word, which no term matches. */
function bySubstring({ project, graph }: ToolContext, request: SearchRequest): Hit[] {
  const text = request.query.trim();
  const matches = graph
    .symbolsContaining(text, MAX_SUBSTRING_MATCHES)
    .map(({ key, name, isTest }) => ({ key, score: (text.length / name.length) * (isTest ? 0.5 : 1) }));
  return hitsOf(project, graph, matches, request);
}

/** An empty answer would hide that a filter is wrong. */
export function checkFilters(
  { project, graph }: ToolContext,
  { kind, path }: Pick<SearchRequest, 'kind' | 'path'>,
): void {
  const kinds = kind ? graph.kindCounts().map(([name]) => name) : [];
  if (kind && !kinds.includes(kind)) {
    throw new UsageError(`nothing here is of kind ${kind.slice(0, 60)}; use one of ${kinds.join(', ')}`);
  }
  const accepts = pathFilter(project.root, path);
  if (path && !graph.allFiles().some((file) => accepts(file.path))) {
    throw new UsageError(
      `no indexed file matches path ${path.slice(0, 120)}; give a folder, file or glob in the project`,
    );
  }
}

export async function search(context: ToolContext, request: SearchRequest): Promise<Answer> {
  const { project, graph } = context;
  const { hits, total, note } = await (await context.use(searchService)).find(request);
  const results = hits.length > 0 ? hits : bySubstring(context, request);
  if (results.length === 0) checkFilters(context, request);
  const stored = await summariesOf(project, graph);
  const summaryOf = (symbol: GraphSymbol) =>
    stored(symbol) || (/^.*?[.。](?=\s|$)/.exec(symbol.doc)?.[0] ?? symbol.doc);
  const details = (symbol: GraphSymbol) =>
    [shorten(symbol.signature, MAX_SIGNATURE) || symbol.kind, shorten(summaryOf(symbol), MAX_SUMMARY)].filter(Boolean);
  return {
    note: line(note),
    results: section(results, ({ symbol }, labels) => `${labels.placed(symbol)}  ${details(symbol).join('  // ')}`, {
      json: ({ symbol, score }) => ({
        ...symbol.toJSON(),
        score: Number(score.toFixed(3)),
        signature: symbol.signature || undefined,
        summary: summaryOf(symbol) || undefined,
      }),
      title: hits.length > 0 ? '' : 'no word matches, but these names contain it',
      total,
      more: 'raise limit for more',
      empty: 'nothing matches; try other words, or fewer filters',
    }),
    gaps: line(results.length === 0 ? gapsNote(graph) : ''),
  };
}
