/** Lists of sites, a line to a file: `src/a.py  237 first · 533,542 second`. */

import { onlyJson, onlyText, type Section, type SectionOptions, section } from '../../core/answer/answer.js';
import { type Site, sortSites } from '../../core/graph/site.js';
import type { GraphSymbol } from '../../core/graph/symbol.js';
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

/** The sites must be sorted. */
export function siteList(sites: readonly Site[], title: string, options: SectionOptions<Site[]> = {}): Section<Site[]> {
  const runs = [...groupBy(sites, (site) => site.sourceKey).values()];
  const files = new Set(sites.map((site) => site.file.path)).size;
  const first = (run: Site[]) => run[0] as Site;
  const render = (run: Site[]) => {
    const { source } = first(run);
    const lines = run.map(({ line, confidence }) => (confidence === 'INFERRED' ? `${line}~` : line));
    return `${lines.length > 12 ? `${lines.slice(0, 12)},+${lines.length - 12}` : lines}${source.isFile ? '' : ` ${source.qualifiedName}`}`;
  };
  const size = `${counted(sites.length, 'site')}${files > 1 ? ` in ${files} files` : ''}`;
  return section(runs, render, {
    title: `${title}, ${size}`,
    noun: 'symbols',
    group: (run) => first(run).file.path,
    ...options,
  });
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
