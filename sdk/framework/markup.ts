/** Reads a template as a tree of elements and islands of code, each with its place in the file. */
import type { Range } from '../../core/extract/drafts.js';
import type { Word } from './written.js';

export interface MarkupAttribute {
  readonly name: Word;
  /** Without its quotes. */
  value?: Word;
  /** The islands in its name or its value. */
  readonly islands: Word[];
}

export interface MarkupElement {
  readonly name: Word;
  readonly attributes: MarkupAttribute[];
  readonly children: MarkupNode[];
}

/** An element, or an island with its delimiters. Plain text is left out. */
export type MarkupNode = MarkupElement | Word;

/** How code stands in the markup, as with `{{ … }}`. An island may hold any `<`, `>` or quote. */
export interface Islands {
  /** It must have no capturing group. */
  readonly opening: RegExp;
  /** Where the island that opens at `start` ends, or undefined if that is none after all. */
  end(text: string, start: number): number | undefined;
}

const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** Deeper elements become siblings, so that readers may recurse. */
const MAX_DEPTH = 200;

export function isElement(node: MarkupNode): node is MarkupElement {
  return 'attributes' in node;
}

export function partOf({ text, start }: Word, from: number, to = text.length): Word {
  const part = text.slice(from, to);
  return { text: part, start: start + from, end: start + from + part.length };
}

/** The offset just after the next `closing`, or the end of the text. */
export function endOfNext(text: string, closing: string, from: number): number {
  const at = text.indexOf(closing, from);
  return at < 0 ? text.length : at + closing.length;
}

/** Finds the islands, and gives a text of the same length without them, comments, scripts or styles. */
function hideCode(text: string, islands: Islands): { plain: string; found: Range[] } {
  const opening = new RegExp(`(<!--)|<(script|style)(?=[\\s>])|${islands.opening.source}`, 'g');
  const found: Range[] = [];
  let plain = '';
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { 1: comment, 2: tag, index: start } = match;
    const isEmpty = tag && text[endOfNext(text, '>', start) - 2] === '/';
    const closing = comment ? '-->' : tag && (isEmpty ? '>' : `</${tag}>`);
    const end = closing ? endOfNext(text, closing, start) : islands.end(text, start);
    if (end === undefined) continue;
    if (!closing) found.push({ start, end });
    plain += text.slice(plain.length, start) + (closing ? ' ' : '_').repeat(end - start);
    opening.lastIndex = end;
  }
  return { plain: plain + text.slice(plain.length), found };
}

/** Names keep their case, any element may close itself, and what is not well formed is read as far as it goes. */
export async function parseMarkup(source: Word, islands: Islands): Promise<MarkupNode[]> {
  const { Tokenizer } = await import('htmlparser2');
  const { plain, found } = hideCode(source.text, islands);
  const root: MarkupElement = { name: partOf(source, 0, 0), attributes: [], children: [] };
  const open = [root];
  let element = root;
  let taken = 0;
  const islandsBefore = (limit: number): Word[] => {
    const first = taken;
    while ((found[taken]?.start ?? limit) < limit) taken++;
    return found.slice(first, taken).map(({ start, end }) => partOf(source, start, end));
  };
  const add = (nodes: readonly MarkupNode[]) => {
    for (const node of nodes) open.at(-1)?.children.push(node);
  };
  const ignore = () => {};
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      ontext: (_, end) => add(islandsBefore(end)),
      onopentagname(start, end) {
        element = { name: partOf(source, start, end), attributes: [], children: [] };
        add([element]);
      },
      onattribname(start, end) {
        element.attributes.push({ name: partOf(source, start, end), islands: islandsBefore(end) });
      },
      onattribdata(start, end) {
        const attribute = element.attributes.at(-1) as MarkupAttribute;
        attribute.value = partOf(source, start, end);
        for (const island of islandsBefore(end)) attribute.islands.push(island);
      },
      onopentagend() {
        if (!VOID_ELEMENT.test(element.name.text) && open.length < MAX_DEPTH) open.push(element);
      },
      onclosetag(start, end) {
        const closed = open.findLastIndex(({ name }) => name.text === plain.slice(start, end));
        if (closed > 0) open.length = closed;
      },
      onselfclosingtag: ignore,
      onattribend: ignore,
      onattribentity: ignore,
      ontextentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  // An unquoted value would take in the slash of `<a b={c}/>`, so it loses its last character instead.
  tokenizer.write(plain.replaceAll('__/>', '_ />'));
  tokenizer.end();
  return root.children;
}
