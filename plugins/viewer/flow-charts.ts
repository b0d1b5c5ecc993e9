/** What `explore` and `path` answer, as charts. */
import type { ServiceContext } from 'spangraph/plugin';
import {
  type FlowChart,
  type FlowCharts,
  type FlowStep,
  findPath,
  findSymbol,
  flowService,
  type Graph,
  type GraphSymbol,
  type Hop,
  standsFor,
} from 'spangraph/tool';
import { inLanes, type UnplacedStep } from './model/lanes.js';

const MAX_LINE_LENGTH = 200;
const MAX_LINES = 4;

function stepAt(symbol: GraphSymbol, lines: UnplacedStep['lines'], arrival: UnplacedStep['arrival']): UnplacedStep {
  const { id, qualifiedName, kind, path, line, parentKey, isFile } = symbol;
  const isCode = isFile || parentKey !== undefined;
  const role = symbol.is('storage') ? 'storage' : isCode ? 'code' : 'crossing';
  return { id, label: qualifiedName, kind, file: path, line, role, arrival, lines };
}

/** A chart shows the whole chain at a glance, so a step keeps few lines: first those that lead on. */
function linesOf({ lines, onward }: FlowStep): UnplacedStep['lines'] {
  const leading = new Set(onward.flatMap((link) => link.lines));
  return lines
    .filter(({ text }) => /\w/.test(text))
    .toSorted((a, b) => Number(leading.has(b.line)) - Number(leading.has(a.line)))
    .slice(0, MAX_LINES)
    .sort((a, b) => a.line - b.line)
    .map(({ line, text }) => ({ line, text: text.trim() }));
}

/** A table has no lines that decide anything, so `explore` gives it no step. A chart ends at it all the same. */
function storesChangedBy(graph: Graph, flow: readonly FlowStep[]): UnplacedStep[] {
  const shown = new Set(flow.map(({ symbol }) => symbol.key));
  return flow.flatMap(({ symbol }, from) =>
    graph.outgoing(symbol, graph.vocabulary.relationsThat('changes')).flatMap(({ target, relation, confidence }) => {
      if (shown.has(target.key) || !target.is('storage')) return [];
      shown.add(target.key);
      return stepAt(target, [], { from, relation, isInferred: confidence !== 'EXTRACTED' });
    }),
  );
}

async function explored({ use, graph }: ServiceContext, query: string): Promise<FlowChart> {
  const flow = await (await use(flowService)).flowOf(query);
  const steps = flow.map((step) => {
    const { symbol, arrival } = step;
    const lines = linesOf(step);
    const from = flow.findIndex((other) => other.symbol.key === arrival?.from.key);
    const isInferred = arrival?.confidence !== 'EXTRACTED';
    return stepAt(symbol, lines, arrival && from >= 0 ? { from, relation: arrival.relation, isInferred } : undefined);
  });
  steps.push(...storesChangedBy(graph, flow));
  return inLanes(steps, steps.length === 0 ? 'Nothing matches; try other words, or a name.' : '');
}

function isProven(graph: Graph, { sourceKey, targetKey, relation }: Hop): boolean {
  const sites = graph.outgoing({ key: sourceKey }, [relation]);
  return sites.some((site) => site.targetKey === targetKey && site.confidence === 'EXTRACTED');
}

function stepsAlong({ project, graph }: ServiceContext, hops: readonly Hop[]): UnplacedStep[] {
  const ends = hops.map(({ sourceKey, targetKey, way }) =>
    way === 'may run' ? [targetKey, sourceKey] : [sourceKey, targetKey],
  );
  const keys = [ends[0]?.[0], ...ends.map(([, to]) => to)];
  return keys.flatMap((key, index) => {
    const symbol = graph.symbol(key ?? -1);
    if (!symbol) return [];
    const [before, after] = [hops[index - 1], hops[index]];
    const line = after && after.way !== 'may run' ? after.line : symbol.line;
    const text = graph.file(symbol.path) && project.lines(graph, symbol.path)[line - 1];
    const arrival = before && {
      from: index - 1,
      relation: before.way === 'runs' ? before.relation : before.way,
      isInferred: before.way !== 'runs' || !isProven(graph, before),
    };
    return stepAt(symbol, text ? [{ line, text: text.trim().slice(0, MAX_LINE_LENGTH) }] : [], arrival);
  });
}

function between(context: ServiceContext, start: string, end: string): FlowChart {
  const { project, graph } = context;
  const [from, to] = [findSymbol(graph, project.root, start), findSymbol(graph, project.root, end)];
  const [starts, ends] = [standsFor(graph, from, to), standsFor(graph, to, from)];
  const forward = findPath(graph, starts, ends).hops;
  const hops = forward ?? findPath(graph, ends, starts).hops;
  if (!hops) return inLanes([], `No path runs between ${from.qualifiedName} and ${to.qualifiedName}.`);
  return inLanes(stepsAlong(context, hops), forward ? '' : 'The path leads the other way.');
}

export function flowChartsIn(context: ServiceContext): FlowCharts {
  return { chartOf: async (query, to) => (to ? between(context, query, to) : explored(context, query)) };
}
