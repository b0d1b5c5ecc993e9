/** Reads the whole graph into columns. It is a derivation, so a server does this off its serving thread. */
import { append, hashText } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, isAttached } from 'spangraph/tool';
import { at, CONFIDENCES, type EdgeColumns, NONE, type NodeColumns } from './model/atlas.js';

/** A possible call of a name that more symbols than this share says too little to be drawn. */
const MAX_CANDIDATES = 3;

export interface Columns {
  readonly revision: number;
  /** Each node's `GraphSymbol.key`. */
  readonly keys: Float64Array;
  readonly kindNames: readonly string[];
  readonly relationNames: readonly string[];
  readonly nodes: NodeColumns;
  readonly edges: EdgeColumns;
}

/** The position of a name in a list, which gains it if need be. */
function intern(names: string[], name: string): number {
  const position = names.indexOf(name);
  return position >= 0 ? position : names.push(name) - 1;
}

/** Packs a site into one number that sorts by source, then target, so that the sites of an edge come together. */
class SiteCodes {
  readonly codes: number[] = [];
  private static readonly VARIANTS = 256;

  constructor(private readonly nodeCount: number) {}

  add(source: number, target: number, relation: number, confidence: (typeof CONFIDENCES)[number]): void {
    if (source === NONE || target === NONE || source === target) return;
    const variant = relation * CONFIDENCES.length + CONFIDENCES.indexOf(confidence);
    this.codes.push((source * this.nodeCount + target) * SiteCodes.VARIANTS + variant);
  }

  toEdges(): EdgeColumns {
    const codes = new Float64Array(this.codes).sort();
    const [sources, targets] = [new Int32Array(codes.length), new Int32Array(codes.length)];
    const [relations, confidences] = [new Uint8Array(codes.length), new Uint8Array(codes.length)];
    const weights = new Int32Array(codes.length);
    let count = 0;
    for (let site = 0; site < codes.length; site++) {
      const code = at(codes, site);
      if (code !== codes[site - 1]) {
        const pair = Math.floor(code / SiteCodes.VARIANTS);
        const source = Math.floor(pair / this.nodeCount);
        const variant = code - pair * SiteCodes.VARIANTS;
        sources[count] = source;
        targets[count] = pair - source * this.nodeCount;
        relations[count] = variant / CONFIDENCES.length;
        confidences[count++] = variant % CONFIDENCES.length;
      }
      (weights[count - 1] as number)++;
    }
    return {
      sources: sources.slice(0, count),
      targets: targets.slice(0, count),
      relations: relations.slice(0, count),
      confidences: confidences.slice(0, count),
      weights: weights.slice(0, count),
    };
  }
}

/** `nodes` has the node at each position of the topology. */
function edgesOf(graph: Graph, symbols: readonly GraphSymbol[], nodes: Int32Array) {
  const relationNames: string[] = [];
  const sites = new SiteCodes(symbols.length);
  const topology = graph.topology();
  const sitesByRelation = new Set(topology.relations);
  const relations = topology.relationNames.map((name, code) =>
    sitesByRelation.has(code) && !graph.vocabulary.relationIs(name, 'restates') ? intern(relationNames, name) : NONE,
  );
  topology.sources.forEach((source, site) => {
    const relation = relations[at(topology.relations, site)] ?? NONE;
    const confidence = topology.isInferred[site] ? 'INFERRED' : 'EXTRACTED';
    if (relation !== NONE)
      sites.add(nodes[source] ?? NONE, nodes[at(topology.targets, site)] ?? NONE, relation, confidence);
  });

  const byName = new Map<number, number[]>();
  const callable = new Set(graph.vocabulary.kindsThat('callable'));
  for (const [node, { kind, name }] of symbols.entries()) {
    if (callable.has(kind)) append(byName, hashText(name), node);
  }
  for (const { nameHash, sourceKey } of graph.allPossibleSites()) {
    const candidates = byName.get(nameHash) ?? [];
    if (candidates.length > MAX_CANDIDATES) continue;
    const source = nodes[topology.positionOf(sourceKey)] ?? NONE;
    for (const target of candidates) sites.add(source, target, intern(relationNames, 'calls'), 'AMBIGUOUS');
  }
  return { relationNames, edges: sites.toEdges() };
}

export function columnsOf(graph: Graph): Columns {
  const symbols = [...graph.allSymbols()];
  const topology = graph.topology();
  const positions = symbols.map(({ key }) => topology.positionOf(key));
  const nodes = new Int32Array(topology.size).fill(NONE);
  const files = new Map<string, number>();
  symbols.forEach(({ isFile, path }, node) => {
    nodes[at(positions, node)] = node;
    if (isFile) files.set(path, node);
  });
  const kindNames: string[] = [];
  // The node of a link pass belongs to the pass, and stands in a file.
  const homeOf = ({ file, path }: GraphSymbol) => (file.path === path ? file : (graph.file(path) ?? file));
  const hasCode = graph.files().some((file) => !isAttached(file) && !file.isTest);
  return {
    revision: graph.meta.revision,
    keys: new Float64Array(symbols.map(({ key }) => key)),
    kindNames,
    nodes: {
      ids: symbols.map(({ id }) => id),
      labels: symbols.map(({ qualifiedName }) => qualifiedName),
      kinds: new Uint16Array(symbols.map(({ kind }) => intern(kindNames, kind))),
      files: new Int32Array(symbols.map(({ path }) => files.get(path) ?? NONE)),
      parents: new Int32Array(positions.map((position) => nodes[at(topology.parents, position)] ?? NONE)),
      lines: new Int32Array(symbols.map(({ line }) => line)),
      isAttached: new Uint8Array(symbols.map((symbol) => Number(hasCode && isAttached(homeOf(symbol))))),
      isTest: new Uint8Array(symbols.map((symbol) => Number(symbol.isTest || homeOf(symbol).isTest))),
    },
    ...edgesOf(graph, symbols, nodes),
  };
}
