import { Markup } from './markup.js';

/** A PDF marks no headings that can be relied on, so each page is a section. */
export function readPages(pages: readonly string[]): Markup {
  const markup = new Markup();
  for (const [index, page] of pages.entries()) {
    if (!page) continue;
    const start = markup.prose.length;
    markup.headings.push({ title: `page ${index + 1}`, level: 1, start, bodyStart: start });
    markup.prose += `${page}\n\n`;
  }
  return markup;
}
