/** Turns a download into Markdown. It runs on a thread of its own, which is ended if it takes too long. */

import { parentPort, workerData } from 'node:worker_threads';
import { DomUtils, ElementType, parseDocument } from 'htmlparser2';
import iconv from 'iconv-lite';
import { pagesOfPdf } from 'spangraph/language';
import { decodeText, messageOf } from 'spangraph/plugin';
import type { Download } from './download.js';
import type { Source } from './source.js';

export interface Converted extends Source {
  /** The full text of a paper, as its page announces it. */
  readonly pdfUrl?: string | undefined;
  readonly oEmbedUrl?: string | undefined;
}

type PageNode = ReturnType<typeof parseDocument>['children'][number];

const HIDDEN = /^(svg|nav|head|title|footer|aside|noscript)$/;
const BLOCK = /^(p|div|br|li|tr|dt|dd|section|blockquote|table|ul|ol|pre|h[1-6])$/;

const oneLine = (text: string) => text.replace(/[\s¶]+/g, ' ').trim();

/** Each block of the page is one string, and inline text joins the last of them. */
function gather(node: PageNode, blocks: string[], fences: Set<number>): void {
  if (node.type === ElementType.Text) blocks[blocks.length - 1] += node.data;
  if (node.type !== ElementType.Tag || HIDDEN.test(node.name)) return;
  const { name } = node;
  const level = Number(/^h([1-6])$/.exec(name)?.[1] ?? 0);
  if (name === 'pre') fences.add(blocks.push(DomUtils.textContent(node).trim()) - 1);
  else if (level) blocks.push(`${'#'.repeat(level)} ${DomUtils.textContent(node)}`);
  else if (name === 'code') blocks[blocks.length - 1] += `\`${DomUtils.textContent(node)}\``;
  else {
    if (BLOCK.test(name)) blocks.push('');
    for (const child of node.children) gather(child, blocks, fences);
    if (name === 'td' || name === 'th') blocks[blocks.length - 1] += ' ';
  }
  if (BLOCK.test(name)) blocks.push('');
}

function markdownOf(nodes: PageNode[]): string {
  const [blocks, fences] = [[''], new Set<number>()];
  const [main] = DomUtils.getElementsByTagName('main', nodes, true, 1);
  for (const node of main ? [main] : nodes) gather(node, blocks, fences);
  const written = blocks.map((text, index) => (fences.has(index) ? `~~~~\n${text}\n~~~~` : oneLine(text)));
  return written.filter(Boolean).join('\n\n');
}

function page(html: string): Converted {
  const nodes = parseDocument(html).children;
  const tags = DomUtils.findAll(({ name }) => name === 'meta' || name === 'link', nodes);
  /** The attributes of the first `meta` or `link` tag that has this value in one of them. */
  const announced = (marker: string) => tags.find(({ attribs }) => Object.values(attribs).includes(marker))?.attribs;
  const meta = (name: string) => announced(name)?.content;
  const paper = meta('citation_title');
  const text = meta('citation_abstract') ?? markdownOf(nodes);
  return {
    kind: paper ? 'paper' : 'page',
    title: paper ?? oneLine(DomUtils.textContent(DomUtils.getElementsByTagName('title', nodes, true, 1))),
    text: text || (meta('og:description') ?? meta('description') ?? ''),
    pdfUrl: meta('citation_pdf_url'),
    oEmbedUrl: announced('application/json+oembed')?.href,
  };
}

function post(json: string): Converted {
  const fields: Record<string, unknown> = JSON.parse(json) ?? {};
  const [title, author, html] = [fields.title, fields.author_name, fields.html].map((value) =>
    typeof value === 'string' ? value : '',
  );
  const text = [title, markdownOf(parseDocument(html ?? '').children)].filter(Boolean).join('\n\n');
  return { kind: 'post', title: title || `Post by ${author || 'an unknown author'}`, text };
}

/** By the charset that the server or the page declares. */
function decode({ bytes, contentType }: Download): string {
  const start = Buffer.from(bytes.subarray(0, 1000)).toString('latin1');
  const charset = /charset=["']?([\w-]+)/i.exec(`${contentType} ${start}`)?.[1];
  return decodeText(bytes, charset && iconv.encodingExists(charset) ? charset : undefined);
}

async function convert(download: Download, isPost: boolean): Promise<Converted> {
  if (Buffer.from(download.bytes.subarray(0, 5)).toString() === '%PDF-' || download.contentType.includes('/pdf')) {
    const pages = await pagesOfPdf(download.bytes);
    const text = pages.map((one, index) => `# page ${index + 1}\n\n${one.replace(/^[#`~]/gm, '\\$&')}`).join('\n\n');
    return { kind: 'pdf', title: pages.find(Boolean)?.split('\n', 1)[0] ?? '', text };
  }
  const text = decode(download);
  if (isPost) return post(text);
  if (/html/.test(download.contentType) || /^\s*<(!doctype html|html)/i.test(text)) return page(text);
  if (!/^text\/|json|xml|^$/.test(download.contentType) || text.includes('\0')) {
    throw new Error(`it is ${download.contentType || 'binary'}, and only pages, text and PDFs can be added`);
  }
  return { kind: 'page', title: /^# (.+)/m.exec(text.slice(0, 500))?.[1] ?? '', text };
}

convert(workerData.download, workerData.isPost).then(
  (converted) => parentPort?.postMessage({ converted }),
  (error) => parentPort?.postMessage({ failure: messageOf(error) }),
);
