/** What each line of a step is worth. A few deciding lines at each of many steps say more than two whole bodies. */
import { groupBy } from 'spangraph/plugin';
import { indentOf } from './branches.js';
import { isUser, type Step } from './flow.js';
import type { Links } from './links.js';
import type { Question } from './question.js';
import type { Sources } from './sources.js';
import { TUNING } from './tuning.js';
import type { Turns } from './turns.js';

const MAX_LINES_READ = 1500;
const MAX_LINE_READ = 400;
const MAX_LINES_GUARDED = 4;
const CONDITION = /^\W*(if|elif|elsif|else|unless|when|case|switch|match|guard|while)\b/;
const OUTCOME = /^\W*(throw|raise|return)\b/;
const CALLS = /\w[(!]/;
const COMMENT = /^\s*(\/\/|\/?\*|#(?![[a-z])|<!--|"""|''')/;
export const IMPORT = /^\s*(import|from|use|using|require|#include)\s/;
/** Like a comment, it tells in the question's words what the lines around it do. */
const LOGS = /^\s*([\w$]+(\.|->))?_?(s?log|logger|logging|console)(\.|::|->)\w+\(/i;
const HAS_WORD = /[\p{L}\p{N}]/u;
/** The statement goes on in the next line, or began in the one before. */
const OPENS = /([([{,=:+?\\]|&&|\|\||=>)\s*$/;
const CONTINUES = /^\s*(\??\.|->|&&|\|\||[?:+] )/;

/** By line number. */
export type LineWorths = Map<number, number>;

const openingOf = (text: string): string => text.match(/\w+/g)?.slice(0, 3).join(' ') ?? '';

export class LineWeigher {
  constructor(
    private readonly question: Question,
    private readonly links: Links,
    private readonly turns: Turns,
    private readonly sources: Sources,
  ) {}

  /** `needed` are the lines that are shown in any case. */
  weigh(step: Step, needed: readonly number[]): LineWorths {
    const { symbol } = step;
    const textOf = (line: number) => this.sources.lineOf(symbol, line).slice(0, MAX_LINE_READ);
    const worths = symbol.startLine === 0 ? new Map() : this.ownWorths(step, textOf);
    for (const line of needed) {
      worths.set(line, 1);
      const condition = conditionAround(line, symbol.line, textOf);
      if (condition) worths.set(condition, Math.max(TUNING.condition, worths.get(condition) ?? 0));
    }
    completeStatements(worths, textOf);
    return worths;
  }

  private ownWorths(step: Step, textOf: (line: number) => string): LineWorths {
    const { symbol } = step;
    const source = this.sources.of(symbol);
    const end = Math.min(symbol.endLine, symbol.startLine + MAX_LINES_READ);
    const isBody = !symbol.is('type', 'container');
    const isNamed = step.root.why === 'named' && !step.side;
    // A short body is worth showing whole, and more so where an issue's fix may go anywhere in it.
    const fullness = this.question.isLong ? TUNING.longBase : isNamed ? TUNING.namedBase : TUNING.lineBase;
    const base = (isBody ? fullness : 0) / Math.sqrt(end - symbol.line + 1);
    const scale = isUser(step, this.question) ? TUNING.userLines : isBody ? 1 : TUNING.wholeLines;
    const acting = this.actingLines(step);
    const skipped = this.turns.linesNotRun(symbol, step.link);
    const worths: LineWorths = new Map();
    const texts = Array.from({ length: end - symbol.startLine + 1 }, (_, at) => textOf(symbol.startLine + at));
    const shares = this.question.sharesIn(texts);
    const alike = groupBy(texts, openingOf);
    for (const [at, text] of texts.entries()) {
      const line = symbol.startLine + at;
      if (!HAS_WORD.test(text) || skipped.has(line)) continue;
      const own =
        TUNING.lineTerms * (shares[at] as number) +
        (acting.get(line) ?? (CALLS.test(text) ? TUNING.lineCall : 0)) +
        (CONDITION.test(text) || OUTCOME.test(text) ? TUNING.lineGuard : 0);
      const isHead = line === symbol.line && end > line && !isNamed;
      const isAside = isHead || source?.isComment(line) || [COMMENT, IMPORT, LOGS].some((kind) => kind.test(text));
      const isNested =
        !symbol.is('value') && source?.symbolAt(line)?.key !== symbol.key && !this.links.isJunction(symbol);
      // Lines that all begin alike, as those that pass an error on do, are routine.
      const routine = (alike.get(openingOf(text))?.length ?? 1) ** -TUNING.routine;
      worths.set(
        line,
        scale * routine * Math.min(1, base + own) * (isAside ? TUNING.comment : 1) * (isNested ? TUNING.nested : 1),
      );
    }
    if (isNamed) worths.set(symbol.line, 1);
    return worths;
  }

  /** The lines that change what is stored, or call what might have been a step. */
  private actingLines({ symbol }: Step): LineWorths {
    const acting: LineWorths = new Map();
    const note = (lines: readonly number[], worth: number) => {
      for (const line of lines) acting.set(line, Math.max(worth, acting.get(line) ?? 0));
    };
    for (const { link, odds } of this.turns.below(symbol)) note(link.lines, TUNING.lineCall + TUNING.lineTurn * odds);
    for (const { way, lines } of this.links.down(symbol)) {
      if (way === 'changes' || way === 'reads') note(lines, way === 'changes' ? 1 : TUNING.lineRead);
    }
    return acting;
  }
}

/** The condition under which a line runs, going by indentation. */
function conditionAround(line: number, first: number, textOf: (line: number) => string): number | undefined {
  let indent = indentOf(textOf(line));
  for (let at = line - 1; at > Math.max(first, line - MAX_LINES_READ); at--) {
    const text = textOf(at);
    if (!HAS_WORD.test(text) || indentOf(text) >= indent) continue;
    if (CONDITION.test(text)) return at;
    indent = indentOf(text);
  }
  return undefined;
}

/** The first line under a condition that does something. */
function guardedBy(condition: number, textOf: (line: number) => string): number | undefined {
  for (let line = condition + 1; line <= condition + MAX_LINES_GUARDED; line++) {
    const text = textOf(line);
    if (indentOf(text) <= indentOf(textOf(condition))) break;
    if ((CALLS.test(text) || OUTCOME.test(text)) && !COMMENT.test(text) && !LOGS.test(text)) return line;
  }
  return undefined;
}

/** Half a statement, or a condition without what it guards, sends the reader to the file. */
function completeStatements(worths: LineWorths, textOf: (line: number) => string): void {
  const own = new Map(worths);
  const joinsNext = (line: number) => OPENS.test(textOf(line)) || CONTINUES.test(textOf(line + 1));
  const lift = (line: number, worth: number) =>
    own.has(line) && worths.set(line, Math.max(worths.get(line) ?? 0, worth));
  for (const [line, worth] of own) {
    for (let far = 1; far <= TUNING.spillLines && joinsNext(line + far - 1); far++)
      lift(line + far, worth * TUNING.spill ** far);
    const guarded = CONDITION.test(textOf(line)) && guardedBy(line, textOf);
    if (guarded) lift(guarded, worth * TUNING.guarded);
    if (joinsNext(line - 1)) lift(line - 1, worth * TUNING.spill ** (CONDITION.test(textOf(line - 1)) ? 1 : 2));
  }
}
