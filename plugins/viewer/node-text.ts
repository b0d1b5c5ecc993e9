import type { GraphSymbol, SymbolAnnotations } from 'spangraph/tool';

/** The annotation that holds the one-line summaries which agents stored. */
export const SUMMARY = 'summary';

export function docOf(symbol: GraphSymbol, annotations: ReadonlyMap<string, SymbolAnnotations>): string {
  return [annotations.get(SUMMARY)?.of(symbol), symbol.doc].filter(Boolean).join('\n\n');
}
