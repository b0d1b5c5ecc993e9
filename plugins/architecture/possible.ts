/** Calls whose receiver is unknown, tied to their candidates where these are few enough to be worth a look. */
import { append, cached, compareText, hashText } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, ownerOfKey, SymbolFlag } from 'spangraph/tool';

const MAX_NAMESAKES = 3;
const MAX_DOUBTS = 50;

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
    const targets = cached(candidates, `${file.id} ${nameHash}`, () => namesakes.filter(isReachable));
    if (targets.length > MAX_NAMESAKES) continue;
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

export interface Doubts {
  /** How many AMBIGUOUS edges the JSON export has. */
  readonly count: number;
  /** Those outside tests that cross files, one for each name: fewest namesakes first, then the longest names. */
  readonly worthALook: readonly { sourceKey: number; targetKey: number; line: number; namesakes: number }[];
}

export function computeDoubts(graph: Graph): Doubts {
  const byFile = possibleEdges(graph, graph.allSymbols());
  const crossing = graph
    .files()
    .flatMap(({ id, isTest }) =>
      isTest
        ? []
        : (byFile.get(id) ?? []).filter(({ target }) => target.file.id !== id && !(target.flags & SymbolFlag.Entry)),
    )
    .sort(
      (a, b) =>
        a.namesakes - b.namesakes ||
        b.target.name.length - a.target.name.length ||
        compareText(a.target.name, b.target.name),
    );
  return {
    count: [...byFile.values()].reduce((sum, edges) => sum + edges.length, 0),
    worthALook: crossing
      .filter(({ target }, at) => target.name !== crossing[at - 1]?.target.name)
      .slice(0, MAX_DOUBTS)
      .map(({ sourceKey, target, lines, namesakes }) => ({
        sourceKey,
        targetKey: target.key,
        line: lines[0] as number,
        namesakes,
      })),
  };
}
