import {
  type Answer,
  type Derivation,
  type GraphSymbol,
  line,
  ownerOfKey,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { describeLink, type HiddenLink, hiddenLink, linkFigures } from './distance.js';
import { pathFilter } from './ranking.js';
import { comparable, similarity } from './similarity.js';
import { TWIN_SIMILARITY, type Twins } from './twins.js';

export async function duplicationScan(
  { project, graph }: ToolContext,
  derivation: Derivation<Twins[]>,
  { path, limit }: { path: string | undefined; limit: number },
): Promise<Answer> {
  const accepts = pathFilter(project.root, path);
  const bagOf = (symbol: GraphSymbol) => comparable(graph, symbol)?.bag ?? [];
  const pairs: (HiddenLink & { from: GraphSymbol })[] = [];
  const listed = new Set<number>();
  let hasMore = false;
  for (const [first, second] of await project.derive(derivation, graph, { isCurrent: true })) {
    // Of several copies, each is listed once.
    if (listed.has(first) && listed.has(second)) continue;
    const isWanted = (key: number) => accepts(graph.fileById(ownerOfKey(key))?.path ?? '');
    if (!isWanted(first) && !isWanted(second)) continue;
    const [from, to] = [graph.symbol(first), graph.symbol(second)];
    const link = from && to && hiddenLink(graph, from, to, similarity(bagOf(from), bagOf(to)));
    if (!link || link.similarity < TWIN_SIMILARITY) continue;
    hasMore = pairs.length === limit;
    if (hasMore) break;
    pairs.push({ ...link, from });
    listed.add(first).add(second);
  }
  return {
    pairs: section(
      pairs,
      (pair, labels) => `${labels.placed(pair.from)} ~ ${labels.placed(pair.symbol)}  ${describeLink(pair)}`,
      {
        title: 'similar code that is far apart in the graph, largest first',
        json: (pair) => ({ a: pair.from, b: pair.symbol, ...linkFigures(pair) }),
        empty:
          'no similar code is far apart in the graph; tests, generated code and very small symbols are not compared',
      },
    ),
    has_more: line(hasMore ? `(the first ${limit} shown; raise limit for more)` : '', hasMore),
  };
}
