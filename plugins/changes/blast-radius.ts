/** The source that a model needs to review a change, and no more: changed symbols, and the lines that use them. */
import { decodeText } from 'spangraph/plugin';
import { type GraphSymbol, gitBytes, type IndexedFile, type Project } from 'spangraph/tool';
import type { Assessment } from './assessment.js';

const MAX_CHARACTERS = 60_000;
const MAX_SYMBOL_LINES = 150;
const MAX_USES = 60;

export async function blastRadius(project: Project, assessment: Assessment, isStaged: boolean): Promise<string> {
  const { comparison, breaks, users } = assessment;
  const { base, head } = comparison;
  const blobs = new Map<string, string[]>();
  const linesOf = async ({ hash, path }: IndexedFile, isBase: boolean): Promise<string[]> => {
    if (!isBase && !isStaged) return project.lines(head, path);
    if (!blobs.has(hash))
      blobs.set(hash, decodeText(await gitBytes(project.root, ['cat-file', 'blob', hash])).split('\n'));
    return blobs.get(hash) as string[];
  };
  /** Without its members, which are sent only if they changed too. */
  const sourceOf = async (symbol: GraphSymbol | undefined, isBase: boolean): Promise<string> => {
    // Configuration may hold secrets, so only code is sent.
    if (symbol?.file.category !== 'code') return '';
    const members = (isBase ? base : head).children(symbol);
    const isOwn = (line: number) =>
      line === symbol.line || !members.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
    const numbered = (await linesOf(symbol.file, isBase))
      .slice(symbol.startLine - 1, symbol.endLine)
      .flatMap((text, index) => (isOwn(symbol.startLine + index) ? `${symbol.startLine + index} ${text}` : []));
    const rest = numbered.length > MAX_SYMBOL_LINES ? ['(cut)'] : [];
    return [`${isBase ? 'Before' : 'After'}: ${symbol.id}`, ...numbered.slice(0, MAX_SYMBOL_LINES), ...rest].join('\n');
  };

  const uses: string[] = [];
  const places = [...breaks.map(({ holder, line }) => ({ file: holder.file, line })), ...users.map(({ site }) => site)];
  for (const { file, line } of places.filter((place) => place.file.category === 'code').slice(0, MAX_USES)) {
    uses.push(`${file.path}:${line} ${(await linesOf(file, false))[line - 1]?.trim().slice(0, 200)}`);
  }
  const pieces = [`Lines that use the changed symbols:\n${uses.join('\n')}`];
  let size = (pieces[0] as string).length;
  const sourceFirst = comparison.symbols.toSorted((a, b) => Number(a.symbol.isTest) - Number(b.symbol.isTest));
  for (const [index, { before, after }] of sourceFirst.entries()) {
    const piece = `${await sourceOf(before, true)}\n${await sourceOf(after, false)}`.trim();
    size += piece.length;
    if (size > MAX_CHARACTERS)
      return [...pieces, `(${sourceFirst.length - index} more changed symbols are left out)`].join('\n\n');
    if (piece) pieces.push(piece);
  }
  return pieces.join('\n\n');
}
