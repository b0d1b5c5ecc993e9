/** Mermaid diagrams, kept to a size that can be read: the communities, the calls from a symbol, or a flow. */

import { append, fileNameOf, groupBy, UsageError, UserError } from 'spangraph/plugin';
import {
  communityService,
  type ExportContext,
  edgesOf,
  findSymbol,
  flowChartService,
  type GraphSymbol,
  reportService,
  sortSites,
} from 'spangraph/tool';

interface Input {
  readonly symbol?: string;
  readonly flow?: string;
  readonly to?: string;
  readonly depth: number;
  readonly limit?: number;
}

const ARROWS_PER_COMMUNITY = 3;
const DEFAULT_LIMITS = { communities: 20, symbols: 40 };

/** All but plain characters become entity codes, so no name is read as Mermaid, Markdown or HTML. */
function escaped(text: string): string {
  const isPlain = /[\p{L}\p{N} .,/()-]|:(?= )|_(?=_*[\p{L}\p{N}])/uy;
  return text.replace(/./gsu, (character, at: number) => {
    isPlain.lastIndex = at;
    return isPlain.test(text) ? character : `#${character.codePointAt(0)};`;
  });
}

const label = (text: string): string => `"${escaped(text) || ' '}"`;

async function architecture({ project, graph }: ExportContext, limit: number): Promise<string[]> {
  const { use } = project.services(graph);
  const communities = await (await use(communityService)).find({ isCurrent: true });
  const shown = communities.list.slice(0, limit);
  const links = (await (await use(reportService)).communityLinks()).filter(
    ({ from, to }) => from < limit && to < limit,
  );
  const arrows = [...groupBy(links, ({ from }) => from).values()].flatMap((own) => own.slice(0, ARROWS_PER_COMMUNITY));
  return [
    `%% ${shown.length} of ${communities.list.length} communities, and ${arrows.length} of the ${links.length} dependencies among them`,
    ...shown.map(({ id, name, size }) => `c${id}[${label(`${name} (${size})`)}]`),
    ...arrows.map(({ from, to, edges }) => `c${from} -->|${edges}| c${to}`),
  ];
}

function callFlow({ graph }: ExportContext, start: GraphSymbol, depth: number, limit: number): string[] {
  const numbers = new Map([[start.key, 0]]);
  const byFile = new Map([[start.path, [start]]]);
  const arrows: string[] = [];
  const leftOut = new Set<number>();
  const replacing = graph.vocabulary.relationsThat('replaces');
  const stepsFrom = (symbol: GraphSymbol): [GraphSymbol, string][] => {
    const calls = edgesOf(sortSites(graph.outgoing(symbol, graph.vocabulary.relationsThat('runs'))));
    const overriders = sortSites(graph.incoming(symbol, replacing)).filter(({ file }) => !file.isTest);
    const isContainer = symbol === start && calls.length === 0;
    return [
      ...calls.map(({ site }): [GraphSymbol, string] => [site.target, '-->']),
      ...(isContainer ? graph.children(symbol) : []).map((child): [GraphSymbol, string] => [child, '---']),
      ...overriders.map(({ source }): [GraphSymbol, string] => [source, '-.->|may run|']),
    ];
  };
  for (let hop = 0, frontier = [start]; hop < depth; hop++) {
    const next: GraphSymbol[] = [];
    for (const symbol of frontier) {
      for (const [target, arrow] of stepsFrom(symbol)) {
        if (!numbers.has(target.key) && numbers.size < limit) {
          numbers.set(target.key, numbers.size);
          append(byFile, target.path, target);
          next.push(target);
        }
        if (numbers.has(target.key)) arrows.push(`n${numbers.get(symbol.key)} ${arrow} n${numbers.get(target.key)}`);
        else leftOut.add(target.key);
      }
    }
    frontier = next;
  }
  return [
    `%% calls to depth ${depth}${leftOut.size > 0 ? `; ${leftOut.size} more symbols need a higher limit` : ''}`,
    ...[...byFile].flatMap(([path, symbols], file) => [
      `subgraph f${file}[${label(path)}]`,
      ...symbols.map(({ key, qualifiedName }) => `  n${numbers.get(key)}[${label(qualifiedName)}]`),
      'end',
    ]),
    ...arrows,
  ];
}

async function sequence({ project, graph }: ExportContext, query: string, to: string | undefined): Promise<string[]> {
  const { lanes, steps, note } = await (await project.services(graph).use(flowChartService)).chartOf(query, to);
  if (steps.length === 0) throw new UserError(note);
  const messages = steps.map(({ label: name, file, line, lane, arrival }) => {
    const text = escaped(file ? `${name} (${fileNameOf(file)}:${line})` : name);
    if (!arrival) return `Note over l${lane}: ${text}`;
    return `l${steps[arrival.from]?.lane}${arrival.isInferred ? '-->>' : '->>'}l${lane}: ${text}`;
  });
  const participants = lanes.map((lane, index) => `participant l${index} as ${escaped(lane)}`);
  return [...(note ? [`%% ${escaped(note)}`] : []), ...participants, ...messages];
}

const diagram = (kind: string, lines: readonly string[]): string[] => [
  `${kind}\n`,
  ...lines.map((text) => `  ${text}\n`),
];

export async function mermaid(context: ExportContext, input: Record<string, unknown>): Promise<Iterable<string>> {
  const { symbol, flow, to, depth, limit } = input as unknown as Input;
  const query = flow ?? (to && symbol);
  if (to && !query) throw new UsageError('--to needs a start; name it with --symbol');
  if (query) return diagram('sequenceDiagram', await sequence(context, query, to));
  const start = symbol === undefined ? undefined : findSymbol(context.graph, context.project.root, symbol);
  const lines = start
    ? callFlow(context, start, depth, limit ?? DEFAULT_LIMITS.symbols)
    : await architecture(context, limit ?? DEFAULT_LIMITS.communities);
  return diagram('flowchart LR', lines);
}
