/** Turns a download into Markdown. It runs on a thread of its own, which is ended if it takes too long. */
import { parentPort, workerData } from 'node:worker_threads';
import { decodeEntities, inlineText, pagesOfPdf, visibleHtml } from 'spangraph/language';
import { messageOf } from 'spangraph/plugin';
import type { Download } from './download.js';
import type { Source } from './source.js';

export interface Converted extends Source {
  /** The full text of a paper, as its page announces it. */
  readonly pdfUrl?: string | undefined;
  readonly oEmbedUrl?: string | undefined;
}

const BLOCK_TAG = /<\/?(p|div|br|li|tr|dt|dd|section|blockquote|table|ul|ol)\b[^<>]*>/gi;
const MARKED = /(<pre\b[\s\S]*?(?:<\/pre>|$)|<h[1-6]\b[\s\S]*?(?:<\/h[1-6]>|$))/i;

function markdownOfPart(part: string): string {
  const level = /^<h(\d)/i.exec(part)?.[1];
  if (level) return `${'#'.repeat(Number(level))} ${inlineText(part)}`;
  if (/^<pre\b/i.test(part)) return `~~~~\n${decodeEntities(part.replace(/<[^<>]*>/g, '')).trim()}\n~~~~`;
  const blocks = part
    .replace(/<\/?code\b[^<>]*>/gi, '`')
    .replace(/<\/t[dh]>/gi, ' ')
    .replace(BLOCK_TAG, '\0')
    .split('\0');
  return blocks.map(inlineText).filter(Boolean).join('\n\n');
}

function markdownOf(html: string): string {
  const visible = visibleHtml(html).replace(/<(head|footer|aside|noscript)\b[\s\S]*?<\/\1>/gi, '');
  const main = /<main\b[\s\S]*<\/main>/i.exec(visible)?.[0] ?? visible;
  return main.split(MARKED).map(markdownOfPart).filter(Boolean).join('\n\n');
}

/** An attribute of the first `meta` or `link` tag that holds this value in another. */
function announced(html: string, marker: string, attribute: string): string | undefined {
  const tag = html
    .match(/<(meta|link)\b[^<>]*>/gi)
    ?.find((one) => one.includes(`"${marker}"`) || one.includes(`'${marker}'`));
  const value = new RegExp(`\\s${attribute}=(["'])([\\s\\S]*?)\\1`, 'i').exec(tag ?? '')?.[2];
  return value && decodeEntities(value);
}

function page(html: string): Converted {
  const meta = (name: string) => announced(html, name, 'content');
  const paper = meta('citation_title');
  const text = meta('citation_abstract') ?? markdownOf(html);
  return {
    kind: paper ? 'paper' : 'page',
    title: paper ?? inlineText(/<title\b[^<>]*>([^<]*)/i.exec(html)?.[1] ?? ''),
    text: text || (meta('og:description') ?? meta('description') ?? ''),
    pdfUrl: meta('citation_pdf_url'),
    oEmbedUrl: announced(html, 'application/json+oembed', 'href'),
  };
}

function post(json: string): Converted {
  const fields: Record<string, unknown> = JSON.parse(json) ?? {};
  const [title, author, html] = [fields.title, fields.author_name, fields.html].map((value) =>
    typeof value === 'string' ? value : '',
  );
  const text = [title, markdownOf(html ?? '')].filter(Boolean).join('\n\n');
  return { kind: 'post', title: title || `Post by ${author || 'an unknown author'}`, text };
}

function decode({ bytes, contentType }: Download): string {
  const start = Buffer.from(bytes.subarray(0, 1000)).toString('latin1');
  const charset = /charset=["']?([\w-]+)/i.exec(`${contentType} ${start}`)?.[1];
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes);
  }
}

async function convert(download: Download, isPost: boolean): Promise<Converted> {
  if (Buffer.from(download.bytes.subarray(0, 5)).toString() === '%PDF-' || download.contentType.includes('/pdf')) {
    const pages = await pagesOfPdf(download.bytes);
    const text = pages.map((one, index) => `# page ${index + 1}\n\n${one.replace(/^[#`~]/gm, '\\$&')}`).join('\n\n');
    return { kind: 'pdf', title: pages.find(Boolean)?.split('\n', 1)[0] ?? '', text };
  }
  const text = decode(download).replace(/\r\n?/g, '\n');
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
