/** What each line of a step is worth. A few deciding lines at each of many steps say more than two whole bodies. */
import type { GraphSymbol } from 'spangraph/tool';
import type { Step } from './flow.js';
import type { Links } from './links.js';
import type { Question } from './question.js';
import type { Sources } from './sources.js';
import { TUNING } from './tuning.js';

const MAX_LINES_READ = 1500;
const MAX_LINE_READ = 400;
const DECIDES = /^\W*(if|elif|elsif|else|unless|when|case|switch|match|guard|while|throw|raise|return)\b/;
const CALLS = /\w[(!]/;
const COMMENT = /^\s*(\/\/|\/?\*|#(?![[a-z])|<!--|"""|''')/;
const IMPORT = /^\s*(import|from|use|using|require|#include)\s/;
const HAS_WORD = /[\p{L}\p{N}]/u;
/** The statement goes on in the next line, or began in the one before. */
const OPENS = /([([{,=:+?\\]|&&|\|\||=>)\s*$/;
const CONTINUES = /^\s*(\??\.|->|&&|\|\||[?:+] )/;

/** By line number. */
export type LineWorths = Map<number, number>;

/** The lines inside a Python docstring look like code, so the parser is asked where it can tell. */
function commentsOf(sources: Sources, symbol: GraphSymbol): (line: number) => boolean {
  return (line) => sources.of(symbol)?.isComment(line) || COMMENT.test(sources.lineOf(symbol, line));
}

export function weighLines(step: Step, question: Question, links: Links, sources: Sources): LineWorths {
  const { symbol, seed } = step;
  const worths: LineWorths = new Map();
  if (symbol.startLine === 0) return worths;
  const end = Math.min(symbol.endLine, symbol.startLine + MAX_LINES_READ);
  const isComment = commentsOf(sources, symbol);
  const calling = new Map<number, number>();
  for (const { to, way, relation, lines } of links.down(symbol)) {
    const worth =
      relation === 'writes' ? 1 : way === 'names' ? 0 : TUNING.lineCall * (1 + 2 * question.relevanceOf(to));
    for (const line of lines) calling.set(line, Math.max(worth, calling.get(line) ?? 0));
  }
  // A short body is worth showing whole, and more so where an issue's fix may go anywhere in it.
  const isBody = !symbol.isFile && !symbol.is('type', 'container');
  const length = end - symbol.line + 1;
  const base =
    ((isBody ? 1 : 0.3) *
      (question.isLong ? TUNING.longBase : seed?.why === 'named' ? 3 * TUNING.lineBase : TUNING.lineBase)) /
    Math.sqrt(length);
  for (let line = symbol.startLine; line <= end; line++) {
    const text = sources.lineOf(symbol, line).slice(0, MAX_LINE_READ);
    if (!HAS_WORD.test(text)) continue;
    const own =
      TUNING.lineTerms * question.shareIn(text) +
      (calling.get(line) ?? (CALLS.test(text) ? TUNING.lineCall / 2 : 0)) +
      (DECIDES.test(text) ? TUNING.lineGuard : 0);
    const isAside =
      isComment(line) || IMPORT.test(text) || (line === symbol.line && isBody && length > 1 && seed?.why !== 'named');
    const isNested = !isBody && sources.of(symbol)?.symbolAt(line)?.key !== symbol.key;
    worths.set(line, Math.min(1, base + own) * (isAside ? TUNING.comment : 1) * (isNested ? 0.5 : 1));
  }
  return worths;
}

/** Half a statement, or a condition without what it guards, sends the reader to the file. */
export function completeStatements(worths: LineWorths, textOf: (line: number) => string): void {
  const own = new Map(worths);
  const joinsNext = (line: number) => OPENS.test(textOf(line)) || CONTINUES.test(textOf(line + 1));
  const lift = (line: number, worth: number) =>
    own.has(line) && worths.set(line, Math.max(worths.get(line) ?? 0, worth));
  for (const [line, worth] of own) {
    for (let at = line, left = worth * TUNING.spill; at < line + 3 && joinsNext(at); at++, left *= 0.8)
      lift(at + 1, left);
    if (joinsNext(line - 1)) lift(line - 1, worth * TUNING.spill * (DECIDES.test(textOf(line - 1)) ? 1.3 : 0.8));
  }
}
