import { counted, parameter } from 'spangraph/plugin';
import {
  type Answer,
  defineTool,
  findPath,
  type Graph,
  type GraphSymbol,
  gapsNote,
  type Hop,
  type Labels,
  line,
  MAX_SEARCHED,
  type PathSearch,
  type Surroundings,
  SymbolFlag,
  section,
  standsFor,
  surroundingsOf,
  symbolParameter,
  type ToolContext,
  textsOf,
} from 'spangraph/tool';
import { type Bridge, bridgesBetween } from './bridges.js';

/** How many symbols of each side are searched for a bridge. */
const MAX_AROUND = 300;
const MAX_LISTED = 5;

function hopFields(graph: Graph, { hops = [], isCut }: PathSearch, note: string, directed: boolean): Answer {
  const symbolOf = (key: number) => graph.symbol(key) as GraphSymbol;
  const render = ({ sourceKey, targetKey, relation, line, way }: Hop, labels: Labels) => {
    const [source, target] = [symbolOf(sourceKey), symbolOf(targetKey)];
    const step =
      way === 'may run'
        ? `${labels.name(target)} may run ${labels.name(source)}`
        : `${labels.name(source)} ${way === 'hands on' ? way : relation} ${labels.name(target)}`;
    return `${step}  ${source.path}:${line}`;
  };
  const json = ({ sourceKey, targetKey, relation, line }: Hop) => ({
    source: symbolOf(sourceKey).id,
    target: symbolOf(targetKey).id,
    relation,
    file: symbolOf(sourceKey).path,
    line,
  });
  const cut = isCut ? `; a more direct one may lie beyond the ${MAX_SEARCHED} symbols searched` : '';
  return {
    summary: line(`${counted(hops.length, 'hop')}${note}${cut}`),
    found: true,
    directed,
    hops: section(hops, render, { json }),
  };
}

function stopFields(context: ToolContext, from: GraphSymbol, to: GraphSymbol): Answer {
  const { graph } = context;
  const after = surroundingsOf(graph, standsFor(graph, from, to), 'after', MAX_AROUND);
  const before = surroundingsOf(graph, standsFor(graph, to, from), 'before', MAX_AROUND);
  const bridges = bridgesBetween(textsOf(context), after.symbols, before.symbols).slice(0, MAX_LISTED);
  const onBridges = new Set(bridges.flatMap((bridge) => [bridge.from.symbol.key, bridge.to.symbol.key]));
  // A field that is called, an event or a method without a body leads somewhere that the graph does not know.
  const isOpen = (symbol: GraphSymbol) => !symbol.is('callable') || (symbol.flags & SymbolFlag.Abstract) !== 0;
  const weightOf = (symbol: GraphSymbol) => Number(isOpen(symbol)) * 2 + Number(onBridges.has(symbol.key));
  const stops = ({ ends }: Surroundings, title: string) => {
    const code = ends
      .filter((one) => !one.is('type') && !one.file.isGenerated)
      .sort((a, b) => weightOf(b) - weightOf(a));
    const render = (symbol: GraphSymbol, labels: Labels) => labels.placed(symbol);
    const more = 'impact lists them all';
    return section(code.slice(0, MAX_LISTED), render, { title, total: code.length, more, empty: `${title} nothing` });
  };
  const sizeOf = ({ symbols, goesOn }: Surroundings) => `${goesOn ? 'over ' : ''}${counted(symbols.length, 'symbol')}`;
  const spot = ({ symbol, line }: Bridge['from']) => `${symbol.qualifiedName} ${symbol.path}:${line}`;
  const spotJson = ({ symbol, line }: Bridge['from']) => ({ id: symbol.id, file: symbol.path, line });
  return {
    from_stops: stops(after, `what ${from.name} may run (${sizeOf(after)}) stops at`),
    to_stops: stops(before, `what leads to ${to.name} (${sizeOf(before)}) starts at`),
    bridges: section(bridges, (one) => `${one.reason}: ${spot(one.from)} and ${spot(one.to)}`, {
      title: 'likeliest bridges, not proven',
      weight: 2,
      json: (one) => ({ reason: one.reason, from: spotJson(one.from), to: spotJson(one.to) }),
    }),
  };
}

export const path = defineTool({
  name: 'path',
  title: 'Find how one symbol reaches another',
  description: 'How running one symbol leads to another, through calls, requests, jobs and events, with each site.',
  input: {
    from: symbolParameter('Symbol'),
    to: symbolParameter('Symbol'),
    loose: parameter.flag('If nothing runs between them, take types, imports and documents too'),
  },
  run(context, { from, to, loose }) {
    const { graph } = context;
    const [starts, ends] = [standsFor(graph, from, to), standsFor(graph, to, from)];
    const forward = findPath(graph, starts, ends);
    if (forward.hops) return hopFields(graph, forward, '', true);
    const backward = findPath(graph, ends, starts);
    if (backward.hops) return hopFields(graph, backward, ', ignoring direction: it leads the other way', false);
    // Nothing runs a document or a concept, so whoever names one asks for the other edges.
    const isProse = (end: GraphSymbol) => end.is('prose') || graph.file(end.path)?.category === 'document';
    const isLoose = loose || isProse(from) || isProse(to);
    const anyWay = isLoose ? findPath(graph, starts, ends, { isLoose: true }) : undefined;
    if (anyWay?.hops) return hopFields(graph, anyWay, ', ignoring direction: nothing runs between them', false);
    const reach = forward.isCut || anyWay?.isCut ? ` among the nearest ${MAX_SEARCHED} symbols` : '';
    const more = isLoose ? '' : '; loose also takes types, imports and documents';
    return {
      summary: line(`no path runs between ${from.id} and ${to.id}${reach}, in either direction${more}`),
      found: false,
      hops: [],
      ...stopFields(context, from, to),
      gaps: line(gapsNote(graph)),
    };
  },
});
