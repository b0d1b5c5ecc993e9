/** The graph's edges, each once however many sites it has, with what is needed to judge their ends. */
import {
  bucketsOf,
  canonicalOrder,
  type Graph,
  type IndexedFile,
  isShapeEdge,
  SymbolFlag,
  type Topology,
} from 'spangraph/tool';

/** Code that uses the product and is no part of it. */
const PERIPHERAL =
  /(^|\/)(_?examples?|samples?|demos?|bench(es|marks?|suite)?|perf[\w-]*|ci|docs?|docs_src|scripts|tools|testdata|fixtures|fuzz|vendor|third_party)\//;

export function isPeripheral(path: string): boolean {
  // Below a source root, such names are packages: `src/main/java/com/example/`.
  return PERIPHERAL.test(path.replace(/(^|\/)(src|lib)\/.*/, '$1'));
}

export class EdgeTable {
  readonly topology: Topology;
  /** Positions in the topology. The edges of one source are together. */
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  readonly relations: Uint8Array;
  /** 1 if none of its sites is certain. */
  readonly isInferred: Uint8Array;
  /** Each node's place by path and slot, which breaks ties the same way in every index. */
  readonly order: Int32Array;
  private readonly files: (IndexedFile | undefined)[];

  constructor(graph: Graph) {
    const topology = graph.topology();
    const siteCount = topology.sources.length;
    const [sources, targets] = [new Int32Array(siteCount), new Int32Array(siteCount)];
    const [relations, isInferred] = [new Uint8Array(siteCount), new Uint8Array(siteCount)];
    // The edges into each target form a chain, newest first, so those of the present source are at its head.
    const newest = new Int32Array(topology.size).fill(-1);
    const older = new Int32Array(siteCount);
    let count = 0;
    for (const site of bucketsOf(topology.sources, topology.size).items) {
      const source = topology.sources[site] as number;
      const target = topology.targets[site] as number;
      if (target < 0) continue;
      let edge = newest[target] as number;
      while (sources[edge] === source && relations[edge] !== topology.relations[site]) edge = older[edge] as number;
      if (sources[edge] !== source) {
        edge = count++;
        sources[edge] = source;
        targets[edge] = target;
        relations[edge] = topology.relations[site] as number;
        isInferred[edge] = 1;
        older[edge] = newest[target] as number;
        newest[target] = edge;
      }
      (isInferred[edge] as number) &= topology.isInferred[site] as number;
    }
    this.topology = topology;
    this.sources = sources.subarray(0, count);
    this.targets = targets.subarray(0, count);
    this.relations = relations.subarray(0, count);
    this.isInferred = isInferred.subarray(0, count);
    this.order = new Int32Array(topology.size);
    canonicalOrder(graph, topology).forEach((node, place) => {
      this.order[node] = place;
    });
    this.files = Array.from(topology.keys, (key, node) => {
      const owner = graph.fileById(topology.ownerOf(node));
      return owner?.category ? owner : graph.file(graph.symbol(key)?.path ?? '');
    });
  }

  get count(): number {
    return this.sources.length;
  }

  keyOf(node: number): number {
    return this.topology.keys[node] as number;
  }

  relationOf(edge: number): string {
    return this.topology.relationNames[this.relations[edge] as number] as string;
  }

  /** Whether its source needs its target. An edge that only restates another, as `tests` does, is none. */
  isDependency(edge: number): boolean {
    const relation = this.relationOf(edge);
    return !this.topology.vocabulary.relationIs(relation, 'restates') && !isShapeEdge(relation, this.isInferred[edge]);
  }

  /** The file that a node stands in. A node of a link pass may have none. */
  fileOf(node: number): IndexedFile | undefined {
    return this.files[node];
  }

  isFile(node: number): boolean {
    return this.topology.parents[node] === -1 && this.files[node]?.id === this.topology.ownerOf(node);
  }

  has(node: number, flag: number): boolean {
    return ((this.topology.flags[node] as number) & flag) !== 0;
  }

  isTest(node: number): boolean {
    return this.has(node, SymbolFlag.Test) || this.files[node]?.isTest === true;
  }

  /** The nodes with a positive score, best first. */
  best(limit: number, scoreOf: (node: number) => number): number[] {
    const scores = Float64Array.from(this.order, (_, node) => scoreOf(node));
    const least = scores.toSorted().at(-limit) ?? 0;
    return [...scores.keys()]
      .filter((node) => (scores[node] as number) > 0 && (scores[node] as number) >= least)
      .sort((a, b) => (scores[b] as number) - (scores[a] as number) || this.compare(a, b))
      .slice(0, limit);
  }

  compare(a: number, b: number): number {
    return (this.order[a] as number) - (this.order[b] as number);
  }
}
