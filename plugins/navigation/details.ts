/** The tools that describe one symbol: what it is, and what stands one hop away. */

import { groupBy, parameter, suggest, UsageError } from 'spangraph/plugin';
import {
  type Answer,
  defineTool,
  distinctSites,
  type Edge,
  edgesOf,
  type Graph,
  type GraphSymbol,
  gapsNote,
  line,
  onlyJson,
  onlyText,
  passive,
  type Site,
  section,
  siteFields,
  siteList,
  sortSites,
  symbolParameter,
  type ToolContext,
} from 'spangraph/tool';
import { recordUse } from './usage.js';

async function details({ project, graph }: ToolContext, symbol: GraphSymbol): Promise<Answer> {
  const rank = Number((await project.ranks(graph))(symbol.key).toFixed(2));
  const annotations = [...(await project.annotations(graph))].map(
    ([name, values]) => [name, values.of(symbol)] as const,
  );
  const known = annotations.filter(([, value]) => value !== undefined);
  recordUse(project, symbol);
  return {
    symbol: line(
      `${symbol.kind} ${symbol.id}  lines ${symbol.startLine}-${symbol.endLine}${symbol.isTest ? ', test code' : ''}`,
      symbol,
    ),
    signature: line(symbol.signature),
    doc: line(symbol.doc.slice(0, 600)),
    ...Object.fromEntries(known.map(([name, value]) => [name, line(`${name} ${value}`, value)])),
    rank: line(`rank ${rank} (1 is average)`, rank),
    diagnostic: line(symbol.file.diagnostic && `its file ${symbol.file.diagnostic}`),
  };
}

function edgeJson({ site, lines, confidence }: Edge): object {
  return { ...site.toJSON(), lines, confidence };
}

function oneHop(graph: Graph, symbol: GraphSymbol, relations?: readonly string[]): Answer {
  const outgoing = edgesOf(graph.outgoing(symbol, relations)).sort((a, b) => a.site.line - b.site.line);
  // Unless it is asked for, a site that restates another is left out: a test's call is already a `calls` site.
  const isShown = (site: Site) => relations !== undefined || !site.is('restates');
  const incoming = sortSites(graph.incoming(symbol, relations).filter(isShown));
  const showsContains = relations?.includes('contains') ?? true;
  const parent = showsContains ? graph.parent(symbol) : undefined;
  const answer: Answer = {
    parent: line(parent && !parent.isFile ? `in ${parent.qualifiedName}` : '', parent?.id),
    members: section(showsContains ? graph.children(symbol) : [], ({ name, line }) => `${name}:${line}`, {
      title: 'contains',
      isInline: true,
    }),
  };
  for (const [relation, edges] of groupBy(
    outgoing.filter(({ site }) => isShown(site)),
    ({ site }) => site.relation,
  )) {
    const byFile = [...groupBy(edges, ({ site }) => site.target.path).values()].flat();
    const render = ({ site: { target } }: Edge) =>
      target.isFile ? '(file)' : `${target.qualifiedName}:${target.line}`;
    answer[`to ${relation}`] = onlyText(
      section(byFile, render, { title: relation, group: ({ site }) => site.target.path }),
    );
  }
  for (const [relation, sites] of groupBy(incoming, (site) => site.relation)) {
    answer[`from ${relation}`] = onlyText(siteList(distinctSites(sites), passive(relation)));
  }
  return {
    ...answer,
    outgoing: onlyJson(section(outgoing, String, { json: edgeJson })),
    incoming: onlyJson(section(edgesOf(incoming), String, { json: edgeJson })),
    none: onlyText(line(outgoing.length + incoming.length === 0 ? 'no uses to or from it are known' : '')),
    gaps: line(gapsNote(graph, symbol)),
  };
}

export const nodeDetails = defineTool({
  name: 'node_details',
  title: 'Describe a symbol',
  description: "A symbol's kind, span, signature, doc, summary, community and rank.",
  input: { symbol: symbolParameter() },
  run: (context, { symbol }) => details(context, symbol),
});

export const neighbors = defineTool({
  name: 'neighbors',
  title: 'List the neighbours of a symbol',
  description: 'One hop from a symbol, both ways.',
  input: { symbol: symbolParameter(), relations: parameter.list('Only these, such as calls') },
  run({ project, graph }, { symbol, relations }) {
    const known = Object.keys(project.registry.relations);
    const stray = relations?.find((relation) => !known.includes(relation));
    if (stray) throw new UsageError(`unknown relation ${stray}; ${suggest(stray, known)}`);
    return { symbol, ...oneHop(graph, symbol, relations?.length ? relations : undefined) };
  },
});

export const explain = defineTool({
  name: 'explain',
  title: 'Explain a symbol',
  description: 'Everything known about a symbol.',
  input: { symbol: symbolParameter() },
  async run(context, { symbol }) {
    const { graph } = context;
    const uses = graph.packageUses(symbol.file).filter(({ sourceKey }) => sourceKey === symbol.key);
    return {
      ...(await details(context, symbol)),
      ...oneHop(graph, symbol),
      external: section([...new Set(uses.map(({ path }) => path))], String, { title: 'uses', isInline: true }),
      ...siteFields(
        'possible',
        distinctSites(graph.possibleSites(symbol)),
        'possibly called by, receiver unknown',
        0.5,
      ),
    };
  },
});
