/** The calls with an unknown receiver that the report shows. */

import { compareText } from 'spangraph/plugin';
import { type Graph, possibleEdges, SymbolFlag } from 'spangraph/tool';

const MAX_DOUBTS = 50;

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
