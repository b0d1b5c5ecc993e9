/** The strings that traced values spell: literals, templates, and what the standard library makes of them. */
import type { TextRule } from '../../../core/link/tracing.js';
import { type LinkedExpr, operand } from '../../../core/link/values.js';
import { cached } from '../../../core/util/collections.js';
import {
  argumentOf,
  type Choices,
  End,
  HOLE,
  isCall,
  OPEN,
  receiverOf,
  type Term,
  type Traced,
  writtenItems,
} from './terms.js';
import type { Tracer } from './tracer.js';

type Part = LinkedExpr | string;

const MAX_TEXTS = 500;
const MAX_DEPTH = 20;

/** Stands for a value that is absent. Code does not join that into a string, so the branch that would is not taken. */
const ABSENT = '\uFDD0';

export function finished(texts: readonly Traced[]): Traced[] {
  return texts.map((one) => (one.text.includes(ABSENT) ? { ...one, text: one.text.replaceAll(ABSENT, HOLE) } : one));
}

export function textsOfExpr(tracer: Tracer, expr: LinkedExpr | undefined, choices: Choices, depth: number): Traced[] {
  if (!expr) return [{ text: '', choices }];
  if (depth > MAX_DEPTH) return [{ text: HOLE, choices }];
  return textsOfTerms(tracer, tracer.trace(expr, choices), choices, depth);
}

export function textsOfTerms(tracer: Tracer, terms: readonly Term[], choices: Choices, depth: number): Traced[] {
  const given = terms.filter(({ expr }) => expr.op !== End.Absent);
  const options = (given.length > 0 ? given : terms).slice(0, MAX_TEXTS).map((term) => {
    const items = writtenItems(term.expr)?.flatMap((item) => textsOfExpr(tracer, item, term.choices, depth + 1));
    return items ?? textsOfTerm(tracer, term, depth + 1);
  });
  // `setting || '/api'` is taken for its default.
  const defaults = new Set(
    options.flat().flatMap((one) => (one.text.includes(HOLE) || one.text.includes(ABSENT) ? [] : [one.choices])),
  );
  const isOverride = ({ text, choices }: Traced) =>
    options.length > 1 && text.startsWith(HOLE) && defaults.has(choices);
  const possible = options.flat().filter(({ text }) => !text.includes(ABSENT));
  const kept = (possible.length > 0 ? possible : options.flat()).filter((one) => !isOverride(one));
  return kept.length > 0 ? distinct(kept) : [{ text: '', choices }];
}

function distinct(texts: readonly Traced[]): Traced[] {
  const seen = new Map<Choices, Set<string>>();
  return texts.filter(({ text, choices }) => {
    const known = cached(seen, choices, () => new Set());
    return !known.has(text) && known.add(text);
  });
}

function joined(tracer: Tracer, parts: readonly Part[], choices: Choices, depth: number): Traced[] {
  let texts: Traced[] = [{ text: '', choices }];
  for (const part of parts) {
    texts = texts.slice(0, MAX_TEXTS).flatMap((head) => {
      const tails =
        typeof part === 'string' ? [{ ...head, text: part }] : textsOfExpr(tracer, part, head.choices, depth);
      return tails.map((tail) => ({ ...tail, text: head.text + tail.text }));
    });
  }
  return texts;
}

/** `if (id) url += id` is taken to run unless the value is absent. With a fixed text, it may run or not. */
function appended(tracer: Tracer, expr: LinkedExpr, choices: Choices, depth: number): Traced[] {
  const [before, added] = [operand(expr), operand(expr, 1)];
  const values = (added.op === 'concat' ? added.args.slice(1) : [added]).filter(({ op }) => op !== 'literal');
  const isAbsent = (value: LinkedExpr) =>
    tracer.trace(value, choices).every(({ expr: { op } }) => op === End.Absent || op === 'nothing');
  const without = () => textsOfExpr(tracer, before, choices, depth);
  if (values.some(isAbsent)) return without();
  return [...(values.length === 0 ? without() : []), ...joined(tracer, [before, added], choices, depth)];
}

function textsOfTerm(tracer: Tracer, { expr, choices }: Term, depth: number): Traced[] {
  if (expr.op === 'nothing') return [{ text: '', choices }];
  if (expr.op === 'concat') return joined(tracer, expr.args.slice(1), choices, depth);
  if (expr.op === End.Absent) return [{ text: ABSENT, choices }];
  if (expr.op === End.Open) return [{ text: OPEN, choices }];
  if (expr.op === 'appended') return appended(tracer, expr, choices, depth);
  const parts = isCall(expr) ? partsOfCall(tracer, expr) : undefined;
  if (parts) return joined(tracer, parts, choices, depth);
  const value = tracer.valueOf(expr);
  return [{ text: value.kind === 'literal' ? value.text : HOLE, choices }];
}

/** What a call of the standard library puts a string together from. */
function partsOfCall(tracer: Tracer, call: LinkedExpr): Part[] | undefined {
  const rules = call.file.policy.tracing?.texts ?? {};
  const ruleFor = (key: string) => (Object.hasOwn(rules, key) ? rules[key] : undefined);
  const callee = operand(call);
  const value = tracer.valueOf(callee);
  const ofFunction = value.kind === 'external' ? ruleFor(value.path) : undefined;
  if (ofFunction) return partsByRule(tracer, ofFunction, call, undefined);
  const receiver = receiverOf(callee);
  const ofMethod = receiver && ruleFor(`.${callee.name}`);
  return ofMethod && partsByRule(tracer, ofMethod, call, receiver);
}

function partsByRule(tracer: Tracer, rule: TextRule, call: LinkedExpr, receiver: LinkedExpr | undefined) {
  const args = call.args.slice(1);
  if ('drops' in rule && rule.drops && args[rule.keeps]?.op === 'literal')
    return [args[rule.keeps]?.name.replace(rule.drops, '') ?? HOLE];
  if ('keeps' in rule) return [(rule.keeps === 'receiver' ? receiver : argumentOf(call, rule.keeps)) ?? HOLE];
  if ('joins' in rule) return args.flatMap((arg, index): Part[] => (index > 0 ? [rule.joins, arg] : [arg]));
  const [format, ...values] = receiver ? [receiver, ...args] : args;
  const template = format && tracer.valueOf(format);
  if (template?.kind !== 'literal') return undefined;
  const pieces = template.text.split(rule.fills);
  return pieces.flatMap((text, index): Part[] => (index > 0 ? [values[index - 1] ?? HOLE, text] : [text]));
}
