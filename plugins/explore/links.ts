/** What runs before and after a symbol. Relations are asked for by trait, so a framework's own are followed too. */
import { cached, groupBy } from 'spangraph/plugin';
import { type FlowLink, type Graph, type GraphSymbol, isInTests, type Site, SymbolFlag } from 'spangraph/tool';

/** Of a symbol with more links than this on one side, only so many are weighed. */
const MAX_LINKS = 150;
/** A name with more calls on unknown receivers than this is a common word, and says nothing. */
const MAX_POSSIBLE = 8;
const MANY_USERS = 20;
const MAX_REMEMBERED = 20_000;

export interface Link extends FlowLink {
  /** `names` hands on or reads its target; `reads` and `changes` are about what it stores; `replaced` may run it instead. */
  readonly way: 'runs' | 'names' | 'reads' | 'changes' | 'replaced';
  /** For a receiver: the lines of its own file on which it names the event. */
  readonly heardAt?: readonly number[];
}

function wayOf(site: Site): Link['way'] {
  if (site.is('runs')) return 'runs';
  return site.is('changes') ? 'changes' : site.is('accesses') ? 'reads' : 'names';
}

function linksOf(sites: readonly Site[]): Link[] {
  const groups = [...groupBy(sites, ({ sourceKey, targetKey }) => `${sourceKey} ${targetKey}`).values()];
  return groups.slice(0, MAX_LINKS).flatMap((group): Link | [] => {
    const acting = group.filter((one) => one.is('runs', 'changes'));
    const own = acting.length > 0 ? acting : group;
    const site = own[0] as Site;
    const { source, target, relation, confidence } = site;
    if (source.key === target.key) return [];
    // One override runs in a method's place, but every receiver of an event runs.
    const way = target.is('callable') ? 'replaced' : 'runs';
    const heardAt = way === 'runs' && !target.file.category ? [site.line] : [];
    if (site.is('replaces')) return { from: target, to: source, relation, lines: [], confidence, way, heardAt };
    const lines = [...new Set(own.map(({ line }) => line))].sort((a, b) => a - b);
    return { from: source, to: target, relation, lines, confidence, way: wayOf(site) };
  });
}

/** The function that sets up a route names its handler too, but at start-up and not in the flow. */
function withoutWiring(sites: readonly Site[]): Site[] {
  const placeOf = ({ file, line }: Site) => `${file.path}:${line}`;
  const entries = sites.filter((site) => site.is('runs') && site.source.is('entry'));
  const places = new Set(entries.flatMap((site) => [placeOf(site), `${site.source.path}:${site.source.line}`]));
  return sites.filter((site) => site.is('runs') || !places.has(placeOf(site)));
}

export class Links {
  private readonly uses: readonly string[];
  private readonly replaces: readonly string[];
  private readonly known = { down: new Map<number, Link[]>(), up: new Map<number, Link[]>() };
  private readonly users = new Map<number, number[]>();

  private constructor(private readonly graph: Graph) {
    this.uses = graph.vocabulary.relationsThat('uses');
    this.replaces = graph.vocabulary.relationsThat('replaces');
  }

  /** Questions keep meeting the same symbols, so their links are remembered for a revision. */
  static of(graph: Graph): Links {
    const links = graph.memo(Links, () => new Links(graph));
    const stores = [links.known.down, links.known.up, links.users];
    for (const store of stores) if (store.size > MAX_REMEMBERED) store.clear();
    return links;
  }

  /** What it runs, hands on, reads or stores, and what may run in its place. */
  down(symbol: GraphSymbol): readonly Link[] {
    return cached(this.known.down, symbol.key, () => {
      const { graph } = this;
      const sites = graph.outgoing(symbol, this.uses).filter((site) => !isInTests(graph, site.targetKey));
      const held = holdsFunctions(symbol) ? graph.children(symbol).filter((child) => child.is('callable')) : [];
      return [...linksOf([...sites, ...this.replacementsOf(symbol)]), ...held.map((one) => containment(symbol, one))];
    });
  }

  /** What leads to it, outside tests. */
  up(symbol: GraphSymbol): readonly Link[] {
    return cached(this.known.up, symbol.key, () => {
      const { graph } = this;
      const sites = this.inSource(graph.incoming(symbol, this.uses));
      // A plain function is reached by its name, so a call on an unknown receiver is seldom one of its own.
      const possible = symbol.is('callable') && symbol.is('member') ? this.inSource(graph.possibleSites(symbol)) : [];
      const links = linksOf([
        ...withoutWiring(sites),
        ...graph.outgoing(symbol, this.replaces),
        ...(possible.length <= MAX_POSSIBLE ? possible : []),
      ]);
      const outer = links.length === 0 ? graph.parent(symbol) : undefined;
      const isHeld = outer && (holdsFunctions(outer) || (outer.is('callable') && symbol.flags & SymbolFlag.Local));
      return isHeld ? [containment(outer, symbol)] : links;
    });
  }

  /** The keys of what uses it outside tests, however many there are. */
  usersOf(symbol: GraphSymbol): readonly number[] {
    return cached(this.users, symbol.key, () => {
      const { graph } = this;
      const sites = this.inSource(graph.incoming(symbol, this.uses));
      const direct = (sites.length > MANY_USERS ? sites : withoutWiring(sites)).map(({ sourceKey }) => sourceKey);
      const bases = graph.outgoing(symbol, this.replaces).map(({ targetKey }) => targetKey);
      return [...new Set([...direct, ...bases])];
    });
  }

  /** Whether it joins two sides that do not name each other, as a route, an event, a job or a signal does. */
  isJunction(symbol: GraphSymbol): boolean {
    if (symbol.is('entry') || !symbol.file.category) return !symbol.is('storage');
    // A value that holds a function and is used all over is a helper under another name.
    return (
      symbol.is('value') && !symbol.is('member') && this.replacementsOf(symbol).length > 0 && !this.isCommon(symbol)
    );
  }

  isCommon(symbol: GraphSymbol): boolean {
    return this.usersOf(symbol).length > MANY_USERS;
  }

  /** The sites by which other symbols may run in its place. */
  replacementsOf(symbol: GraphSymbol): Site[] {
    return this.inSource(this.graph.incoming(symbol, this.replaces));
  }

  private inSource(sites: readonly Site[]): Site[] {
    return sites.filter((site) => !site.file.isTest);
  }
}

/** A value such as `action({ perform() {} })` is handed around whole, and its functions run where it is used. */
function holdsFunctions(symbol: GraphSymbol): boolean {
  return symbol.is('value') && !symbol.is('member');
}

function containment(from: GraphSymbol, to: GraphSymbol): Link {
  return { from, to, relation: 'contains', lines: [], confidence: 'EXTRACTED', way: 'names' };
}
