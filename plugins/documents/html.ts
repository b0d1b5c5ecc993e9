import { blank, decodeEntities, HTML_TAG, inlineText, visibleHtml } from 'spangraph/language';
import { Markup, Setting } from './markup.js';

export function readHtml(source: string): Markup {
  const markup = new Markup();
  const html = visibleHtml(source);
  const opened = new Map<string, { start: number; end: number }>();
  const prose: string[] = [];
  let position = 0;
  for (const { 0: tag, 1: slash, 2: spelled = '', 3: attributes = '', index: at } of html.matchAll(HTML_TAG)) {
    const before = html.slice(position, at);
    prose.push(opened.has('code') || opened.has('pre') ? blank(before) : before, blank(tag));
    position = at + tag.length;
    const name = spelled.toLowerCase();
    if (!slash) {
      opened.set(name, { start: at, end: position });
      const link = /\s(?:href|src)=["']([^"']+)/i.exec(attributes)?.[1];
      const anchor = /\s(?:id|name)=["']([^"']+)/i.exec(attributes)?.[1];
      if (link) markup.links.push({ text: decodeEntities(link), at });
      if (anchor && /^(h\d|a|section)$/.test(name)) markup.anchors.push({ text: anchor, at });
      continue;
    }
    const open = opened.get(name);
    opened.delete(name);
    if (!open || !/^(h[1-6]|title|pre|code)$/.test(name)) continue;
    const content = html.slice(open.end, at);
    if (name === 'title') markup.title = inlineText(content);
    else if (name === 'pre') markup.example(content.replace(HTML_TAG, blank), open.end);
    else if (name !== 'code') {
      const level = Number(name[1]);
      markup.headings.push({ title: inlineText(content), level, start: open.start, bodyStart: position });
    } else if (!opened.has('pre')) markup.name(inlineText(content), open.start, Setting.CodeSpan);
  }
  markup.prose = prose.join('') + html.slice(position);
  return markup;
}
