import {
  type Answer,
  bucket,
  bucketsOf,
  type Graph,
  type GraphSymbol,
  type IndexedFile,
  type Labels,
  line,
  ownerOfKey,
  type Project,
  relationsNamed,
  type Site,
  section,
  sortSites,
  symbolsOf,
  type ToolContext,
} from 'spangraph/tool';
import { tanglesDerivation } from './derivations.js';
import { Digraph } from './digraph.js';
import type { Level } from './tangles.js';

const MEMBERS_SHOWN = { text: 6, json: 40, hops: 12 };

export interface Cycle {
  /** Node keys, by path. */
  readonly members: readonly number[];
  /** The sites of a shortest loop. They are looked for only if the cycle is shown. */
  loop(): Site[];
}

/** Largest first. */
export async function findCycles(
  project: Project,
  graph: Graph,
  level: Level,
  wanted: readonly string[] = defaultRelations(graph),
): Promise<{ cycles: Cycle[]; selfLoops: number[] }> {
  // Someone who has just broken a cycle asks again at once.
  const tangles = await project.derive(tanglesDerivation, graph, { isCurrent: true });
  const { keys, sources, targets, relations } = tangles[level];
  const relationOf = (edge: number) => tangles.relationNames[relations[edge] as number] as string;
  const chosen = sources.map((source, edge) => (wanted.includes(relationOf(edge)) ? source : -1));
  const digraph = new Digraph(keys.length, chosen, targets);

  const siteOf = (edge: number): Site[] => {
    const [from, to] = [keys[sources[edge] as number] as number, keys[targets[edge] as number] as number];
    const sites =
      level === 'symbol'
        ? graph.outgoing({ key: from }, wanted).filter(({ targetKey }) => targetKey === to)
        : graph
            .sitesFrom(graph.fileById(ownerOfKey(from)) as IndexedFile, wanted)
            .filter(({ targetKey }) => ownerOfKey(targetKey) === ownerOfKey(to));
    return sortSites(sites).slice(0, 1);
  };
  const groups = bucketsOf(digraph.groups, digraph.groupCount);
  const isInTests = (nodes: Int32Array) =>
    Number(graph.fileById(ownerOfKey(keys[nodes[0] as number] as number))?.isTest);
  const cycles = Array.from({ length: digraph.groupCount }, (_, group) => bucket(groups, group))
    .filter((nodes) => nodes.length > 1)
    .sort((a, b) => isInTests(a) - isInTests(b) || b.length - a.length || (a[0] as number) - (b[0] as number))
    .map((nodes) => ({
      members: Array.from(nodes, (node) => keys[node] as number),
      loop: () => digraph.shortestLoop(nodes).flatMap(siteOf),
    }));
  const looping = new Set(chosen.filter((source, edge) => source === targets[edge]));
  return { cycles, selfLoops: [...looping].map((node) => keys[node] as number) };
}

/** A loop of type names is harmless, and so is one that passes through a request or a queue. */
function defaultRelations({ vocabulary }: Graph): string[] {
  return [...vocabulary.relationsThat('imports'), 'calls', ...vocabulary.relationsThat('subtypes')];
}

/** `a.py:3 imports b.py:1 imports a.py`, or `f (a.py:3) calls g (a.py:9) calls f`: each line is that of the next hop. */
export function loopText(loop: readonly Site[], level: Level): string {
  const hops = loop.slice(0, MEMBERS_SHOWN.hops).map(({ source, file, line, relation }) => {
    const place = `${file.path}:${line}`;
    return `${level === 'file' || source.isFile ? place : `${source.qualifiedName} (${place})`} ${relation}`;
  });
  const first = level === 'file' ? loop[0]?.file.path : loop[0]?.source.qualifiedName;
  return [...hops, ...(loop.length > hops.length ? [`… ${loop.length - hops.length} more …`] : []), first].join(' ');
}

export async function cyclesOf({ project, graph }: ToolContext, level: Level, given?: string[]): Promise<Answer> {
  const relations = given?.length ? relationsNamed(graph.vocabulary, given) : defaultRelations(graph);
  const { cycles, selfLoops } = await findCycles(project, graph, level, relations);
  const render = ({ members, loop }: Cycle, labels: Labels): string => {
    const sites = loop();
    const head = `${members.length} ${level}s: ${loopText(sites, level)}`;
    if (members.length === sites.length) return head;
    const names = symbolsOf(graph, members.slice(0, MEMBERS_SHOWN.text)).map(labels.name);
    return `${head}\n    group: ${names.join(', ')}${members.length > names.length ? ` and ${members.length - names.length} more` : ''}`;
  };
  const json = ({ members, loop }: Cycle) => ({
    size: members.length,
    members: symbolsOf(graph, members.slice(0, MEMBERS_SHOWN.json)).map(({ id }) => id),
    loop: loop(),
  });
  const symbolOf = (key: number) => graph.symbol(key) as GraphSymbol;
  const over = `over ${relations.join(', ')}`;
  const fileCycles = level === 'symbol' ? (await findCycles(project, graph, 'file', relations)).cycles.length : 0;
  return {
    level,
    relations,
    cycles: section(cycles, render, {
      title: `${cycles.length} ${level} ${cycles.length === 1 ? 'cycle' : 'cycles'} ${over}, each with a shortest loop`,
      json,
      weight: 4,
      empty: `no ${level} cycles ${over}`,
    }),
    self_loops: section(selfLoops, (key) => `${symbolOf(key).qualifiedName}:${symbolOf(key).line}`, {
      title: 'self-loops',
      group: (key) => symbolOf(key).path,
      json: (key) => symbolOf(key).id,
    }),
    note: line(fileCycles > 0 ? `cycles among files: ${fileCycles}; ask with level file` : ''),
  };
}
