/** Turns a document's markup into sections, anchors and references. */
import { type Expr, type FileBuilder, type SymbolDraft, slugOf, x } from 'spangraph/language';
import type { Markup } from './markup.js';
import { mentionsIn } from './spellings.js';

/** A document with more headings than this is a generated listing. */
const MAX_SECTIONS = 3000;
export const LABELS = 'document labels';
export const anchorsOf = (path: string): string => `document ${path}`;
/** The `#` keeps anchors out of the names that code is looked up by. */
export const anchorName = (text: string): string => `#${slugOf(text)}`;

/** The first paragraph that has running prose, as it is written. */
function leadOf(text: string, prose: string, start: number, end: number): string {
  const within = prose.slice(start, Math.min(end, start + 3000));
  const lead = /^(?! *(?:[#|:]|\[?!\[)).*?\p{L}{2}[ \u00a0]+\p{L}.*(?:\n[^\S\n]*\S.*)*/mu.exec(within);
  return lead ? text.slice(start + lead.index, start + lead.index + lead[0].length) : '';
}

function recordSections(file: FileBuilder, { headings, prose }: Markup): SymbolDraft[] {
  const kept = headings.filter(({ title }) => title).slice(0, MAX_SECTIONS);
  if (headings.length > MAX_SECTIONS) file.diagnose(`has over ${MAX_SECTIONS} headings; later ones are not sections`);
  const open: { level: number; section: SymbolDraft }[] = [];
  return kept.map(({ title, level, start, bodyStart }, index) => {
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.section.end = start;
      open.pop();
    }
    const doc = leadOf(file.text, prose, bodyStart, kept[index + 1]?.start ?? prose.length);
    const node = { start, end: file.text.length };
    const section = file.symbol({ name: title, kind: 'section', node, signature: '', doc });
    open.push({ level, section });
    return section;
  });
}

function recordAnchors(file: FileBuilder, markup: Markup, sections: readonly SymbolDraft[]): void {
  const declare = (scope: string, text: string, symbol: SymbolDraft | undefined) =>
    symbol && file.declare({ scope, name: anchorName(text), form: 'variable', symbol });
  // An anchor on the lines just above a heading belongs to it.
  const sectionAt = (at: number) => {
    const next = sections.find(({ start }) => start >= at);
    const isAbove = next && next.start - at < 300 && !markup.prose.slice(at, next.start).trim();
    return isAbove ? next : sections.findLast(({ start }) => start <= at);
  };
  for (const section of sections) declare(anchorsOf(file.path), section.name, section);
  for (const { text, at } of markup.anchors.slice(0, MAX_SECTIONS)) declare(anchorsOf(file.path), text, sectionAt(at));
  for (const { text, at } of markup.labels.slice(0, MAX_SECTIONS)) declare(LABELS, text, sectionAt(at));
}

export function record(file: FileBuilder, markup: Markup): void {
  const sections = recordSections(file, markup);
  const lead = leadOf(file.text, markup.prose, 0, markup.prose.length);
  file.doc = [markup.title, lead].filter(Boolean).join(': ');
  recordAnchors(file, markup, sections);

  const mention = (expr: Expr, at: number) => file.reference('mentions', expr, { start: at, end: at });
  for (const { text, at } of markup.links) {
    if (!/^([a-z][a-z+.-]*:|\/\/)|[{}]/i.test(text)) mention(x.custom('link', [], text), at);
  }
  for (const { text, at } of markup.labelUses) mention(x.custom('label', [], text), at);
  for (const { expr, at } of mentionsIn(markup)) mention(expr, at);
}
