/** Scores cross-file edges by how little the layout of the repository would lead one to expect them. */
import { cached, compareText, folderOf } from 'spangraph/plugin';
import type { CommunityLink, IndexedFile } from 'spangraph/tool';
import { type EdgeTable, isPeripheral } from './edges.js';

const MIN_SCORE = 2;
const RARE_EDGES = 3;
const COMMON_USERS = 15;
/** An edge runs against the flow if this many times more run the other way. */
const FLOW_RATIO = 5;

export interface Surprise {
  readonly sourceKey: number;
  readonly targetKey: number;
  readonly relation: string;
  readonly score: number;
  readonly reasons: readonly string[];
}

interface Surroundings {
  /** By position in the topology; -1 for a node in no community. */
  readonly communityOf: Int32Array;
  readonly users: Int32Array;
  readonly links: readonly CommunityLink[];
}

/** Points, and the reason to show for them. Negative points have no reason. */
type Factor = readonly [points: number, reason?: string];

type Flows<End> = (from: End, to: End) => number;

const pairOf = (from: number, to: number): number => from * 2 ** 24 + to;
const topFolderOf = (path: string): string => (path.includes('/') ? path.slice(0, path.indexOf('/') + 1) : './');

/** Whether an edge is one of those that are scored. */
function isCandidate(table: EdgeTable, edge: number): boolean {
  const source = table.sources[edge] as number;
  const [from, to] = [table.fileOf(source), table.fileOf(table.targets[edge] as number)];
  if (!from || !to || from === to || from.isGenerated || table.isTest(source)) return false;
  return (
    table.isDependency(edge) && !table.topology.vocabulary.relationIs(table.relationOf(edge), 'imports', 'replaces')
  );
}

/** Counts the edges from one folder to another. */
function flowsBetweenFolders(table: EdgeTable, edges: readonly number[]): Flows<IndexedFile> {
  const [byPath, byFile] = [new Map<string, number>(), new Map<IndexedFile, number>()];
  const numberOf = (file: IndexedFile) =>
    cached(byFile, file, () => cached(byPath, folderOf(file.path), () => byPath.size));
  const counts = new Map<number, number>();
  const folderAt = (node: number | undefined) => numberOf(table.fileOf(node as number) as IndexedFile);
  for (const edge of edges) {
    const pair = pairOf(folderAt(table.sources[edge]), folderAt(table.targets[edge]));
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return (from, to) => counts.get(pairOf(numberOf(from), numberOf(to))) ?? 0;
}

function factorsOfFiles(from: IndexedFile, to: IndexedFile, edgesFrom: Flows<IndexedFile>): Factor[] {
  const factors: Factor[] = [];
  const back = edgesFrom(to, from);
  if (back >= edgesFrom(from, to) * FLOW_RATIO)
    factors.push([3, `against the flow: ${folderOf(to.path) || '.'}/ has ${back} edges into this folder`]);
  const [fromTop, toTop] = [topFolderOf(from.path), topFolderOf(to.path)];
  if (fromTop !== toTop) factors.push([2, `crosses directories, ${fromTop} to ${toTop}`]);
  else if (folderOf(from.path) !== folderOf(to.path)) factors.push([1, 'crosses directories']);
  if (from.category !== to.category) factors.push([2, `crosses file types, ${from.category} to ${to.category}`]);
  else if (from.category === 'code' && from.linkLanguage !== to.linkLanguage)
    factors.push([2, `crosses languages, ${from.language} to ${to.language}`]);
  // Documents and examples exist to refer to the code, so their edges are no surprise.
  if (from.category === 'document') factors.push([-6]);
  else if (isPeripheral(from.path)) factors.push([-4]);
  return factors;
}

function factorsOfCommunities(from: number, to: number, edgesFrom: Flows<number>): Factor[] {
  if (from === to || from < 0 || to < 0) return [];
  const [forth, back] = [edgesFrom(from, to), edgesFrom(to, from)];
  const between = `from community ${from} to ${to}`;
  if (back >= forth * FLOW_RATIO) return [[2.5, `runs ${between}, against ${back} edges the other way`]];
  if (forth > RARE_EDGES) return [[1, `crosses ${between}`]];
  return [[1.5 + 1 / forth, `${forth === 1 ? 'the only edge' : `one of ${forth} edges`} ${between}`]];
}

/** Best first, and only the best between any two files. */
export function findSurprises(table: EdgeTable, { communityOf, users, links }: Surroundings): Surprise[] {
  const candidates = [...table.sources.keys()].filter((edge) => isCandidate(table, edge));
  const folderFlows = flowsBetweenFolders(table, candidates);
  const flows = new Map(links.map(({ from, to, edges }) => [pairOf(from, to), edges]));
  const edgesFrom = (from: number, to: number) => flows.get(pairOf(from, to)) ?? 0;
  const [byFiles, byCommunities] = [new Map<number, Factor[]>(), new Map<number, Factor[]>()];

  type Scored = { edge: number; score: number; factors: Factor[] };
  const bestFirst = (a: Scored, b: Scored): number =>
    b.score - a.score ||
    table.compare(table.sources[a.edge] as number, table.sources[b.edge] as number) ||
    table.compare(table.targets[a.edge] as number, table.targets[b.edge] as number) ||
    compareText(table.relationOf(a.edge), table.relationOf(b.edge));
  const best = new Map<number, Scored>();
  for (const edge of candidates) {
    const [source, target] = [table.sources[edge] as number, table.targets[edge] as number];
    const [from, to] = [table.fileOf(source) as IndexedFile, table.fileOf(target) as IndexedFile];
    const [home, away] = [communityOf[source] as number, communityOf[target] as number];
    const files = pairOf(from.id, to.id);
    const factors = [
      ...cached(byCommunities, pairOf(home, away), () => factorsOfCommunities(home, away, edgesFrom)),
      ...cached(byFiles, files, () => factorsOfFiles(from, to, folderFlows)),
    ];
    if (table.isInferred[edge]) factors.push([1, 'inferred']);
    if (to.isTest) factors.push([2, 'source depends on test code']);
    if ((users[target] as number) > COMMON_USERS) factors.push([-3]);
    const scored = { edge, score: factors.reduce((sum, [points]) => sum + points, 0), factors };
    const rival = best.get(files);
    if (scored.score >= MIN_SCORE && (!rival || bestFirst(scored, rival) < 0)) best.set(files, scored);
  }
  return [...best.values()].sort(bestFirst).map(({ edge, score, factors }) => ({
    sourceKey: table.keyOf(table.sources[edge] as number),
    targetKey: table.keyOf(table.targets[edge] as number),
    relation: table.relationOf(edge),
    score: Number(score.toFixed(1)),
    reasons: factors.sort(([a], [b]) => b - a).flatMap(([, reason]) => reason ?? []),
  }));
}
