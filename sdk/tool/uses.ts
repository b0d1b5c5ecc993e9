/** Gathers what the graph knows of a symbol's uses. */
import type { Graph } from '../../core/graph/graph.js';
import type { Site } from '../../core/graph/site.js';
import type { GraphSymbol } from '../../core/graph/symbol.js';
import { dispatchingSites, overriddenMethods } from './lineage.js';
import { distinctSites } from './site-lists.js';

export interface Uses {
  readonly calls: readonly Site[];
  /** Every other relation, but for a line that is a call already. */
  readonly others: readonly Site[];
  /** The methods that it overrides, and their uses. */
  readonly bases: readonly GraphSymbol[];
  readonly dispatched: readonly Site[];
  readonly possible: readonly Site[];
}

export const NO_USES: Uses = { calls: [], others: [], bases: [], dispatched: [], possible: [] };

/** Constructing a type is a call of one of its constructors, where it has any. */
function withConstructors(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  if (symbol.isFile || symbol.is('callable')) return [symbol];
  return [symbol, ...graph.children(symbol).filter(({ kind }) => kind === 'constructor')];
}

export function usesOf(graph: Graph, symbol: GraphSymbol): Uses {
  const incoming = withConstructors(graph, symbol).flatMap((target) => graph.incoming(target));
  const calls = distinctSites(incoming.filter(({ relation }) => relation === 'calls'));
  const lineOf = ({ sourceKey, line }: Site) => `${sourceKey}:${line}`;
  const callLines = new Set(calls.map(lineOf));
  const runLines = new Set(incoming.flatMap((site) => (site.is('runs') ? lineOf(site) : [])));
  const others = incoming.filter(
    (site) => !site.is('restates') && !(site.is('names') ? runLines : callLines).has(lineOf(site)),
  );
  const bases = overriddenMethods(graph, symbol);
  const dispatched = dispatchingSites(graph, symbol, bases);
  return {
    calls,
    others: distinctSites(others),
    bases,
    dispatched: distinctSites(dispatched),
    possible: distinctSites(graph.possibleSites(symbol)),
  };
}

/** The uses that are proven, of whatever sort. */
export function linkedSites({ calls, dispatched, others }: Uses): Site[] {
  return [...calls, ...dispatched, ...others];
}
