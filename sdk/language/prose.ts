/** The text inside markup. */

const HIDDEN = /<!--[\s\S]*?(?:-->|$)|<(script|style|svg|nav)\b[\s\S]*?(?:<\/\1\s*>|$)/gi;
export const HTML_TAG = /<(\/?)([a-zA-Z!][\w-]{0,40})([^<>]*)>/g;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z]{2,8}));/gi;

export function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity: string, decimal?: string, hex?: string, name?: string) => {
    if (name) return ENTITIES[name] ?? entity;
    const code = decimal ? Number(decimal) : Number.parseInt(hex as string, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}

/** The page without comments, scripts, styles and navigation. Offsets stay in place. */
export function visibleHtml(html: string): string {
  return html.replace(HIDDEN, blank);
}

export function inlineText(html: string): string {
  return decodeEntities(html.replace(HTML_TAG, ''))
    .replace(/[\s¶]+/g, ' ')
    .trim();
}

/** The words of a page, each at its own offset. */
export function wordsOfHtml(html: string): string {
  return visibleHtml(html).replace(HTML_TAG, blank).replace(ENTITY, blank);
}

/** Spaces in place of the text, so that offsets and lines stay true. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (run) => ' '.repeat(run.length));
}

export function slugOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .trim()
    .replace(/[\s-]+/g, '-');
}
