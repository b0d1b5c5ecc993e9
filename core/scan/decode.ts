/** Turns files as people save them into one form: no BOM, and `\n` line ends. */
import { createRequire } from 'node:module';

const SAMPLE = 8000;
const MINIFIED_SIZE = 20_000;
const MINIFIED_LINE_LENGTH = 1000;
/** With more code pages to choose from, a file with a few accents is often taken for one of them. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** Both libraries load on first use: the detector takes a tenth of a second to start. */
const load = createRequire(import.meta.url);

/** The index keeps this for each file, so that an answer need not start the detector. */
export function encodingOf(bytes: Uint8Array): string {
  const { chardet }: typeof import('jschardet') = load('jschardet');
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  // ASCII is UTF-8 too, which decodes many times faster.
  return !encoding || encoding === 'ascii' ? 'utf-8' : encoding;
}

export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  const iconv: typeof import('iconv-lite') = load('iconv-lite');
  const text = iconv.decode(bytes, encoding);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Takes the decoded text, since the bytes of UTF-16 have zeros too. */
export function isBinary(text: string): boolean {
  return text.slice(0, SAMPLE).includes('\0');
}

/** Whether lines are too long on average for spans to mean anything. */
export function isMinified(text: string): boolean {
  if (text.length < MINIFIED_SIZE) return false;
  let needed = text.length / MINIFIED_LINE_LENGTH;
  for (let at = text.indexOf('\n'); at >= 0 && needed > 1; at = text.indexOf('\n', at + 1)) needed--;
  return needed > 1;
}
