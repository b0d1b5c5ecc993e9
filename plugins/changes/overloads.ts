/**
 * Calls of an overload that is gone. The linker falls back on any sibling with as many parameters, so the parameter
 * types in the overloads' ids must tell whether that sibling can stand in.
 */
import { type Graph, type GraphSymbol, ownerOf, relatives, SymbolFlag } from 'spangraph/tool';
import { type Break, blame, parameterCount } from './break.js';
import type { Comparison, SymbolChange } from './comparison.js';

function parameterTypes({ qualifiedName }: GraphSymbol): string[] | undefined {
  return /\(([^()]*)\)$/.exec(qualifiedName)?.[1]?.split(/\s*,\s*/);
}

/** Only a type of the repository has a known lineage. These languages have no implicit conversions to one. */
const HAS_NO_CONVERSIONS = new Set(['java', 'kotlin']);

function cannotTake(graph: Graph, wanted: string, given: string, language: string): boolean {
  const typesNamed = (name: string) =>
    graph.symbolsNamed(name).filter((one) => one.name === name && one.is('type') && one.file.language === language);
  if (wanted === given || typesNamed(wanted).length === 0) return false;
  // An interface may be met by a lambda, or by a class that has both types.
  if (typesNamed(wanted).some(({ kind }) => kind === 'interface') && typesNamed(given).length === 0) return false;
  return !typesNamed(given).some((type) => relatives(graph, type, 'above').some(({ name }) => name === wanted));
}

/** The unedited calls of a symbol of the base that now link to a namesake. */
function divertedCalls(comparison: Comparison, lost: GraphSymbol) {
  const { base, head } = comparison;
  return base.incoming(lost, ['calls']).flatMap(({ source, line: oldLine }) => {
    const holder = comparison.after(source);
    if (!holder || holder.structure !== source.structure) return [];
    const line = oldLine - source.line + holder.line;
    const namesakes = head
      .outgoing(holder, ['calls'])
      .flatMap((site) =>
        site.line === line && site.target.name === lost.name ? (comparison.before(site.target) ?? []) : [],
      );
    const [target] = namesakes;
    const wasLinked = base
      .outgoing(source, ['calls'])
      .some((site) => site.line === oldLine && site.targetKey === target?.key);
    return target && !wasLinked && namesakes.every(({ key }) => key !== lost.key) ? { holder, line, target } : [];
  });
}

export function strandedCalls(comparison: Comparison, change: SymbolChange): Break[] {
  const { base, head } = comparison;
  const { before: lost, after } = change;
  const given = lost && parameterTypes(lost);
  if (!given || after?.qualifiedName === lost.qualifiedName || !HAS_NO_CONVERSIONS.has(lost.file.language)) return [];
  const owner = ownerOf(base, lost);
  const isMisfit = (type: string, position: number) =>
    cannotTake(head, type, given[position] ?? type, lost.file.language);
  return divertedCalls(comparison, lost)
    .filter(({ target }) => ownerOf(base, target)?.key === owner?.key)
    .map(({ holder, line, target }) => ({
      kind: 'arguments',
      ...blame(lost, change, ''),
      holder,
      line,
      problem: `now meets ${target.qualifiedName}`,
      isCertain: (parameterTypes(target) ?? []).some(isMisfit),
    }));
}

/** Calls that resolve to an abstract method because the concrete method that implemented it changed its parameters. */
export function callsOfNoBody(comparison: Comparison, change: SymbolChange): Break[] {
  const { before, after } = change;
  if (after?.kind !== 'method' || !before || parameterCount(before) === parameterCount(after)) return [];
  const owner = ownerOf(comparison.head, after);
  if (owner?.kind !== 'class' || owner.flags & SymbolFlag.Abstract) return [];
  return divertedCalls(comparison, before)
    .filter(({ target }) => target.flags & SymbolFlag.Abstract)
    .map(({ holder, line }) => ({
      kind: 'arguments',
      ...blame(before, change, ''),
      holder,
      line,
      problem: 'calls',
      isCertain: true,
    }));
}
