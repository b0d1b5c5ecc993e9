/** Finds where a pasted text comes from: an error, a log line, a sentence of the UI, a variable or an event's name. */
import type { TextMatch } from 'spangraph/tool';
import { isLongText, withinLimit } from '../passages.js';
import { distinctLines, Texts } from './lines.js';
import { findMessage } from './messages.js';
import { findName } from './names.js';

/** Of a longer text, this many pieces are looked for. */
const MAX_PIECES = 4;
/** Several words joined into one, as keys are. */
const NAME = /^(?=.*([A-Za-z\d][._:/-]+[A-Za-z]|[a-z][A-Z]))[\w.:/-]{4,120}$/;
const QUOTED = /(?<!\w)(?:"([^"\n]{4,300})"|“([^”\n]{4,300})”|'([^'\n]{4,300})')(?!\w)/g;
const VARIABLES = /\b[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+\b/g;
/** The line of a trace or a log that holds its message. */
const COMPLAINT =
  /^.{0,120}?(?:Error|Exception|Warning|\b(?:ERROR|FATAL|WARN|WARNING|panic|error|fatal))\]?[: ] *(\S.{8,400})$/gm;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]/u;

/** What a longer text quotes. */
function piecesOf(text: string): string[] {
  const complaints = isLongText(text) ? [...text.matchAll(COMPLAINT)].map((match) => match[1] as string) : [];
  const quotes = [...text.matchAll(QUOTED)].map(([quote]) => quote.slice(1, -1));
  // The strings in an issue's examples are the reporter's own data, unless they are sentences.
  const telling = isLongText(text) ? quotes.filter((quote) => quote.split(' ').length > 3) : quotes;
  return [...new Set([...complaints, ...telling, ...(text.match(VARIABLES) ?? [])])].slice(0, MAX_PIECES);
}

async function findPiece(texts: Texts, piece: string): Promise<TextMatch[]> {
  if (NAME.test(piece)) return findName(texts, piece);
  return /\s/.test(piece) || UNSPACED.test(piece) ? findMessage(texts, piece) : [];
}

export async function findPasted(context: Texts['context'], pasted: string): Promise<TextMatch[]> {
  const texts = new Texts(context);
  const text = withinLimit(pasted).kept.trim();
  const matches = await findPiece(texts, text);
  for (const piece of matches.length > 0 ? [] : piecesOf(text)) {
    if (piece !== text) matches.push(...(await findPiece(texts, piece)));
  }
  return distinctLines(matches);
}
