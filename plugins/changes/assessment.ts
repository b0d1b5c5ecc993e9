/** What a change breaks and reaches: the data behind `diff_context`, `review` and `triage`. */

import { compareText, counted, type Registry } from 'spangraph/plugin';
import {
  type Exercisers,
  type GraphSymbol,
  gapsNote,
  type Impact,
  isInTests,
  type Reached,
  type ToolContext,
  withMembers,
  writtenName,
} from 'spangraph/tool';
import type { Break, Doubt } from './break.js';
import { type Comparison, changesSignature } from './comparison.js';
import { brokenContracts } from './contracts.js';
import { leftoversOf } from './leftovers.js';
import { brokenReferences } from './references.js';
import type { Base } from './revisions.js';

const MAX_NAMED = 3;

export interface Assessment extends Exercisers {
  readonly comparison: Comparison;
  readonly breaks: readonly Break[];
  readonly mayBreak: readonly Doubt[];
  /** What uses the changed symbols directly, outside tests and outside the change. */
  readonly users: readonly Reached[];
  readonly unchecked: readonly string[];
}

export function someOf(names: readonly string[]): string {
  const rest = names.length - MAX_NAMED;
  return `${names.slice(0, MAX_NAMED).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

/** Files that the head shows less of than the base did, so that their symbols may only seem to be gone. */
function obscuredPaths({ files }: Comparison): string[] {
  return files
    .filter(({ before, after }) => after?.skipped || (after?.diagnostic && !before?.diagnostic))
    .map(({ path }) => path);
}

/** One for each place and cause, certain ones first. */
export function breaksIn(comparison: Comparison): Break[] {
  const obscured = new Set(obscuredPaths(comparison));
  const all = [...brokenReferences(comparison), ...brokenContracts(comparison)].map((one) =>
    obscured.has(one.subject?.path ?? '') ? { ...one, isCertain: false } : one,
  );
  const seen = new Set<string>();
  const isFirst = ({ holder, line, cause, isCertain }: Break) => {
    const place = `${holder.path}:${line}`;
    if (seen.has(isCertain ? `${place} ${cause}` : place)) return false;
    seen.add(place).add(`${place} ${cause}`);
    return true;
  };
  const inOrder = (a: Break, b: Break) =>
    Number(b.isCertain) - Number(a.isCertain) ||
    Number(a.holder.isTest) - Number(b.holder.isTest) ||
    compareText(a.holder.path, b.holder.path) ||
    a.line - b.line;
  return all.sort(inOrder).filter(isFirst);
}

/** The symbols of the head that behave differently: those edited, and those that used something which is gone. */
export function editedSymbols(comparison: Comparison): GraphSymbol[] {
  const { base, head, symbols, files } = comparison;
  const withSymbols = new Set(symbols.map(({ symbol }) => symbol.path));
  // An edit outside every symbol, or a new path, may bear on all of a file.
  const wholeFiles = files.flatMap(({ after, isCosmetic, path }) => {
    const node = after?.category === 'code' && !isCosmetic && !withSymbols.has(path) && head.symbolById(path);
    return node ? withMembers(head, node) : [];
  });
  const bereft = symbols
    .flatMap(({ before, after }) => (before && before.name !== after?.name ? base.incoming(before) : []))
    .flatMap((site) => (site.is('loose') ? [] : (comparison.after(site.source) ?? [])));
  const all = [...symbols.flatMap(({ after }) => after ?? []), ...wholeFiles, ...bereft];
  return [...new Map(all.filter(({ file }) => file.category !== 'document').map((one) => [one.key, one])).values()];
}

function uncheckedIn(comparison: Comparison, registry: Registry): string[] {
  const { head, files, symbols } = comparison;
  const resolved = new Set(registry.all('languages').flatMap(({ name, calls }) => (calls === 'resolved' ? name : [])));
  const unlinked = files
    .filter(
      ({ isCosmetic, before, after = before }) =>
        !isCosmetic && after?.category !== 'document' && !resolved.has(after?.language ?? ''),
    )
    .map(({ path }) => path);
  const obscured = obscuredPaths(comparison);
  const reshaped = symbols.filter(
    (change) => change.before && (change.status !== 'modified' || changesSignature(change)),
  );
  const kept = reshaped.filter(({ status }) => status === 'modified' || status === 'moved');
  const unknown = kept.flatMap(({ before }) => comparison.base.possibleSites(before as GraphSymbol)).length;
  return [
    'types of arguments and results, behaviour, reflection, users outside this repository',
    unknown > 0 && `${counted(unknown, 'call')} of a changed name on an unknown receiver`,
    unlinked.length > 0 && `uses of ${someOf(unlinked)}`,
    obscured.length > 0 && `what does not parse in ${someOf(obscured)}`,
    gapsNote(head, reshaped.map(({ before }) => writtenName(before as GraphSymbol)).filter(Boolean)),
  ].filter((note): note is string => !!note);
}

/** `impact` works on the head. */
export async function assess(
  context: Pick<ToolContext, 'project' | 'graph' | 'budget'>,
  comparison: Comparison,
  impact: Impact,
): Promise<Assessment> {
  const { head, symbols } = comparison;
  const all = breaksIn(comparison);
  const breaks = all.filter(({ isCertain }) => isCertain);
  const leftovers = await leftoversOf(context, comparison);
  const listed = new Set(all.map(({ holder, line }) => `${holder.path}:${line}`));
  const isNew = ({ holder, line }: Doubt) =>
    !listed.has(`${holder.path}:${line}`) && listed.add(`${holder.path}:${line}`);
  const changed = symbols.flatMap(({ after }) => after ?? []);
  const brokenLines = new Set(breaks.map(({ holder, line }) => `${holder.key}:${line}`));
  const { reached } = impact.reach(changed, { direction: 'dependents', depth: 1 });
  return {
    comparison,
    breaks,
    mayBreak: [...all.filter(({ isCertain }) => !isCertain), ...leftovers.doubts.filter(isNew)],
    users: reached.filter(
      ({ key, site }) =>
        !isInTests(head, key) && site.relation !== 'imports' && !brokenLines.has(`${key}:${site.line}`),
    ),
    ...impact.exercisersOf([...editedSymbols(comparison), ...breaks.map(({ holder }) => holder)]),
    unchecked: [...uncheckedIn(comparison, context.project.registry), ...leftovers.unchecked],
  };
}

function verdictOf({ comparison, breaks, mayBreak }: Assessment, base: Base): string {
  const { files, symbols } = comparison;
  if (files.length === 0) return `no changes against ${base.label}`;
  if (files.every(({ isCosmetic }) => isCosmetic))
    return `only comments and layout changed against ${base.label}, in ${counted(files.length, 'file')}`;
  const findings = [
    breaks.length > 0 && `${counted(breaks.length, 'reference')} broken`,
    mayBreak.length > 0 && `${counted(mayBreak.length, 'place')} may break`,
  ];
  const verdict = findings.filter(Boolean).join(', ') || 'nothing found broken';
  return `${counted(symbols.length, 'symbol')} changed in ${counted(files.length, 'file')} against ${base.label}, ${verdict}`;
}

export function summaryOf(assessment: Assessment, base: Base): string {
  return [verdictOf(assessment, base), ...base.notes].join('; ');
}
