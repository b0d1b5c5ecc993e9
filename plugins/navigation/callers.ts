import {
  callerJson,
  defineTool,
  distinctSites,
  type Graph,
  type GraphSymbol,
  gapsNote,
  headline,
  line,
  onlyJson,
  onlyText,
  overriddenMethods,
  type Site,
  section,
  siteFields,
  siteList,
  symbolParameter,
} from 'spangraph/tool';

/** Constructing a type is a call of one of its constructors, where it has any. */
function withConstructors(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  if (symbol.isFile || symbol.is('callable')) return [symbol];
  return [symbol, ...graph.children(symbol).filter(({ kind }) => kind === 'constructor')];
}

export const callers = defineTool({
  name: 'callers',
  title: 'List the callers of a symbol',
  description:
    'Every call site of a symbol with its line, then other uses, then possible sites. Use before changing one.',
  input: { symbol: symbolParameter() },
  toolsets: ['lean'],
  spansProjects: true,
  run({ graph }, { symbol }) {
    const incoming = withConstructors(graph, symbol).flatMap((target) => graph.incoming(target));
    const calls = distinctSites(incoming.filter(({ relation }) => relation === 'calls'));
    const isCallLine = new Set(calls.map(({ sourceKey, line }) => `${sourceKey}:${line}`));
    const isOtherUse = ({ relation, sourceKey, line }: Site) =>
      relation !== 'calls' && relation !== 'tests' && !isCallLine.has(`${sourceKey}:${line}`);
    const uses = distinctSites(incoming.filter(isOtherUse));
    const bases = overriddenMethods(graph, symbol);
    const dispatched = distinctSites(bases.flatMap((base) => graph.incoming(base, ['calls'])));
    const possible = distinctSites(graph.possibleSites(symbol));
    const relations = [...new Set(uses.map(({ relation }) => relation))].sort();
    const isEmpty = calls.length + dispatched.length === 0;
    return {
      symbol: line(headline(symbol), symbol.id),
      gaps: line(gapsNote(graph, symbol)),
      none: onlyText(
        line(
          isEmpty
            ? 'no call is known; one through reflection, a callback or outside this repository would not show'
            : '',
        ),
      ),
      source: onlyText(
        siteList(
          calls.filter(({ file }) => !file.isTest),
          'source',
          { weight: 4 },
        ),
      ),
      tests: onlyText(
        siteList(
          calls.filter(({ file }) => file.isTest),
          'tests',
        ),
      ),
      sites: onlyJson(section(calls, String, { json: callerJson, weight: 5 })),
      ...siteFields(
        'dispatched',
        dispatched,
        `may run it through ${bases
          .slice(0, 3)
          .map((base) => base.qualifiedName)
          .join(', ')}`,
        2,
      ),
      ...Object.fromEntries(
        relations.map((name) => [
          `${name}_text`,
          onlyText(
            siteList(
              uses.filter(({ relation }) => relation === name),
              name,
            ),
          ),
        ]),
      ),
      uses: onlyJson(section(uses, String, { json: (site) => ({ ...callerJson(site), relation: site.relation }) })),
      ...siteFields('possible', possible, 'possible, receiver unknown'),
      legend: onlyText(
        line(calls.some(({ confidence }) => confidence === 'INFERRED') ? '~ rests on an inferred type' : ''),
      ),
    };
  },
});
