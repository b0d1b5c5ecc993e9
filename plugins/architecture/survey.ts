/** The derived shape of a graph, with its keys turned back into the symbols and sites that still exist. */
import {
  type Communities,
  communitiesOf,
  currentIfQuick,
  edgesOf,
  type Graph,
  type GraphSymbol,
  type Project,
  type Site,
} from 'spangraph/tool';
import { shapeDerivation } from './derivations.js';
import type { Hub, Shape } from './shape.js';
import type { Surprise } from './surprise-scores.js';

export type PlacedHub = Hub & { readonly symbol: GraphSymbol };
export type PlacedSurprise = Surprise & { readonly site: Site };

/** The first `limit` items that `place` finds, without looking at the rest. */
export function firstFound<Item, Found>(
  items: readonly Item[],
  limit: number,
  place: (item: Item) => Found | undefined,
): Found[] {
  const found: Found[] = [];
  for (const item of items) {
    if (found.length >= limit) break;
    const one = place(item);
    if (one !== undefined) found.push(one);
  }
  return found;
}

export class Survey {
  private constructor(
    readonly project: Project,
    readonly graph: Graph,
    readonly shape: Shape,
    readonly communities: Communities,
  ) {}

  static async of(project: Project, graph: Graph, options = currentIfQuick(graph)): Promise<Survey> {
    let shape = await project.derive(shapeDerivation, graph, options);
    let communities = await communitiesOf(project, graph, options);
    // The shape names communities by id, so both must be of one revision.
    if (communities.list.length > 0 && shape.revision !== communities.revision) {
      shape = await project.derive(shapeDerivation, graph, { isCurrent: true });
      communities = await communitiesOf(project, graph, { isCurrent: true });
    }
    return new Survey(project, graph, shape, communities);
  }

  get edgeCount(): number {
    return this.shape.confidences.EXTRACTED + this.shape.confidences.INFERRED;
  }

  symbols(keys: readonly number[], limit: number): GraphSymbol[] {
    return firstFound(keys, limit, (key) => this.graph.symbol(key));
  }

  hubs(limit: number): PlacedHub[] {
    return firstFound(this.shape.hubs, limit, (hub) => {
      const symbol = this.graph.symbol(hub.key);
      return symbol && { ...hub, symbol };
    });
  }

  surprises(limit: number): PlacedSurprise[] {
    return firstFound(this.shape.surprises, limit, (surprise) => {
      const sites = this.graph.outgoing({ key: surprise.sourceKey }, [surprise.relation]);
      const [edge] = edgesOf(sites.filter(({ targetKey }) => targetKey === surprise.targetKey));
      return edge && { ...surprise, site: edge.site };
    });
  }

  publicApi(limit: number): GraphSymbol[] {
    return firstFound(this.shape.publicApi, limit, (key) => {
      const symbol = this.graph.symbol(key);
      return symbol && !symbol.is('member', 'container') ? symbol : undefined;
    });
  }

  /** By rank, and one from each file, so that the members of one type do not fill the list. */
  async keySymbols(limit: number): Promise<GraphSymbol[]> {
    const rank = await this.project.ranks(this.graph);
    const byRank = this.shape.mostUsed.toSorted((a, b) => Math.round(1000 * (rank(b) - rank(a))));
    const paths = new Set<string>();
    return firstFound(byRank, limit, (key) => {
      const symbol = this.graph.symbol(key);
      if (!symbol || paths.has(symbol.path) || symbol.is('value') || symbol.kind === 'constructor') return undefined;
      paths.add(symbol.path);
      return symbol;
    });
  }
}
