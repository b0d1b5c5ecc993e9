/** Lists of sites, a line to a file: `src/a.py  237 first · 533,542 second`. */

import { onlyJson, onlyText, type Section, type SectionOptions, section } from '../../core/answer/answer.js';
import { type Site, sortSites } from '../../core/graph/site.js';
import type { GraphSymbol, IndexedFile } from '../../core/graph/symbol.js';
import { groupBy } from '../../core/util/collections.js';
import { counted } from '../../core/util/counted.js';

const PASSIVE: Record<string, string> = {
  calls: 'called by',
  imports: 'imported by',
  references: 'referenced by',
  inherits: 'inherited by',
  implements: 'implemented by',
  overrides: 'overridden by',
  tests: 'tested by',
  handles: 'handler of',
  requests: 'requested by',
  mentions: 'mentioned by',
  reads: 'read by',
  writes: 'written by',
};

/** A relation as seen from its target. */
export function passive(relation: string): string {
  return PASSIVE[relation] ?? `target of ${relation} from`;
}

/** Sorted, with one entry for each line that a symbol uses another on. */
export function distinctSites(sites: readonly Site[]): Site[] {
  return sortSites(sites).filter((site, index, all) => {
    const last = all[index - 1];
    return last?.sourceKey !== site.sourceKey || last.line !== site.line || last.relation !== site.relation;
  });
}

export interface SiteListOptions extends SectionOptions<Site[]> {
  /** The source lines to show under some of the first sites. */
  readonly quotes?: ReadonlyMap<Site, string>;
  /** How many lines of one symbol are listed before the rest is counted. */
  readonly maxLines?: number;
}

/** The sites must be sorted. */
export function siteList(
  sites: readonly Site[],
  title: string,
  { quotes, maxLines = 12, ...options }: SiteListOptions = {},
): Section<Site[]> {
  const runs = [...groupBy(sites, (site) => site.sourceKey).values()];
  const files = new Set(sites.map((site) => site.file.path)).size;
  const first = (run: Site[]) => run[0] as Site;
  const placesOf = (run: Site[]) => {
    const { source } = first(run);
    const lines = run.map(({ line, confidence }) => (confidence === 'INFERRED' ? `${line}~` : line));
    return `${lines.length > maxLines ? `${lines.slice(0, maxLines)},+${lines.length - maxLines}` : lines}${source.isFile ? '' : ` ${source.qualifiedName}`}`;
  };
  const isQuoted = (run: Site[]) => quotes?.has(first(run));
  const sameFile = new Set(runs.filter((run, at) => at > 0 && first(runs[at - 1] as Site[]).file === first(run).file));
  const render = (run: Site[]) => {
    if (!isQuoted(run)) return placesOf(run);
    const quoted = run.slice(0, maxLines).flatMap((site) => (quotes?.has(site) ? `\n      ${quotes.get(site)}` : []));
    return `${sameFile.has(run) ? '' : first(run).file.path}  ${placesOf(run)}${quoted.join('')}`;
  };
  const size = `${counted(sites.length, 'site')}${files > 1 ? ` in ${files} files` : ''}`;
  return section(runs, render, {
    title: `${title}, ${size}`,
    noun: 'symbols',
    group: (run) => (isQuoted(run) ? undefined : first(run).file.path),
    ...options,
  });
}

/** Folds the places that stand in generated code to a count; '' if there are none. */
export function generatedNote(places: readonly { file: IndexedFile }[], how = ''): string {
  const paths = places.flatMap(({ file }) => (file.isGenerated ? file.path : []));
  const [first, ...others] = new Set(paths);
  const where = `${first}${others.length > 0 ? ` and ${counted(others.length, 'more file')}` : ''}`;
  return first ? `generated code, ${counted(paths.length, 'place')} in ${where}${how && `; ${how}`}` : '';
}

export function callerJson({ source, file, line, confidence }: Site): object {
  return { caller: source.id, file: file.path, line, ...(confidence !== 'AMBIGUOUS' && { confidence }) };
}

/** The same sites as grouped text under `name_text` and as flat JSON under `name`. */
export function siteFields(name: string, sites: readonly Site[], title: string, weight = 1, json = callerJson) {
  return {
    [`${name}_text`]: onlyText(siteList(sites, title, { weight })),
    [name]: onlyJson(section(sites, String, { json, weight })),
  };
}

export function headline(symbol: GraphSymbol): string {
  const { signature, name, qualifiedName, place, isFile } = symbol;
  const at = signature.indexOf(`${name}(`);
  const parameters = at < 0 ? '' : signature.slice(at + name.length).replace(/\s*[:{]$/, '');
  return isFile
    ? place
    : `${qualifiedName.replace(/\([^()]*\)$/, parameters ? '' : '$&')}${parameters.length > 160 ? '(…)' : parameters}  ${place}`;
}
