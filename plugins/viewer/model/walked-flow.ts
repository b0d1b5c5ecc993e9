/** An exported page has no `explore` to ask, so its flows follow the atlas's own edges from one node. */
import type { FlowChart } from 'spangraph/tool';
import { type Atlas, at, CONFIDENCES } from './atlas.js';
import { inLanes, type UnplacedStep } from './lanes.js';
import { API_DEFAULTS, Filter } from './query.js';
import type { Reader } from './reader.js';
import { search } from './search.js';
import { pathBetween } from './walks.js';

const MAX_STEPS = 16;
const MAX_BRANCHES = 3;
const NOTE = 'This file follows the calls from the best match. With spangraph view, a flow answers a whole question.';

/** Each node with the one that leads to it, depth first. */
function runsFrom(atlas: Atlas, start: number): Map<number, number | undefined> {
  const reachedFrom = new Map<number, number | undefined>();
  const visit = (node: number, from: number | undefined): void => {
    if (reachedFrom.has(node) || reachedFrom.size >= MAX_STEPS) return;
    reachedFrom.set(node, from);
    const leadsOn = (edge: number) =>
      atlas.edgeIs(edge, ['runs', 'accesses']) && CONFIDENCES[at(atlas.edges.confidences, edge)] !== 'AMBIGUOUS';
    const targets = [...atlas.outgoing.of(node)].filter(leadsOn).map((edge) => at(atlas.edges.targets, edge));
    const busiest = targets.sort((a, b) => atlas.outgoing.count(b) - atlas.outgoing.count(a));
    for (const target of busiest.slice(0, MAX_BRANCHES)) visit(target, node);
  };
  visit(start, undefined);
  return reachedFrom;
}

function along(atlas: Atlas, start: number, end: number): Map<number, number | undefined> {
  const nodes = [...pathBetween(atlas, new Filter(atlas, API_DEFAULTS), start, end).hops.keys()];
  return new Map(nodes.map((node, hop) => [node, nodes[hop - 1]]));
}

export function walkedFlow(atlas: Atlas, reader: Reader, query: string, to: string): FlowChart {
  const match = search(atlas, query).find(({ level }) => level !== 'community');
  if (!match) return inLanes([], 'No name matches. With spangraph view, a flow answers a whole question.');
  const start = atlas.find(match.id);
  const reachedFrom = to ? along(atlas, start, atlas.find(to)) : runsFrom(atlas, start);
  const nodes = [...reachedFrom.keys()];
  const steps = nodes.map((node): UnplacedStep => {
    const from = reachedFrom.get(node);
    const edge = [...atlas.incoming.of(node)].find((one) => atlas.edges.sources[one] === from);
    const onward = reader.sitesOf(node).filter(({ target }) => reachedFrom.get(target) === node);
    const numbers = [...new Set(onward.map(({ line }) => line))].sort((a, b) => a - b);
    const source = reader.linesOf(node) ?? [];
    const isCode = atlas.isFile(node) || at(atlas.nodes.parents, node) >= 0;
    return {
      id: atlas.nodes.ids[node] as string,
      label: atlas.nodes.labels[node] as string,
      kind: atlas.kindOf(node),
      file: atlas.pathOf(node),
      line: at(atlas.nodes.lines, node),
      role: atlas.kindIs(node, ['storage']) ? 'storage' : isCode ? 'code' : 'crossing',
      arrival:
        from === undefined || edge === undefined
          ? undefined
          : {
              from: nodes.indexOf(from),
              relation: atlas.relationOf(edge),
              isInferred: atlas.edges.confidences[edge] !== 0,
            },
      lines: source.length > 0 ? numbers.map((line) => ({ line, text: source[line - 1]?.trim() ?? '' })) : [],
    };
  });
  return inLanes(steps, to ? '' : NOTE);
}
