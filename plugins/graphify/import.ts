/** Keeps what spangraph cannot find for itself: Graphify's prose nodes, the edges that a model drew, and its labels. */

import { cleanLabel, groupBy } from 'spangraph/plugin';
import { communityService, type Graph, type GraphSymbol, type Host, type Project } from 'spangraph/tool';
import { Joiner } from './join.js';
import {
  changeKept,
  type End,
  ID_PREFIX,
  type Kept,
  type KeptEdge,
  type KeptNode,
  PLUGIN_NAME,
  RELATIONS,
  readKept,
} from './notes.js';
import type { TheirEdge, TheirGraph, TheirNode } from './read.js';

const PROSE_TYPES = new Set(['document', 'paper', 'image', 'concept', 'rationale']);
/** One of their communities names one of ours if it covers this share of what was joined there. */
const MIN_LABEL_SHARE = 0.25;
const PLACEHOLDER = /^(Community \d+)?$/;
const EXAMPLES = 5;

export interface ImportSummary {
  /** Their code nodes that stand in a file other than data. */
  readonly defined: number;
  readonly joined: number;
  readonly not_joined: readonly string[];
  readonly data_keys: number;
  readonly kept_nodes: number;
  readonly kept_edges: number;
  readonly labels: number;
  readonly labels_kept: number;
}

const isProse = ({ fileType }: TheirNode): boolean => PROSE_TYPES.has(fileType);

/** Calls, imports and the like between symbols come from our own linker, so only a model's relations are kept there. */
function isWorthKeeping({ relation, isParsed }: TheirEdge, from: TheirNode, to: TheirNode): boolean {
  return isProse(from) || isProse(to) || (!isParsed && Object.hasOwn(RELATIONS, relation));
}

function relationOf({ relation, confidence }: TheirEdge): string {
  if (confidence === 'AMBIGUOUS') return 'possibly_related_to';
  const isKnown = Object.hasOwn(RELATIONS, relation) || relation === 'references' || relation === 'implements';
  return isKnown ? relation : 'conceptually_related_to';
}

function keep(theirs: TheirGraph, joiner: Joiner, joined: ReadonlyMap<string, GraphSymbol>): Kept {
  const byId = new Map(theirs.nodes.filter(({ isExternal }) => !isExternal).map((node) => [node.id, node]));
  const nodes = new Map<string, KeptNode>();
  const endOf = (node: TheirNode): End => {
    const symbol = joined.get(node.id);
    if (symbol) return { id: symbol.id, path: symbol.path };
    const id = node.id.startsWith(ID_PREFIX) ? node.id : ID_PREFIX + cleanLabel(node.id);
    const { label, line, doc } = node;
    const name = cleanLabel(label);
    const text = [name === label ? '' : label, doc].filter(Boolean).join(' ');
    nodes.set(id, {
      id,
      name,
      kind: isProse(node) ? node.fileType : 'concept',
      path: joiner.pathOf(node),
      line,
      doc: text,
    });
    return { id };
  };
  for (const node of byId.values()) if (isProse(node)) endOf(node);

  const isOurs = (node: TheirNode): boolean => joined.has(node.id);
  const isPlaceable = (node: TheirNode): boolean => isOurs(node) || isProse(node) || !node.isParsed;
  const edges = theirs.edges.flatMap((edge): KeptEdge[] => {
    const [from, to] = [byId.get(edge.source), byId.get(edge.target)];
    if (!from || !to || !isPlaceable(from) || !isPlaceable(to) || !isWorthKeeping(edge, from, to)) return [];
    if (edge.isParsed && isOurs(from) && isOurs(to)) return [];
    // A line in one of our symbols would go stale; without one, the symbol's own is shown.
    const line = isOurs(from) ? 0 : edge.line;
    return [
      {
        from: endOf(from),
        to: endOf(to),
        relation: relationOf(edge),
        line,
        isInferred: edge.confidence !== 'EXTRACTED',
      },
    ];
  });
  return { nodes: [...nodes.values()], edges };
}

/** What earlier imports kept from the files that this one covers too. Other files' nodes stay. */
function superseded(earlier: Kept, fresh: Kept): Kept {
  const paths = new Set(fresh.nodes.map(({ path }) => path).filter(Boolean));
  const nodes = earlier.nodes.filter(({ path }) => paths.has(path));
  const ids = new Set(nodes.map(({ id }) => id));
  const renewed = new Set(fresh.nodes.map(({ id }) => id));
  return {
    nodes,
    edges: earlier.edges.filter(({ from, to }) => ids.has(from.id) || (ids.has(to.id) && !renewed.has(to.id))),
  };
}

