/**
 * The graph in the form that the viewer draws from. This folder imports nothing outside itself: it runs in the server
 * for `view`, and in the browser for an exported page, so both answer alike.
 */
import type { KindTrait, RelationTrait } from 'spangraph/plugin';

export const CONFIDENCES = ['EXTRACTED', 'INFERRED', 'AMBIGUOUS'] as const;
export const CO_CHANGES = 'co_changes';
export const CONTAINS = 'contains';
export const NONE = -1;

/** Values and prose rank high by being many or often read, but say little of a design. */
const MINOR_WEIGHT = 0.2;

type Column = ArrayLike<number>;

/** A node is a position in each column. */
export interface NodeColumns {
  readonly ids: readonly string[];
  /** The qualified name, or the path of a file. */
  readonly labels: readonly string[];
  /** Positions in `kindNames`. */
  readonly kinds: Column;
  /** The node of the file that each stands in, or `NONE`. A file stands in itself. */
  readonly files: Column;
  readonly parents: Column;
  readonly lines: Column;
  readonly isTest: Column;
  /** It stands in a document, in data or in generated code. */
  readonly isAttached: Column;
}

/** One entry for all the sites that join two nodes by one relation, with one confidence. */
export interface EdgeColumns {
  readonly sources: Column;
  readonly targets: Column;
  /** Positions in `relationNames`. */
  readonly relations: Column;
  /** Positions in `CONFIDENCES`. */
  readonly confidences: Column;
  /** How many sites, or shared commits. */
  readonly weights: Column;
}

export interface Subsystem {
  readonly name: string;
  /** These two outlast edits, unlike its number. */
  readonly identity: string;
  readonly seat: number;
}

export interface AtlasData {
  readonly version: string;
  readonly title: string;
  readonly kindNames: readonly string[];
  readonly relationNames: readonly string[];
  readonly kindTraits: Readonly<Record<string, readonly KindTrait[]>>;
  readonly relationTraits: Readonly<Record<string, readonly RelationTrait[]>>;
  /** The communities, by number. */
  readonly subsystems: readonly Subsystem[];
  readonly nodes: NodeColumns;
  readonly edges: EdgeColumns;
  /** By node: its community or `NONE`, and its PageRank. */
  readonly communities: Column;
  readonly ranks: Column;
}

/** A question that cannot be answered as asked. The message says why, in one line. */
export class BadQuestion extends Error {}

function hasAny<Trait>(traits: readonly Trait[] | undefined, wanted: readonly Trait[]): boolean {
  return traits?.some((trait) => wanted.includes(trait)) ?? false;
}

export function at(column: Column, position: number): number {
  return column[position] as number;
}

/** The positions of a column, grouped by the value there. */
class Buckets {
  private readonly starts: Int32Array;
  private readonly positions: Int32Array;

  constructor(values: Column) {
    let largest = 0;
    for (let position = 0; position < values.length; position++) largest = Math.max(largest, at(values, position));
    // A counting sort, with `NONE` in bucket 0. The counts are shifted so that filling leaves each bucket's start.
    const starts = new Int32Array(largest + 4);
    for (let position = 0; position < values.length; position++) (starts[at(values, position) + 3] as number)++;
    for (let bucket = 1; bucket < starts.length; bucket++) (starts[bucket] as number) += at(starts, bucket - 1);
    this.positions = new Int32Array(values.length);
    for (let position = 0; position < values.length; position++) {
      this.positions[(starts[at(values, position) + 2] as number)++] = position;
    }
    this.starts = starts;
  }

  count(value: number): number {
    return Math.max(0, (this.starts[value + 2] ?? 0) - (this.starts[value + 1] ?? 0));
  }

  of(value: number): Int32Array {
    return this.positions.subarray(this.starts[value + 1] ?? 0, this.starts[value + 2] ?? 0);
  }
}

export class Atlas {
  readonly size: number;
  readonly nodes: NodeColumns;
  readonly edges: EdgeColumns;
  readonly inCommunity: Buckets;
  readonly inFile: Buckets;
  readonly children: Buckets;
  /** Edges, by the node at that end. */
  readonly outgoing: Buckets;
  readonly incoming: Buckets;
  private readonly importances: Float32Array;
  private positionsById: Map<string, number> | undefined;

  constructor(readonly data: AtlasData) {
    this.nodes = data.nodes;
    this.edges = data.edges;
    this.size = data.nodes.ids.length;
    this.inCommunity = new Buckets(data.communities);
    this.inFile = new Buckets(data.nodes.files);
    this.children = new Buckets(data.nodes.parents);
    this.outgoing = new Buckets(data.edges.sources);
    this.incoming = new Buckets(data.edges.targets);
    const weights = data.kindNames.map((kind) =>
      hasAny(data.kindTraits[kind], ['value', 'prose']) ? MINOR_WEIGHT : 1,
    );
    // Rank alone favours what is used, and would leave out the code that drives it.
    this.importances = new Float32Array(this.size).map(
      (_, node) =>
        (at(data.ranks, node) + Math.sqrt(this.outgoing.count(node)) / 2) * at(weights, at(data.nodes.kinds, node)),
    );
  }

  /** Always above 0. */
  importanceOf(node: number): number {
    return at(this.importances, node) || Number.EPSILON;
  }

  nodeOf(id: string): number | undefined {
    this.positionsById ??= new Map(this.nodes.ids.map((known, node) => [known, node]));
    return this.positionsById.get(id);
  }

  find(id: string): number {
    const node = this.nodeOf(id);
    if (node === undefined) throw new BadQuestion(`${id.slice(0, 200)} is not in the graph; search for it by name`);
    return node;
  }

  isFile(node: number): boolean {
    return this.nodes.files[node] === node;
  }

  kindOf(node: number): string {
    return this.data.kindNames[at(this.nodes.kinds, node)] as string;
  }

  kindIs(node: number, traits: readonly KindTrait[]): boolean {
    return hasAny(this.data.kindTraits[this.kindOf(node)], traits);
  }

  /** '' for a node that stands in no file. */
  pathOf(node: number): string {
    return this.nodes.ids[at(this.nodes.files, node)] ?? '';
  }

  relationOf(edge: number): string {
    return this.data.relationNames[at(this.edges.relations, edge)] as string;
  }

  /** Whether the relation of an edge has any of these traits. */
  edgeIs(edge: number, traits: readonly RelationTrait[]): boolean {
    return hasAny(this.data.relationTraits[this.relationOf(edge)], traits);
  }

  /** A node and everything nested in it. */
  withMembers(node: number): number[] {
    if (this.isFile(node)) return [...this.inFile.of(node)];
    const found = [node];
    for (const member of found) for (const child of this.children.of(member)) found.push(child);
    // A field that a method happens to assign first belongs to the type, and its users do not use that method.
    return this.kindIs(node, ['callable', 'member']) ? found.filter((one) => this.kindOf(one) !== 'field') : found;
  }

  /** Visits each edge at a node, with the node at its other end. */
  around(node: number, visit: (other: number, edge: number, isOutgoing: boolean) => void): void {
    for (const edge of this.outgoing.of(node)) visit(at(this.edges.targets, edge), edge, true);
    for (const edge of this.incoming.of(node)) visit(at(this.edges.sources, edge), edge, false);
  }
}
