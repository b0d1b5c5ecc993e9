/** Calls whose receiver is unknown, tied to their candidates where these are few enough to be worth a look. */

import { SymbolFlag } from '../../../core/facts/facts.js';
import type { Graph } from '../../../core/graph/graph.js';
import type { GraphSymbol } from '../../../core/graph/symbol.js';
import { ownerOfKey } from '../../../core/store/node-rows.js';
import { append, cached } from '../../../core/util/collections.js';
import { hashText } from '../../../core/util/hash.js';

/** The overloads of one type or file count as one, so that all of them are possible however many there are. */
const MAX_NAMESAKES = 3;

export interface PossibleEdge {
  readonly sourceKey: number;
  readonly target: GraphSymbol;
  readonly lines: number[];
  readonly namesakes: number;
}

function callablesByName(graph: Graph, symbols: Iterable<GraphSymbol>): Map<number, GraphSymbol[]> {
  const byName = new Map<number, GraphSymbol[]>();
  for (const symbol of symbols) {
    if (!symbol.is('callable') || symbol.kind === 'test') continue;
    append(byName, hashText((symbol.kind === 'constructor' && graph.parent(symbol)?.name) || symbol.name), symbol);
  }
  return byName;
}

function ifFew(graph: Graph, namesakes: GraphSymbol[]): GraphSymbol[] {
  const owners = new Set<number | undefined>();
  return namesakes.some((one) => owners.add(graph.parent(one)?.key ?? one.file.id).size > MAX_NAMESAKES)
    ? []
    : namesakes;
}

/** By the id of the file that the calls stand in. `symbols` are all the graph's. */
export function possibleEdges(graph: Graph, symbols: Iterable<GraphSymbol>): Map<number, PossibleEdge[]> {
  const byName = callablesByName(graph, symbols);
  const candidates = new Map<string, GraphSymbol[]>();
  const edges = new Map<string, PossibleEdge>();
  const byFile = new Map<number, PossibleEdge[]>();
  for (const { nameHash, sourceKey, line } of graph.allPossibleSites()) {
    const file = graph.fileById(ownerOfKey(sourceKey));
    const namesakes = byName.get(nameHash);
    if (!file || !namesakes) continue;
    const isReachable = ({ file: home, flags, kind }: GraphSymbol): boolean =>
      home.id === file.id ||
      (home.linkLanguage === file.linkLanguage &&
        (file.isTest || !home.isTest) &&
        !(flags & SymbolFlag.Local && kind === 'function'));
    const targets = cached(candidates, `${file.id} ${nameHash}`, () => ifFew(graph, namesakes.filter(isReachable)));
    for (const target of targets) {
      const { lines } = cached(edges, `${sourceKey} ${target.key}`, () => {
        const edge = { sourceKey, target, lines: [], namesakes: targets.length };
        append(byFile, file.id, edge);
        return edge;
      });
      if (!lines.includes(line)) lines.push(line);
    }
  }
  for (const { lines } of edges.values()) lines.sort((a, b) => a - b);
  return byFile;
}