/** Gives each of our unlabelled communities the label of theirs that shares most with it, using no label twice. */
async function adoptLabels(
  project: Project,
  graph: Graph,
  theirs: TheirGraph,
  joined: ReadonlyMap<string, GraphSymbol>,
) {
  const finder = await project.services(graph).useIfPresent(communityService);
  if (!finder || theirs.labels.size === 0) return 0;
  const communities = await finder.find({ isCurrent: true });
  const placed = theirs.nodes.flatMap(({ id, community }) => {
    const symbol = joined.get(id);
    const ours = symbol && !symbol.isTest ? communities.of(symbol.key) : undefined;
    return ours === undefined ? [] : { ours, label: theirs.labels.get(community)?.trim() ?? '' };
  });
  const overlaps = [...groupBy(placed, ({ ours }) => ours)].flatMap(([ours, members]) =>
    [...groupBy(members, ({ label }) => label)]
      .filter(([label, shared]) => !PLACEHOLDER.test(label) && shared.length >= members.length * MIN_LABEL_SHARE)
      .map(([label, shared]) => ({ ours, label, count: shared.length })),
  );
  const labels = new Map<number, string>();
  const used = new Set<string>();
  for (const { ours, label } of overlaps.sort((a, b) => b.count - a.count)) {
    const { name, defaultName } = communities.list[ours] ?? {};
    if (labels.has(ours) || used.has(label) || (name !== defaultName && name !== label)) continue;
    labels.set(ours, label);
    used.add(label);
  }
  await finder.saveLabels(labels);
  return labels.size;
}

function joinAll(theirs: TheirGraph, joiner: Joiner): Map<string, GraphSymbol> {
  const joined = new Map<string, GraphSymbol>();
  for (const node of theirs.nodes) {
    // A page or heading that a parser found is one that we have too. What a model wrote stays its own node.
    const mayJoin = !isProse(node) || (node.fileType === 'document' && node.isParsed);
    const symbol = mayJoin ? joiner.symbolOf(node) : undefined;
    if (symbol) joined.set(node.id, symbol);
  }
  return joined;
}

export async function importGraph(project: Project, theirs: TheirGraph, host: Host): Promise<ImportSummary> {
  const { joined, kept, dataKeys } = await project.withGraph((graph) => {
    const joiner = new Joiner(graph, project.root, theirs.path);
    const symbols = joinAll(theirs, joiner);
    const keys = new Set(theirs.nodes.filter((node) => joiner.isDataKey(node)));
    return { joined: symbols, kept: keep(theirs, joiner, symbols), dataKeys: keys };
  }, host);
  const notes = project.notes(PLUGIN_NAME);
  changeKept(notes, superseded(readKept(notes), kept), kept);
  // The new nodes shape the communities, so labels are matched once they are in the graph.
  const labelsKept = await project.withGraph((graph) => adoptLabels(project, graph, theirs, joined), host);

  const defined = theirs.nodes.filter((node) => !isProse(node) && node.sourceFile && !dataKeys.has(node));
  const missed = defined.filter(({ id }) => !joined.has(id));
  return {
    defined: defined.length,
    joined: defined.length - missed.length,
    not_joined: missed
      .slice(0, EXAMPLES)
      .map(({ label, sourceFile, line }) => cleanLabel(`${label} ${sourceFile}:${line}`)),
    data_keys: dataKeys.size,
    kept_nodes: kept.nodes.length,
    kept_edges: kept.edges.length,
    labels: theirs.labels.size,
    labels_kept: labelsKept,
  };
}

export function summaryText(summary: ImportSummary): string {
  const { defined, joined, not_joined, data_keys, kept_nodes, kept_edges, labels, labels_kept } = summary;
  const share = defined > 0 ? ` (${((100 * joined) / defined).toFixed(1)}%)` : '';
  return [
    `joined ${joined} of ${defined} code nodes to symbols${share}`,
    not_joined.length > 0
      ? `not joined: ${not_joined.join(' · ')}${defined - joined > not_joined.length ? ' …' : ''}`
      : '',
    data_keys > 0 ? `${data_keys} more are keys of data files, and joined the file or entry around them` : '',
    defined > 0 && joined === 0 ? 'is this the right project? --project names another' : '',
    `kept ${kept_nodes} document, concept and rationale nodes, and ${kept_edges} edges`,
    labels > 0 ? `${labels_kept} of ${labels} labels name a community here` : '',
  ]
    .filter(Boolean)
    .join('\n');
}
