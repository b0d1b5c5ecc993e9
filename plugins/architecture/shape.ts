/** What stands out in a graph: its hubs, entry points and public API, and the links between its communities. */

import { cached, groupBy } from 'spangraph/plugin';
import {
  type CommunityLink,
  communityService,
  type DerivationContext,
  type Graph,
  type IndexedFile,
  SymbolFlag,
} from 'spangraph/tool';
import { EdgeTable, isPeripheral } from './edges.js';
import { findSurprises, type Surprise } from './surprise-scores.js';

const MAX_LISTED = 500;
const MAIN_FILE = /(^|\/)_*(main|cli|app|program|server)_*\.\w+$/i;
const BUILD_SCRIPT = /(^|\/)(build|setup|make|mk\w+|gen\w*|\w+_gen)\.\w+$/;
const LIBRARY_ROOT =
  /^((packages\/[^/]+\/)?(src\/|source\/|lib\/)?index\.\w+|(src\/)?\w+\/__init__\.py)$|(^|\/)lib\.rs$/;
const PRIVATE_PATH = /(^|\/)(internal|private|detail|impl)\//;

/** Whether a node is code of the product itself: no test, example or document. */
type IsOwnCode = (node: number) => boolean;

export interface Hub {
  readonly key: number;
  /** Distinct nodes outside tests that use it, and that it uses. */
  readonly users: number;
  readonly uses: number;
}

export interface Shape {
  readonly revision: number;
  readonly kinds: [string, number][];
  /** Counts of edges, `contains` among them. */
  readonly relations: [string, number][];
  readonly confidences: { readonly EXTRACTED: number; readonly INFERRED: number };
  readonly hubs: Hub[];
  /** Keys of the most used symbols of the product's own code. */
  readonly mostUsed: number[];
  readonly entryPoints: number[];
  readonly publicApi: number[];
  /** Routes, pages, jobs, tables and their like, the most used first. */
  readonly landmarks: number[];
  readonly surprises: Surprise[];
  readonly surpriseCount: number;
  /** Edges of code outside tests from one community to another, most first. */
  readonly links: CommunityLink[];
}

function countEdges(table: EdgeTable): Pick<Shape, 'relations' | 'confidences'> {
  const contained = table.topology.parents.reduce((sum, parent) => sum + Number(parent >= 0), 0);
  const counts = new Map([['contains', contained]]);
  for (let edge = 0; edge < table.count; edge++)
    counts.set(table.relationOf(edge), (counts.get(table.relationOf(edge)) ?? 0) + 1);
  const inferred = table.isInferred.reduce((sum, flag) => sum + flag, 0);
  return {
    relations: [...counts].sort().sort((a, b) => b[1] - a[1]),
    confidences: { EXTRACTED: contained + table.count - inferred, INFERRED: inferred },
  };
}

/** How many distinct nodes outside tests and documents use each node, and are used by it. */
function countNeighbours(table: EdgeTable): { users: Int32Array; uses: Int32Array } {
  const { size } = table.topology;
  const [users, uses] = [new Int32Array(size), new Int32Array(size)];
  const lastUser = new Int32Array(size).fill(-1);
  for (let edge = 0; edge < table.count; edge++) {
    const source = table.sources[edge] as number;
    const target = table.targets[edge] as number;
    if (source === target || lastUser[target] === source || !table.isDependency(edge)) continue;
    if (table.isTest(source) || table.fileOf(source)?.category === 'document') continue;
    lastUser[target] = source;
    (users[target] as number)++;
    (uses[source] as number)++;
  }
  return { users, uses };
}

/** What tests, examples and documents use is the best sign of what the product offers. A type counts its members' use. */
function findPublicApi(graph: Graph, table: EdgeTable, isOwnCode: IsOwnCode, users: Int32Array): number[] {
  const { size, parents } = table.topology;
  const kinds = new Map<number, string>();
  const isOutermost = (node: number): boolean => {
    const parent = parents[node] as number;
    if (parent < 0 || table.isFile(parent)) return true;
    return graph.vocabulary.kindIs(
      cached(kinds, parent, () => graph.symbol(table.keyOf(parent))?.kind ?? ''),
      'container',
    );
  };
  const clients = new Float64Array(size);
  const lastClient = new Int32Array(size).fill(-1);
  for (let edge = 0; edge < table.count; edge++) {
    const source = table.sources[edge] as number;
    if (isOwnCode(source) || !table.isDependency(edge)) continue;
    let whole = table.targets[edge] as number;
    while (!isOutermost(whole)) whole = parents[whole] as number;
    const file = table.topology.ownerOf(source);
    (clients[whole] as number) += lastClient[whole] === file ? 1 / 64 : 1;
    lastClient[whole] = file;
  }
  return table.best(MAX_LISTED, (node) => {
    if (!table.has(node, SymbolFlag.Exported) || !isOwnCode(node) || parents[node] === -1) return 0;
    if (!(clients[node] || table.isFile(parents[node] as number))) return 0;
    const isPrivate = PRIVATE_PATH.test(table.fileOf(node)?.path ?? '');
    return isPrivate ? 0 : (clients[node] as number) + 1 - 1 / (2 + (users[node] as number));
  });
}

