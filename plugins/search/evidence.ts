/** Why a symbol matched: its lines that hold the query's terms, and how much of the query it covers. */
import {
  coverageOf,
  type Graph,
  type GraphSymbol,
  type Project,
  type SearchTerm,
  shorten,
  termsIn,
  wordsOf,
} from 'spangraph/tool';

const MAX_LINES_READ = 3000;
const MAX_LINE_LENGTH = 100;

export interface MatchedLine {
  readonly line: number;
  readonly text: string;
}

export interface Evidence {
  /** In source order. */
  readonly lines: readonly MatchedLine[];
  /** From 0 to 1: the worth of the query's words that the symbol holds, against that of them all. */
  readonly coverage: number;
  /** The words of the query that are nowhere in the project. */
  readonly unknown: readonly string[];
}

export function sourceOf(project: Project, graph: Graph, symbol: GraphSymbol): string[] {
  if (symbol.startLine === 0) return [];
  const end = Math.min(symbol.endLine, symbol.startLine + MAX_LINES_READ);
  return project.lines(graph, symbol.path).slice(symbol.startLine - 1, end);
}

export function evidenceFor(
  symbol: GraphSymbol,
  source: readonly string[],
  query: { readonly text: string; readonly terms: readonly SearchTerm[] },
  lineCount: number,
  summary = '',
): Evidence {
  const termsOf = (text: string) => {
    const held = termsIn(text);
    return [...query.terms.keys()].filter((term) => held.has(query.terms[term]?.text as string));
  };
  const rows = source.map((text, index) => ({ line: symbol.startLine + index, text, terms: termsOf(text) }));

  // Each line is chosen for what it adds to the name and to the lines before it.
  const left = query.terms.map(({ worth }) => worth);
  const discount = (terms: readonly number[]) => {
    for (const term of terms) (left[term] as number) /= 3;
  };
  const gainOf = ({ terms }: { terms: number[] }) => terms.reduce((sum, term) => sum + (left[term] as number), 0);
  discount(termsOf(symbol.name));
  const chosen: typeof rows = [];
  const isSignature = ({ line, text }: MatchedLine) =>
    line === symbol.line || symbol.signature.includes(text.trim().replace(/,$/, ''));
  let open = rows.filter((row) => row.terms.length > 0 && (rows.length === 1 || !isSignature(row)));
  while (chosen.length < lineCount && open.length > 0) {
    const best = open.reduce((most, row) => (gainOf(row) > gainOf(most) ? row : most));
    chosen.push(best);
    discount(best.terms);
    open = open.filter(({ text }) => text.trim() !== best.text.trim());
  }

  const held = [
    ...termsOf(`${symbol.id} ${symbol.name} ${symbol.doc} ${summary}`),
    ...rows.flatMap((row) => row.terms),
  ];
  const ideas = new Set(held.map((term) => query.terms[term]?.idea));
  const literal = query.terms.filter(({ isLiteral }) => isLiteral);
  const known = new Set(query.terms.filter(({ isKnown }) => isKnown).map(({ idea }) => idea));
  const missing = new Set(literal.filter(({ idea }) => !known.has(idea) && !ideas.has(idea)).map(({ text }) => text));
  return {
    lines: chosen
      .sort((a, b) => a.line - b.line)
      .map(({ line, text }) => ({ line, text: shorten(text.trim(), MAX_LINE_LENGTH) })),
    coverage: coverageOf(query.terms, ideas),
    unknown: [...new Set(wordsOf(query.text).flatMap(({ text, whole = '' }) => (missing.has(whole) ? text : [])))],
  };
}
