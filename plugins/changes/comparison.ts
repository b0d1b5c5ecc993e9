/** Two graphs side by side: which symbols changed, and what each symbol of one is in the other. */

import { cached, compareText, groupBy } from 'spangraph/plugin';
import type { Graph, GraphSymbol, IndexedFile } from 'spangraph/tool';
import { changedFiles, type FileChange, pairUnique, type SameContent, type Status } from './files.js';

export interface SymbolChange {
  readonly status: Status | 'moved';
  /** Its last version. */
  readonly symbol: GraphSymbol;
  readonly before?: GraphSymbol;
  readonly after?: GraphSymbol;
}

const withoutSpace = (text: string) => text.replace(/\s+/g, '');

export function changesSignature({ before, after }: SymbolChange): boolean {
  // The signature of a variable may hold its value.
  if (!before || !after || !(after.is('callable') || after.is('type'))) return false;
  return withoutSpace(before.signature) !== withoutSpace(after.signature);
}

export class Comparison {
  readonly files: readonly FileChange[];
  /** By path and line. */
  readonly symbols: readonly SymbolChange[];
  private readonly forward = new Map<number, GraphSymbol | undefined>();
  private readonly backward = new Map<number, GraphSymbol | undefined>();
  private readonly changesByBaseKey: ReadonlyMap<number | undefined, SymbolChange>;
  private readonly newPaths = new Map<string, string>();

  constructor(
    readonly base: Graph,
    readonly head: Graph,
    isSame: SameContent,
  ) {
    this.files = changedFiles(base, head, isSame);
    for (const { before, after } of this.files) if (before && after) this.newPaths.set(before.path, after.path);
    const edited = this.files.filter(({ isCosmetic }) => !isCosmetic);
    const symbolsOf = (graph: Graph, other: Graph, files: (IndexedFile | undefined)[]) => [
      ...files.flatMap((file) => (file ? graph.symbolsIn(file.path).filter((one) => one.file.id === file.id) : [])),
      // A route can change with no edit to its own file, when a prefix does.
      ...[...graph.passSymbols().values()].filter(({ id, kind }) => kind === 'route' && !other.passSymbols().has(id)),
    ];
    const removed = new Set(
      symbolsOf(
        base,
        head,
        edited.map(({ before }) => before),
      ),
    );
    const added = new Set(
      symbolsOf(
        head,
        base,
        edited.map(({ after }) => after),
      ),
    );
    for (const { key } of removed) this.forward.set(key, undefined);
    for (const { key } of added) this.backward.set(key, undefined);
    const changes: SymbolChange[] = [
      ...this.pair(removed, added).flatMap(([before, after]) => this.changeOf(before, after)),
      ...[...removed].map((before) => ({ status: 'removed' as const, symbol: before, before })),
      ...[...added].map((after) => ({ status: 'added' as const, symbol: after, after })),
    ];
    this.changesByBaseKey = new Map(changes.map((change) => [change.before?.key, change]));
    this.symbols = changes
      .filter(({ symbol }) => !symbol.isFile)
      .sort(({ symbol: a }, { symbol: b }) => compareText(a.path, b.path) || a.line - b.line);
  }

  /** What a symbol of the base has become. */
  after(symbol: GraphSymbol): GraphSymbol | undefined {
    return this.forward.has(symbol.key) ? this.forward.get(symbol.key) : this.head.symbolById(symbol.id);
  }

  /** What a symbol of the head was. */
  before(symbol: GraphSymbol): GraphSymbol | undefined {
    return this.backward.has(symbol.key) ? this.backward.get(symbol.key) : this.base.symbolById(symbol.id);
  }

  /** What happened to a symbol or a file of the base, if anything. */
  changeTo(symbol: GraphSymbol): SymbolChange | undefined {
    return this.changesByBaseKey.get(symbol.key);
  }

  /** The changes without those that an added or removed parent implies. */
  outermost(): SymbolChange[] {
    return this.symbols.filter(({ status, symbol }) => {
      if (status !== 'added' && status !== 'removed') return true;
      const parent = (status === 'added' ? this.head : this.base).parent(symbol);
      return !parent || parent.isFile || !!(status === 'added' ? this.before(parent) : this.after(parent));
    });
  }

  private changeOf(before: GraphSymbol, after: GraphSymbol): SymbolChange[] {
    const change = { symbol: after, before, after };
    if (before.isFile) return before.path === after.path ? [] : [{ ...change, status: 'renamed' }];
    if (before.name !== after.name) return [{ ...change, status: 'renamed' }];
    if (this.newPaths.get(before.path) !== after.path) return [{ ...change, status: 'moved' }];
    return before.structure === after.structure ? [] : [{ ...change, status: 'modified' }];
  }

  /** From the surest evidence to the weakest, and again while that finds more, since members follow their parents. */
  private pair(removed: Set<GraphSymbol>, added: Set<GraphSymbol>): [GraphSymbol, GraphSymbol][] {
    type Side = 'before' | 'after';
    const members = { before: groupBy(removed, (one) => one.parentKey), after: groupBy(added, (one) => one.parentKey) };
    const shapes = new Map<GraphSymbol, string>();
    const pathOf = ({ path }: GraphSymbol, side: Side) => (side === 'after' ? path : this.newPaths.get(path));
    const parentOf = ({ parentKey = -1 }: GraphSymbol, side: Side) =>
      side === 'after' ? parentKey : this.forward.get(parentKey)?.key;
    const shapeOf = (symbol: GraphSymbol, side: Side) =>
      cached(shapes, symbol, () => {
        const inner = members[side].get(symbol.key)?.filter(({ kind }) => kind !== 'constructor') ?? [];
        return `${symbol.structure} ${inner.map(({ name }) => name)}`;
      });
    const under = (symbol: GraphSymbol, side: Side, detail: string) =>
      parentOf(symbol, side) && !symbol.isFile ? `${parentOf(symbol, side)} ${symbol.kind} ${detail}` : undefined;
    const keys: ((symbol: GraphSymbol, side: Side) => string | undefined)[] = [
      (symbol, side) => pathOf(symbol, side) && `${pathOf(symbol, side)} ${symbol.isFile ? '' : symbol.qualifiedName}`,
      (symbol, side) => under(symbol, side, `${symbol.name} ${symbol.structure}`),
      (symbol, side) => under(symbol, side, symbol.kind === 'constructor' ? '' : symbol.name),
      (symbol) => (symbol.isFile ? undefined : `${symbol.kind} ${symbol.qualifiedName}`),
      (symbol, side) => (symbol.structure ? under(symbol, side, shapeOf(symbol, side)) : undefined),
    ];
    const pairs: [GraphSymbol, GraphSymbol][] = [];
    for (let step = 0; step < keys.length; ) {
      const found = pairUnique(removed, added, keys[step] as (typeof keys)[number]);
      for (const [before, after] of found) {
        this.forward.set(before.key, after);
        this.backward.set(after.key, before);
        pairs.push([before, after]);
      }
      step = found.length > 0 && step > 0 ? 1 : step + 1;
    }
    return pairs;
  }
}
