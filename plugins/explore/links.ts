/** What runs before and after a symbol. Relations are asked for by trait, so a framework's own are followed too. */
import { cached, groupBy } from 'spangraph/plugin';
import { type FlowLink, type Graph, type GraphSymbol, isInTests, type Site, SymbolFlag } from 'spangraph/tool';

/** Of a symbol with more links than this on one side, only so many are weighed. */
const MAX_LINKS = 150;
/** A name with more calls on unknown receivers than this is a common word, and says nothing. */
const MAX_POSSIBLE = 8;

export interface Link extends FlowLink {
  /** `names` hands on or reads its target; `stores` reads or changes what it keeps; `replaced` may run it instead. */
  readonly way: 'runs' | 'names' | 'stores' | 'replaced';
}

function linksOf(sites: readonly Site[]): Link[] {
  const groups = [...groupBy(sites, ({ sourceKey, targetKey }) => `${sourceKey} ${targetKey}`).values()];
  return groups.slice(0, MAX_LINKS).flatMap((group): Link | [] => {
    const running = group.filter((one) => one.is('runs'));
    const own = running.length > 0 ? running : group;
    const site = own.find(({ relation }) => relation === 'writes') ?? (own[0] as Site);
    const { source, target, relation, confidence } = site;
    if (source.key === target.key) return [];
    if (site.is('replaces')) return { from: target, to: source, relation, lines: [], confidence, way: 'replaced' };
    const lines = [...new Set(own.map(({ line }) => line))].sort((a, b) => a - b);
    const way = site.is('runs') ? 'runs' : site.is('accesses') ? 'stores' : 'names';
    return { from: source, to: target, relation, lines, confidence, way };
  });
}

export class Links {
  private readonly uses: readonly string[];
  private readonly replaces: readonly string[];
  private readonly known = { down: new Map<number, Link[]>(), up: new Map<number, Link[]>() };
  private readonly userCounts = new Map<number, number>();

  constructor(private readonly graph: Graph) {
    this.uses = graph.vocabulary.relationsThat('uses');
    this.replaces = graph.vocabulary.relationsThat('replaces');
  }

  /** What it runs, hands on, reads or stores, and what may run in its place. */
  down(symbol: GraphSymbol): readonly Link[] {
    return cached(this.known.down, symbol.key, () => {
      const { graph } = this;
      const sites = graph.outgoing(symbol, this.uses).filter((site) => !isInTests(graph, site.targetKey));
      const overrides = this.inSource(graph.incoming(symbol, this.replaces));
      return linksOf([...sites, ...overrides]);
    });
  }

  /** What leads to it, outside tests. */
  up(symbol: GraphSymbol): readonly Link[] {
    return cached(this.known.up, symbol.key, () => {
      const { graph } = this;
      const sites = this.inSource(graph.incoming(symbol, this.uses));
      const possible = symbol.is('callable') ? this.inSource(graph.possibleSites(symbol)) : [];
      const links = linksOf([
        ...sites,
        ...graph.outgoing(symbol, this.replaces),
        ...(possible.length <= MAX_POSSIBLE ? possible : []),
      ]);
      const outer = links.length === 0 && symbol.flags & SymbolFlag.Local ? graph.parent(symbol) : undefined;
      if (!outer?.is('callable')) return links;
      return [{ from: outer, to: symbol, relation: 'contains', lines: [], confidence: 'EXTRACTED', way: 'names' }];
    });
  }

  /** How many symbols use it, without reading them. */
  userCount(symbol: GraphSymbol): number {
    const count = () =>
      new Set(this.inSource(this.graph.incoming(symbol, this.uses)).map((site) => site.sourceKey)).size;
    return cached(this.userCounts, symbol.key, count);
  }

  private inSource(sites: readonly Site[]): Site[] {
    return sites.filter((site) => !isInTests(this.graph, site.sourceKey));
  }
}
