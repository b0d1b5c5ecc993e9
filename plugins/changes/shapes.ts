/** Interfaces that a type satisfied by shape alone. Losing one matters only where the type is used as it. */

import { groupBy } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, isByShape, type Site } from 'spangraph/tool';
import type { Break } from './break.js';
import type { Comparison } from './comparison.js';

/** Uses that say nothing of what a type extends. */
function usesIn({ vocabulary }: Graph): string[] {
  return vocabulary.relationsThat('uses').filter((name) => !vocabulary.relationIs(name, 'subtypes'));
}

function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${name.replace(/[^\p{L}\p{N}_]/gu, '\\$&')}(?![\\w$(])`);
}

/** Whether a symbol's own declaration, without its body, names a type. `typeNames` narrows that to a part of it. */
function declaresWith(graph: Graph, symbol: GraphSymbol, type: GraphSymbol, typeNames?: readonly string[]): boolean {
  const isWritten = typeNames?.includes(type.name) ?? wordPattern(type.name).test(symbol.signature);
  const names = ({ targetKey }: Site) => targetKey === type.key;
  return !symbol.is('type') && isWritten && graph.outgoing(symbol, ['references']).some(names);
}

/** The lines of one symbol where a value of `type` meets a place that wants `contract`. */
function meetingsIn(graph: Graph, holder: GraphSymbol, type: GraphSymbol, contract: GraphSymbol): number[] {
  const isCallable = holder.is('callable');
  const sites = graph.outgoing(holder, usesIn(graph)).filter(({ line }) => !isCallable || line !== holder.line);
  const gives = ({ target }: Site) =>
    target.key === type.key || (!target.is('callable') && declaresWith(graph, target, type));
  const intake = ({ parameters }: GraphSymbol) => parameters?.flatMap(({ typeNames }) => typeNames);
  const wants = ({ target }: Site) =>
    target.key === contract.key || declaresWith(graph, target, contract, intake(target));
  const returnsIt =
    isCallable && declaresWith(graph, holder, contract, graph.signatureOf(holder)?.resultTypeNames ?? []);
  // A local variable leaves no site, so a cast counts if the type is the only one here that it could be of.
  const implementers = new Set(graph.incoming(contract, ['implements']).map(({ sourceKey }) => sourceKey));
  const made = sites.find(({ targetKey }) => targetKey === type.key);
  const isAlone = !!made && !sites.some(({ targetKey }) => implementers.has(targetKey));
  return [...groupBy(sites, ({ line }) => line)].flatMap(([line, onLine]) => {
    const isMeeting = onLine.some((site) => gives(site) && onLine.some((other) => other !== site && wants(other)));
    const isResult = returnsIt && onLine.some(({ targetKey }) => targetKey === type.key);
    const isCast = isAlone && line > made.line && onLine.some(({ targetKey }) => targetKey === contract.key);
    return isMeeting || isResult || isCast ? line : [];
  });
}

function usesAs(graph: Graph, type: GraphSymbol, contract: GraphSymbol): { holder: GraphSymbol; line: number }[] {
  const direct = graph.incoming(type, usesIn(graph)).map(({ source }) => source);
  const variables = direct.filter((one) => !one.is('callable') && declaresWith(graph, one, type));
  const holders = [
    ...direct,
    ...variables.flatMap((one) => graph.incoming(one, usesIn(graph)).map(({ source }) => source)),
  ];
  return [...new Map(holders.map((one) => [one.key, one])).values()].flatMap((holder) =>
    meetingsIn(graph, holder, type, contract).map((line) => ({ holder, line })),
  );
}

export function lostShapes(comparison: Comparison, touched: GraphSymbol): Break[] {
  const { base, head } = comparison;
  const was = comparison.before(touched);
  const edges = was ? [...base.incoming(was, ['implements']), ...base.outgoing(was, ['implements'])] : [];
  return edges.filter(isByShape).flatMap(({ source, target }): Break | Break[] => {
    const [type, contract] = [comparison.after(source), comparison.after(target)];
    if (!type || !contract) return [];
    if (head.outgoing(type, ['implements']).some(({ targetKey }) => targetKey === contract.key)) return [];
    // An interface that asks for nothing is satisfied by every type, and has no edges.
    if (
      head.children(contract).length + head.outgoing(contract, head.vocabulary.relationsThat('subtypes')).length ===
      0
    )
      return [];
    const cause = `${type.qualifiedName} no longer satisfies ${contract.qualifiedName}`;
    const shared = { kind: 'unimplemented' as const, cause, subject: type };
    const uses = usesAs(head, type, contract);
    return uses.length > 0
      ? uses.map((use) => ({ ...shared, ...use, problem: `used as ${contract.name}`, isCertain: true }))
      : { ...shared, holder: type, line: type.line, problem: 'wherever it is used as one', isCertain: false };
  });
}
