/** The likeliest way in which running one symbol leads to another. */
import { SymbolFlag } from '../../core/facts/facts.js';
import type { Graph } from '../../core/graph/graph.js';
import type { Site } from '../../core/graph/site.js';
import type { GraphSymbol } from '../../core/graph/symbol.js';
import { append, cached, compareText, groupBy } from '../../core/util/collections.js';
import { isInTests } from './impact-fields.js';

/** One edge of a path, as the graph has it. One that `may run` is walked from its target to its source. */
export interface Hop extends Pick<Site, 'sourceKey' | 'targetKey' | 'relation' | 'line'> {
  /** `hands on` names a function without calling it, as when it is passed as a callback. */
  readonly way: 'runs' | 'may run' | 'hands on' | 'other';
}

export interface PathOptions {
  /** Takes any edge in either direction: types, imports, documents and nesting too. */
  readonly isLoose?: boolean;
}

export interface PathSearch {
  /** Absent if there is no path. */
  readonly hops?: readonly Hop[];
  /** The search stopped at `MAX_SEARCHED` symbols, so a path, or a better one, may lie further out. */
  readonly isCut: boolean;
}

export const MAX_SEARCHED = 30_000;
/** The less sure a step is to run its target, the more it costs. Each doubling of the choices adds `Choice`. */
const Cost = { Runs: 2, MayRun: 1, Choice: 2, HandsOn: 7 } as const;

interface Step {
  readonly hop: Hop;
  readonly cost: number;
}

const across = (hop: Hop, key: number): number => (hop.sourceKey === key ? hop.targetKey : hop.sourceKey);

function stepOf({ sourceKey, targetKey, relation, line }: Omit<Hop, 'way'>, way: Hop['way'], cost: number): Step {
  return { hop: { sourceKey, targetKey, relation, line, way }, cost };
}

function nesting(inner: GraphSymbol, way: Hop['way'], cost: number): Step {
  const edge = { sourceKey: inner.parentKey as number, targetKey: inner.key, relation: 'contains', line: inner.line };
  return stepOf(edge, way, cost);
}

class Steps {
  private readonly choices = new Map<number, number>();
  private readonly childrenByFile = new Map<string, Map<number | undefined, GraphSymbol[]>>();

  constructor(
    private readonly graph: Graph,
    private readonly options: PathOptions,
    private readonly entersTests: boolean,
  ) {}

  from(key: number, isForward: boolean): Step[] {
    const symbol = this.graph.symbol(key);
    if (!symbol) return [];
    const steps = this.options.isLoose ? this.anyWay(symbol) : this.running(symbol, isForward);
    return this.entersTests ? steps : steps.filter(({ hop }) => !isInTests(this.graph, across(hop, key)));
  }

  private running(symbol: GraphSymbol, isForward: boolean): Step[] {
    const { graph } = this;
    const [along, against] = isForward ? (['outgoing', 'incoming'] as const) : (['incoming', 'outgoing'] as const);
    const uses = graph[along](symbol, graph.vocabulary.relationsThat('uses')).flatMap((site) => {
      if (site.is('runs', 'accesses')) return stepOf(site, 'runs', Cost.Runs);
      return site.is('names') && this.holdsCode(site.target) ? stepOf(site, 'hands on', Cost.HandsOn) : [];
    });
    const replacements = graph[against](symbol, graph.vocabulary.relationsThat('replaces')).map((site) =>
      stepOf(site, 'may run', Cost.MayRun + Math.round(Cost.Choice * Math.log2(this.choicesAt(site.targetKey)))),
    );
    // A function may hand on one that is written inside it without naming it.
    const inner = isForward ? (symbol.is('callable') ? this.childrenOf(symbol) : []) : [symbol];
    const locals = inner.filter(
      (one) => one.flags & SymbolFlag.Local && one.is('callable') && graph.parent(one)?.is('callable'),
    );
    return [...uses, ...replacements, ...locals.map((one) => nesting(one, 'hands on', Cost.HandsOn))];
  }

  private anyWay(symbol: GraphSymbol): Step[] {
    const sites = [...this.graph.outgoing(symbol), ...this.graph.incoming(symbol)];
    const nested = [...(symbol.parentKey === undefined ? [] : [symbol]), ...this.childrenOf(symbol)];
    return [
      ...sites.flatMap((site) => (site.is('restates') ? [] : stepOf(site, 'other', Cost.Runs))),
      ...nested.map((one) => nesting(one, 'other', Cost.Runs)),
    ];
  }

  /** A function, or a variable that leads to some, as a table of handlers or a stored query does. */
  private holdsCode(symbol: GraphSymbol): boolean {
    if (symbol.is('callable')) return true;
    if (!symbol.is('value') || symbol.is('member')) return false;
    const leadsOn = (site: Site) => site.relation !== 'calls' && (site.is('runs') || site.target.is('callable'));
    return this.graph.outgoing(symbol, this.graph.vocabulary.relationsThat('uses')).some(leadsOn);
  }

  private choicesAt(key: number): number {
    const { graph } = this;
    return cached(this.choices, key, () => graph.incoming({ key }, graph.vocabulary.relationsThat('replaces')).length);
  }

