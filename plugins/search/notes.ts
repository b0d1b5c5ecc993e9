/** Makes what plugins say about symbols, such as summaries, count as their text. */
import { cached } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, type Project, type SymbolAnnotations, termsIn } from 'spangraph/tool';
import type { Match } from './lexical.js';
import type { Query } from './query.js';

const SUMMARY = 'summary';
const MAX_CACHED = 50_000;
const termsByText = new Map<string, ReadonlySet<string>>();

export async function summariesOf(project: Project, graph: Graph): Promise<(symbol: GraphSymbol) => string> {
  const summaries = (await project.annotations(graph, [SUMMARY])).get(SUMMARY);
  return (symbol) => String(summaries?.of(symbol) ?? '');
}

export async function searchableNotes(project: Project, graph: Graph): Promise<SymbolAnnotations[]> {
  const names = project.registry.all('annotations').flatMap((one) => (one.isSearchable ? one.name : []));
  return [...(await project.annotations(graph, names)).values()];
}

/** Adds to `matches`. `factorOf` is 0 for a symbol that is not wanted. */
export function addNoteMatches(
  matches: Match[],
  notes: readonly SymbolAnnotations[],
  { query, worth }: { query: Query; worth: readonly number[] },
  factorOf: (symbol: GraphSymbol) => number,
): void {
  if (termsByText.size > MAX_CACHED) termsByText.clear();
  const gains = new Map<number, number>();
  for (const [symbol, text] of notes.flatMap((note) => [...(note.searchable?.() ?? [])])) {
    const held = cached(termsByText, text, () => termsIn(text));
    const sum = query.terms.reduce((total, term, index) => total + (held.has(term.text) ? (worth[index] ?? 0) : 0), 0);
    const gain = sum && sum * factorOf(symbol);
    if (gain > 0) gains.set(symbol.key, (gains.get(symbol.key) ?? 0) + gain);
  }
  for (const match of gains.size > 0 ? matches : []) {
    match.score += gains.get(match.key) ?? 0;
    gains.delete(match.key);
  }
  for (const [key, score] of gains) matches.push({ key, score });
}
