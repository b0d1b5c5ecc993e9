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
    const distinct: number[] = [];
    const weights: number[] = [];
    for (const code of Float64Array.from(this.codes).sort()) {
      if (code === distinct.at(-1)) (weights[weights.length - 1] as number)++;
      else weights[distinct.push(code) - 1] = 1;
    }
    const pair = (code: number) => Math.floor(code / SiteCodes.VARIANTS);
    return {
      sources: Int32Array.from(distinct, (code) => pair(code) / this.nodeCount),
      targets: Int32Array.from(distinct, (code) => pair(code) % this.nodeCount),
      relations: Uint8Array.from(distinct, (code) => (code % SiteCodes.VARIANTS) / CONFIDENCES.length),
      confidences: Uint8Array.from(distinct, (code) => (code % SiteCodes.VARIANTS) % CONFIDENCES.length),
      weights: Int32Array.from(weights),
    };
  }
}

function edgesOf(graph: Graph, symbols: readonly GraphSymbol[], nodeOf: (key: number | undefined) => number) {
  const relationNames: string[] = [];
  const sites = new SiteCodes(symbols.length);
  const topology = graph.topology();
  const nodes = Int32Array.from(topology.keys, nodeOf);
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
    for (const target of candidates) sites.add(nodeOf(sourceKey), target, intern(relationNames, 'calls'), 'AMBIGUOUS');
  }
  return { relationNames, edges: sites.toEdges() };
}

export function columnsOf(graph: Graph): Columns {
  const symbols = [...graph.allSymbols()];
  const nodesByKey = new Map(symbols.map(({ key }, node) => [key, node]));
  const nodeOf = (key: number | undefined) => nodesByKey.get(key as number) ?? NONE;
  const files = new Map(symbols.filter(({ isFile }) => isFile).map(({ path, key }) => [path, nodeOf(key)]));
  const kindNames: string[] = [];
  // The node of a link pass belongs to the pass, and stands in a file.
  const homeOf = ({ file, path }: GraphSymbol) => (file.path === path ? file : (graph.file(path) ?? file));
  const hasCode = graph.files().some((file) => !isAttached(file) && !file.isTest);
  return {
    revision: graph.meta.revision,
    keys: Float64Array.from(symbols, ({ key }) => key),
    kindNames,
    nodes: {
      ids: symbols.map(({ id }) => id),
      labels: symbols.map(({ qualifiedName }) => qualifiedName),
      kinds: Uint16Array.from(symbols, ({ kind }) => intern(kindNames, kind)),
      files: Int32Array.from(symbols, ({ path }) => files.get(path) ?? NONE),
      parents: Int32Array.from(symbols, ({ parentKey }) => nodeOf(parentKey)),
      lines: Int32Array.from(symbols, ({ line }) => line),
      isAttached: Uint8Array.from(symbols, (symbol) => Number(hasCode && isAttached(homeOf(symbol)))),
      isTest: Uint8Array.from(symbols, (symbol) => Number(symbol.isTest || homeOf(symbol).isTest)),
    },
    ...edgesOf(graph, symbols, nodeOf),
  };
}