  private childrenOf({ file, key }: GraphSymbol): GraphSymbol[] {
    const byParent = () => groupBy(this.graph.symbolsIn(file.path), ({ parentKey }) => parentKey);
    return cached(this.childrenByFile, file.path, byParent).get(key) ?? [];
  }
}

/** One side of a search, which settles symbols cheapest first. */
class Side {
  readonly reached = new Map<number, { cost: number; hop?: Hop }>();
  /** The cost of the next symbols to settle. */
  cost = 0;
  private readonly waiting = new Map<number, number[]>();

  constructor(
    private readonly graph: Graph,
    private readonly steps: Steps,
    starts: readonly GraphSymbol[],
    private readonly isForward: boolean,
  ) {
    for (const { key } of starts) this.reach(key, 0);
  }

  get size(): number {
    return this.waiting.get(this.cost)?.length ?? 0;
  }

  /** Settles the cheapest symbols, and gives those that it came nearer to. */
  widen(): number[] {
    const { cost, graph } = this;
    const due = (this.waiting.get(cost) ?? []).filter((key) => this.reached.get(key)?.cost === cost);
    const nearer: number[] = [];
    // Keys differ from one index to the next, so ids break ties.
    for (const { key } of due.flatMap((one) => graph.symbol(one) ?? []).sort((a, b) => compareText(a.id, b.id))) {
      for (const step of this.steps.from(key, this.isForward).sort((a, b) => a.hop.line - b.hop.line)) {
        const next = across(step.hop, key);
        if ((this.reached.get(next)?.cost ?? Infinity) <= cost + step.cost) continue;
        this.reach(next, cost + step.cost, step.hop);
        nearer.push(next);
      }
    }
    this.waiting.delete(cost);
    this.cost = Math.min(...this.waiting.keys());
    return nearer;
  }

  hopsBackFrom(end: number): Hop[] {
    const hops: Hop[] = [];
    for (let key = end, hop = this.reached.get(key)?.hop; hop; hop = this.reached.get(key)?.hop) {
      hops.push(hop);
      key = across(hop, key);
    }
    return hops;
  }

  private reach(key: number, cost: number, hop?: Hop): void {
    this.reached.set(key, { cost, hop });
    append(this.waiting, cost, key);
  }
}

/** A file or a type stands for its members too, unless the other end of the path is among them. */
export function standsFor(graph: Graph, symbol: GraphSymbol, without: GraphSymbol): readonly GraphSymbol[] {
  const inside = symbol.isFile ? graph.symbolsIn(symbol.path) : [symbol, ...graph.children(symbol)];
  return inside.some(({ key }) => key === without.key) ? [symbol] : inside;
}

const anyTest = (symbols: readonly GraphSymbol[]): boolean => symbols.some(({ file }) => file.isTest);

/** Searches from both ends, always widening the smaller side. It enters tests only if an end lies in one. */
export function findPath(
  graph: Graph,
  starts: readonly GraphSymbol[],
  ends: readonly GraphSymbol[],
  options: PathOptions = {},
): PathSearch {
  const steps = new Steps(graph, options, options.isLoose || anyTest(starts) || anyTest(ends));
  const [forward, backward] = [new Side(graph, steps, starts, true), new Side(graph, steps, ends, false)];
  const costThrough = (key: number | undefined) =>
    (forward.reached.get(key ?? -1)?.cost ?? Infinity) + (backward.reached.get(key ?? -1)?.cost ?? Infinity);
  const isCut = () => forward.reached.size + backward.reached.size > MAX_SEARCHED;
  let meeting = starts.find(({ key }) => backward.reached.has(key))?.key;
  while (forward.cost + backward.cost < costThrough(meeting) && !isCut()) {
    const side = forward.size <= backward.size ? forward : backward;
    for (const key of side.widen()) if (costThrough(key) < costThrough(meeting)) meeting = key;
  }
  if (meeting === undefined) return { isCut: isCut() };
  return { hops: [...forward.hopsBackFrom(meeting).reverse(), ...backward.hopsBackFrom(meeting)], isCut: isCut() };
}

export interface Surroundings {
  /** Nearest first, the starts included. */
  readonly symbols: readonly GraphSymbol[];
  /** Those of them at which the graph goes no further. */
  readonly ends: readonly GraphSymbol[];
  /** There are more than were asked for. */
  readonly goesOn: boolean;
}

/** What some symbols may run, or what may run them, by the steps that a path takes. */
export function surroundingsOf(
  graph: Graph,
  starts: readonly GraphSymbol[],
  direction: 'after' | 'before',
  limit: number,
): Surroundings {
  const steps = new Steps(graph, {}, anyTest(starts));
  const side = new Side(graph, steps, starts, direction === 'after');
  while (side.size > 0 && side.reached.size <= limit) side.widen();
  const nearest = [...side.reached].sort(([, a], [, b]) => a.cost - b.cost).slice(0, limit);
  const symbols = nearest.flatMap(([key]) => graph.symbol(key) ?? []);
  const ends = symbols.filter(({ key }) => steps.from(key, direction === 'after').length === 0);
  return { symbols, ends, goesOn: side.reached.size > limit };
}
