/** The strings that an expression may be. */
import { HOLE, type LinkedDeclaration, type LinkedExpr, operand } from 'spangraph/framework';
import { ANY, UNKNOWN_PART } from './table.js';
import { argumentOf, type Choices, isCall, itemsOf, type Term, type Tracer } from './tracer.js';

export interface Traced {
  /** With `HOLE` for each part that is not known. */
  readonly text: string;
  readonly choices: Choices;
}

const MAX_TEXTS = 500;
const MAX_DEPTH = 12;
const VERB = /(?:^|[.:]|Method)(get|post|put|patch|delete|head|options|trace|connect)$/i;
/** Calls that give the text of their receiver or their argument, as far as a path goes. */
const KEEPS_RECEIVER = new Set(['to_string', 'to_owned', 'as_str', 'into', 'toString', 'rstrip', 'strip', 'trim']);
const READS_VARIABLE = /^os\.(getenv|environ\.get)$/;

/** Each string of `expr`, or of its items. Absent and null are ''. */
export function textsOf(tracer: Tracer, expr: LinkedExpr | undefined, choices: Choices, depth = 0): Traced[] {
  if (!expr) return [{ text: '', choices }];
  if (depth > MAX_DEPTH) return [{ text: HOLE, choices }];
  return textsOfTerms(tracer, tracer.trace(expr, choices), choices, depth);
}

export function textsOfTerms(tracer: Tracer, terms: readonly Term[], choices: Choices, depth = 0): Traced[] {
  const options = terms.slice(0, MAX_TEXTS).map((term) => {
    const items = itemsOf(term.expr)?.flatMap((item) => textsOf(tracer, item, term.choices, depth + 1));
    return items ?? textsOfTerm(tracer, term, depth + 1);
  });
  // `setting || '/api'` is taken for its default.
  const defaults = new Set(options.flat().flatMap((one) => (one.text.includes(HOLE) ? [] : [one.choices])));
  const isOverride = ({ text, choices }: Traced) =>
    options.length > 1 && text.startsWith(HOLE) && defaults.has(choices);
  const kept = options.flat().filter((one) => !isOverride(one));
  return kept.length > 0 ? kept : [{ text: '', choices }];
}

function joined(tracer: Tracer, parts: readonly (LinkedExpr | string)[], choices: Choices, depth: number): Traced[] {
  let texts: Traced[] = [{ text: '', choices }];
  for (const part of parts) {
    texts = texts.slice(0, MAX_TEXTS).flatMap((head) => {
      const tails = typeof part === 'string' ? [{ ...head, text: part }] : textsOf(tracer, part, head.choices, depth);
      return tails.map((tail) => ({ ...tail, text: head.text + tail.text }));
    });
  }
  return texts;
}

function textsOfTerm(tracer: Tracer, { expr, choices, variable }: Term, depth: number): Traced[] {
  if (expr.op === 'nothing') return [{ text: '', choices }];
  if (expr.op === 'concat') return joined(tracer, expr.args.slice(1), choices, depth);
  const parts = isCall(expr) ? partsOfCall(tracer, expr) : undefined;
  if (parts) return joined(tracer, parts, choices, depth);
  const value = tracer.valueOf(expr);
  if (value.kind === 'literal') return [{ text: value.text, choices }];
  return [{ text: (variable && writtenText(tracer, variable)) ?? HOLE, choices }];
}

/** What a call of the standard library puts a string together from. */
function partsOfCall(tracer: Tracer, call: LinkedExpr): (LinkedExpr | string)[] | undefined {
  const callee = operand(call);
  const args = call.args.slice(1);
  const value = tracer.valueOf(callee);
  const path = value.kind === 'external' ? value.path : '';
  const fill = (format: LinkedExpr | undefined, values: readonly LinkedExpr[], mark: RegExp) => {
    const template = format && tracer.valueOf(format);
    if (template?.kind !== 'literal') return undefined;
    return template.text.split(mark).flatMap((text, index) => (index > 0 ? [values[index - 1] ?? HOLE, text] : text));
  };
  if (path === 'fmt.Sprintf') return fill(args[0], args.slice(1), /%[a-z]/);
  if (/^path\.(posix\.)?join$/i.test(path)) return args.flatMap((arg, index) => (index > 0 ? ['/', arg] : arg));
  if (READS_VARIABLE.test(path)) return [argumentOf(call, 1) ?? HOLE];
  if (callee.op !== 'member') return undefined;
  if (callee.name === 'format') return fill(operand(callee), args, /\{\w*\}/);
  return KEEPS_RECEIVER.has(callee.name) ? [operand(callee)] : undefined;
}

/** The string that a variable starts with, where its declared type is all that the linker keeps. */
function writtenText(tracer: Tracer, { file, slot }: LinkedDeclaration): string | undefined {
  const symbol = tracer.context.symbolsIn(file.path).find((one) => one.slot === slot && one.file.id === file.id);
  return /^[^=(]*= ?(?:os\.(?:getenv|environ\.get)\([^,]+, )?(["'`])([^"'`$\\]+)\1\)?;?$/.exec(
    symbol?.signature ?? '',
  )?.[2];
}

/** Upper-case HTTP methods, from strings or from constants that are named for them. */
export function methodsOf(tracer: Tracer, expr: LinkedExpr | undefined, choices: Choices, fallback = ANY): Traced[] {
  const terms = expr ? tracer.traceItems(expr, choices) : [];
  if (terms.length === 0) return [{ text: fallback, choices }];
  return terms.flatMap((term) => {
    const value = tracer.valueOf(term.expr);
    const named = VERB.exec(value.kind === 'external' ? value.path : term.expr.name)?.[1];
    const texts = named ? [{ text: named, choices: term.choices }] : textsOfTerm(tracer, term, 0);
    return texts.map(({ text, choices }) => {
      if (/^(all|any|\*)$/i.test(text)) return { text: ANY, choices };
      return { text: text.includes(HOLE) ? UNKNOWN_PART : text.toUpperCase() || fallback, choices };
    });
  });
}