/** Each program's `main`, then runnable files, then the files that a library is entered by. Shallow ones first. */
function findEntryPoints(graph: Graph, table: EdgeTable, isOwnCode: IsOwnCode): number[] {
  const mains = new Set(graph.symbolsNamed('main').map(({ key, kind }) => (/function|method/.test(kind) ? key : -1)));
  const weightOf = (node: number, path: string): number => {
    if (mains.has(table.keyOf(node))) return BUILD_SCRIPT.test(path) ? 0 : 3 + Number(MAIN_FILE.test(path));
    if (!table.isFile(node)) return 0;
    return table.has(node, SymbolFlag.Entry) ? 2 : Number(LIBRARY_ROOT.test(path));
  };
  const found = table.best(MAX_LISTED, (node) => {
    const path = table.fileOf(node)?.path ?? '';
    const weight = isOwnCode(node) ? weightOf(node, path) : 0;
    return weight && weight + 1 / (1 + path.split('/').length);
  });
  return [...groupBy(found, (node) => table.fileOf(node)).values()].map(([first]) => first as number);
}

/** A table that several migrations define counts once. */
function findLandmarks(graph: Graph, table: EdgeTable, users: Int32Array): number[] {
  const found = graph
    .symbolsOfKinds(graph.vocabulary.kindsThat('entry', 'storage'))
    .filter((symbol) => !symbol.is('member') && !isPeripheral(symbol.path))
    .filter(({ key }) => !table.isTest(table.topology.positionOf(key)));
  const distinct = new Map(found.map(({ kind, name, key }) => [`${kind} ${name}`, table.topology.positionOf(key)]));
  return [...distinct.values()].sort((a, b) => (users[b] as number) - (users[a] as number) || table.compare(a, b));
}

function linksBetween(table: EdgeTable, communityOf: Int32Array): CommunityLink[] {
  const links = new Map<number, { from: number; to: number; edges: number }>();
  for (let edge = 0; edge < table.count; edge++) {
    const source = table.sources[edge] as number;
    const from = communityOf[source] as number;
    const to = communityOf[table.targets[edge] as number] as number;
    if (from === to || from < 0 || to < 0 || table.isTest(source) || !table.isDependency(edge)) continue;
    cached(links, from * communityOf.length + to, () => ({ from, to, edges: 0 })).edges++;
  }
  return [...links.values()].sort((a, b) => b.edges - a.edges || a.from - b.from || a.to - b.to);
}

export async function computeShape({ graph, useIfPresent }: DerivationContext<Shape>): Promise<Shape> {
  const communities = await (await useIfPresent(communityService))?.find();
  const table = new EdgeTable(graph);
  const ids = Int32Array.from(table.topology.keys, (key) => communities?.of(key) ?? -1);
  const ownFiles = new Set(
    graph
      .files()
      .filter(({ category, path, isGenerated }) => category === 'code' && !isGenerated && !isPeripheral(path)),
  );
  const isOwnCode = (node: number) => !table.isTest(node) && ownFiles.has(table.fileOf(node) as IndexedFile);
  const isOwnSymbol = (node: number) => isOwnCode(node) && !table.isFile(node);
  const { users, uses } = countNeighbours(table);
  const keysOf = (nodes: number[]) => nodes.map((node) => table.keyOf(node));

  const hubs = table.best(MAX_LISTED, (node) =>
    table.isTest(node) || table.isFile(node) ? 0 : (users[node] as number) + (uses[node] as number),
  );
  const links = linksBetween(table, ids);
  const surprises = findSurprises(table, { communityOf: ids, links, users });
  return {
    revision: graph.meta.revision,
    kinds: graph.kindCounts(),
    ...countEdges(table),
    hubs: hubs.map((node) => ({ key: table.keyOf(node), users: users[node] as number, uses: uses[node] as number })),
    mostUsed: keysOf(table.best(MAX_LISTED, (node) => (isOwnSymbol(node) ? (users[node] as number) : 0))),
    entryPoints: keysOf(findEntryPoints(graph, table, isOwnCode)),
    publicApi: keysOf(findPublicApi(graph, table, isOwnCode, users)),
    landmarks: keysOf(findLandmarks(graph, table, users)),
    surprises: surprises.slice(0, MAX_LISTED),
    surpriseCount: surprises.length,
    links,
  };
}
