import { type FileBuilder, type LanguageImplementation, pagesOfPdf } from 'spangraph/language';
import type { Markup } from './markup.js';
import { readPages } from './pdf.js';
import { policy } from './policy.js';
import { record } from './record.js';
import { readRst } from './rst.js';
import { readSubtitles } from './subtitles.js';

function readerOf(read: (file: FileBuilder) => Markup | Promise<Markup>): LanguageImplementation {
  return { policy, extract: async (file) => record(file, await read(file)) };
}

/** For formats whose own text would only be noise to search. */
function withProseAsText(file: FileBuilder, markup: Markup): Markup {
  file.setText(markup.prose);
  return markup;
}

export const markdown = readerOf(async ({ text }) => (await import('./markdown.js')).readMarkdown(text));
export const rst = readerOf(({ text }) => readRst(text));
export const text = rst;
export const subtitles = readerOf((file) => withProseAsText(file, readSubtitles(file.text)));
export const pdf = readerOf(async (file) => withProseAsText(file, readPages(await pagesOfPdf(file.bytes))));
export const html = readerOf(async (file) => {
  const { readHtml, MAX_DEPTH } = await import('./html.js');
  const { markup, words, isCut } = readHtml(file.text);
  if (isCut) file.diagnose(`nests deeper than ${MAX_DEPTH} levels; the rest is not indexed`);
  file.setText(words);
  return markup;
});
