/**
 * Follows an expression to where its value is written. The linker answers with types; a link pass often needs
 * the very object and the very string, through variables, parameters, returns and loops.
 *
 * A parameter has a value for each call, and a loop variable one for each item. Every result carries the choices that
 * led to it, and tracing a second expression under them keeps a path with the router that it was passed beside.
 */

import { Trait } from '../../../core/facts/declaration.js';
import { showsValue } from '../../../core/facts/expr.js';
import { type Holding, NO_SLOT } from '../../../core/facts/facts.js';
import { declarationOf } from '../../../core/link/link-file.js';
import type { Linker } from '../../../core/link/linker.js';
import type { Meaning } from '../../../core/link/tracing.js';
import { type LinkedDeclaration, type LinkedExpr, operand, UNKNOWN, type Value } from '../../../core/link/values.js';
import type { PassContext } from '../../../core/plugin/derived.js';
import { append, cached, groupBy } from '../../../core/util/collections.js';
import type { Place } from '../channel.js';
import { argumentTerms } from './arguments.js';
import { fieldTerms, memberTerms, openOnSelf, overrideOf } from './members.js';
import { registeredItems } from './registries.js';
import {
  at,
  type Choices,
  derive,
  End,
  isCall,
  NO_CHOICES,
  receiverOf,
  type Term,
  type Traced,
  writtenField,
  writtenItems,
} from './terms.js';
import { finished, textsOfExpr, textsOfTerms } from './texts.js';

/** A parameter of a declared function, by that function; or of a lambda, by an expression that only it has. */
type ParameterKey = LinkedDeclaration | LinkedExpr;

/**
 * Keeps tracing within one caller's view. The parameters of the functions that `isOpen` accepts, and the fields that
 * only a subclass or a construction gives a value, end as `OPEN` instead of leading to every caller. A variable holds
 * only what its own file or its object's classes assign to it.
 */
export interface OpenTracing {
  isOpen(owner: LinkedDeclaration): boolean;
}

/** Which assignments to a field count, and the files of its object's classes. */
interface Assigners {
  readonly paths: readonly string[];
  counts(holding: Holding<LinkedExpr>): boolean;
}

/** What a framework knows that a variable holds, or a function returns. */
interface Hint {
  readonly target?: LinkedExpr | undefined;
  readonly value?: LinkedExpr | undefined;
}

const MAX_DEPTH = 40;
/** Bounds the work for one expression, however the code branches. */
const MAX_STEPS = 20_000;
/** Operations that stand for their first operand. */
const AS_FIRST = new Set(['inferred', 'await', 'named', 'spread']);
const WRITTEN = new Set([
  'literal',
  'tuple',
  'shape',
  'signature',
  'concat',
  'appended',
  'nothing',
  'unknown',
  End.Absent,
  End.Open,
]);

export class Tracer {
  readonly linker: Linker;
  /** Calls and symbols at which tracing stops, such as those that make routers. */
  readonly stops = new Set<LinkedExpr | LinkedDeclaration>();
  /** What frameworks pass to the first parameter of callbacks. */
  readonly passed = new Map<ParameterKey, Term[]>();
  /** Whether a list that is looked up by a constant is taken to hold the objects that are registered with it. */
  followsRegistries = false;
  /** Where the calls in choices stand. */
  private readonly sites = new Map<LinkedExpr, Place>();
  private readonly hints: ReadonlyMap<string | undefined, Hint[]>;
  private readonly callers = new Map<LinkedDeclaration, readonly LinkedExpr[]>();
  private readonly hidden = new Map<LinkedDeclaration, Holding<LinkedExpr>[]>();
  private readonly testFiles = new Map<string, boolean>();
  private steps = 0;
  /** What all traces together may still take. */
  private allowance = Number.POSITIVE_INFINITY;

  constructor(
    readonly context: PassContext,
    hints: readonly Hint[] = [],
    readonly open?: OpenTracing,
  ) {
    this.linker = context.linker;
    this.hints = groupBy(hints, ({ target }) => target?.name);
  }

  attempt<Result>(evaluate: () => Result): Result | undefined {
    return this.linker.tracker.attempt(evaluate);
  }

  /** Bounds all the traces that follow, together. Past the bound, each expression is its own end. */
  allow(steps: number): void {
    this.allowance = steps;
  }

  valueOf(expr: LinkedExpr): Value {
    return this.attempt(() => this.linker.evaluate(expr)) ?? UNKNOWN;
  }

  /** The function of this repository that a call runs. */
  calleeOf(call: LinkedExpr): LinkedDeclaration | undefined {
    const [choice] = this.attempt(() => this.linker.choose(call)) ?? [];
    const declaration = choice?.constructed ? undefined : choice?.callable?.declaration;
    return declaration?.file.isPrelude ? undefined : declaration;
  }

  /** Never empty: an expression that leads nowhere is its own end. */
  trace(expr: LinkedExpr, choices = NO_CHOICES): Term[] {
    this.context.checkTime();
    this.steps = 0;
    return this.follow({ expr, choices }, 0);
  }

  /** As `trace`, with each list replaced by its items. */
  traceItems(expr: LinkedExpr, choices = NO_CHOICES, depth = 0): Term[] {
    return this.trace(expr, choices).flatMap((term) => {
      const items = depth < 4 && !this.stops.has(term.expr) ? writtenItems(term.expr) : undefined;
      return items?.flatMap((item) => this.traceItems(listOf(item), term.choices, depth + 1)) ?? term;
    });
  }

  /** A field of an object literal. Empty if the object is known and lacks it; the object itself if it is not known. */
  traceField(object: LinkedExpr, name: string, choices: Choices): Term[] {
    return this.trace(object, choices).flatMap((term) => {
      const fields = fieldTerms(this, term, name, 0);
      if (!fields) return term;
      return fields.flatMap((field) => this.trace(field.expr, field.choices));
    });
  }

  /** Each string that an expression, or each of its items, may be. No expression and null are ''. */
  texts(expr: LinkedExpr | undefined, choices = NO_CHOICES): Traced[] {
    return finished(textsOfExpr(this, expr, choices, 0));
  }

  /** As `texts`, for values that are traced already. */
  textsOf(terms: readonly Term[], choices = NO_CHOICES): Traced[] {
    return finished(textsOfTerms(this, terms, choices, 0));
  }

  /** The outermost call that handed a value down through parameters, if it came that way. */
  writerOf({ choices }: Term | Traced): Place | undefined {
    return [...choices.values()].map((call) => this.sites.get(call)).findLast(Boolean);
  }

  /** As `trace`, within a trace that is under way. */
  follow(term: Term, depth: number): Term[] {
    const { expr } = term;
    const isSpent = this.steps++ > MAX_STEPS || this.allowance-- <= 0;
    if (isSpent || depth > MAX_DEPTH || WRITTEN.has(expr.op) || this.stops.has(expr)) return [term];
    const next = this.step(term, depth + 1);
    if (next.length === 0) return [term];
    return next.flatMap((one) =>
      one.expr === expr && one.choices === term.choices ? one : this.follow(one, depth + 1),
    );
  }

  /** The expressions that one stands for, one step on. */
  private step(term: Term, depth: number): Term[] {
    const { expr, choices } = term;
    const inside = (inner: LinkedExpr) => this.follow({ expr: inner, choices }, depth);
    if (AS_FIRST.has(expr.op)) return [{ ...term, expr: operand(expr) }];
    const meaning = expr.file.policy.tracing?.meaningOf?.(expr);
    if (meaning) return this.meant(term, meaning, depth);
    switch (expr.op) {
      case 'typed':
        return [{ ...term, expr: operand(expr, 1) }];
      case 'union':
      case 'firstKnown':
        return expr.args.map((option) => ({ ...term, expr: option }));
      case 'instance':
        return this.passedTo(expr, choices);
      case 'argument':
        return argumentTerms(this, term, depth);
      case 'parameterOf':
        return this.lambdaParameter(term, depth);
      case 'element':
        return this.elements(operand(expr), choices, depth);
      case 'part':
        return inside(operand(expr)).flatMap((list) => partOf(list, expr.flags));
      case 'index': {
        const key = this.valueOf(operand(expr, 1));
        if (key.kind !== 'literal') return [];
        return inside(operand(expr)).flatMap((one) =>
          at(one, writtenField(one.expr, key.text) ?? writtenItems(one.expr)?.[+key.text]),
        );
      }
      case 'member':
        return memberTerms(this, term, operand(expr), depth);
      case 'call':
      case 'construct':
        return this.returned(term);
      default:
        return this.held(term, this.valueOf(expr));
    }
  }

  private meant(term: Term, meaning: Meaning<LinkedExpr>, depth: number): Term[] {
    if (meaning.is === 'member') return memberTerms(this, term, meaning.of, depth);
    if (meaning.is === 'element') return this.elements(meaning.of, term.choices, depth);
    const { variable, of } = meaning;
    const origin = variable && this.valueOf(variable).origin;
    return [{ ...term, expr: variable && origin && this.stops.has(origin) ? variable : of }];
  }

  passedTo(key: ParameterKey, choices: Choices): Term[] {
    return (this.passed.get(key) ?? []).map((one) => ({ ...one, choices: new Map([...choices, ...one.choices]) }));
  }

  /** The calls outside tests of a function, and of those that it implements. */
  callsTo(owner: LinkedDeclaration): readonly LinkedExpr[] {
    return cached(this.callers, owner, () => {
      const { context } = this;
      const calls = [owner, ...context.contractsOf(owner)].flatMap((called) => {
        const paths = context.filesCalling(called).filter((path) => !this.isTest(path));
        return paths.flatMap((path) => context.callsTo(called, path));
      });
      for (const { expr, file, from, line } of calls) this.sites.set(expr, { file, slot: from, line });
      return calls.map(({ expr }) => expr);
    });
  }

  private isTest(path: string): boolean {
    return cached(this.testFiles, path, () => this.context.symbolsIn(path)[0]?.isTest ?? false);
  }

  private lambdaParameter({ expr, choices }: Term, depth: number): Term[] {
    const expected = operand(expr);
    const written = expected.op === 'expected' ? operand(expected).args[0] : undefined;
    if (!written || expr.flags > 0) return [];
    const meaning = written.file.policy.tracing?.meaningOf?.(written);
    const callee = meaning?.is === 'value' && !meaning.variable ? meaning.of : written;
    const list = callee.file.policy.tracing?.loops?.includes(callee.name) ? receiverOf(callee) : undefined;
    if (list) return this.elements(list, choices, depth);
    return this.passedTo(callee, choices);
  }

  private elements(collection: LinkedExpr, choices: Choices, depth: number): Term[] {
    return this.follow({ expr: collection, choices }, depth).flatMap((list) => {
      const chosen = list.choices.get(list.expr);
      if (chosen) return { expr: chosen, choices: list.choices };
      const written = writtenItems(list.expr) ?? this.entriesOf(list, depth);
      const items = written.length === 0 && this.followsRegistries ? registeredItems(this, list) : written;
      return items.map((item) => ({ expr: item, choices: new Map(list.choices).set(list.expr, item) }));
    });
  }

  /** The key and value pairs of `Object.entries(table)` or `table.items()`, or the values alone. */
  private entriesOf({ expr, choices }: Term, depth: number): LinkedExpr[] {
    const callee = isCall(expr) ? operand(expr) : undefined;
    const lists = expr.file.policy.tracing?.lists ?? {};
    if (callee?.op !== 'member' || !Object.hasOwn(lists, callee.name)) return [];
    const tables = this.follow({ expr: expr.args[1] ?? operand(callee), choices }, depth);
    const fields = tables.flatMap((table) => (table.expr.op === 'shape' ? table.expr.args : []));
    if (lists[callee.name] === 'values') return fields;
    return fields.map((field) => {
      const key = derive(field, 'literal', [derive(field, 'unknown', [])]);
      return derive(field, 'tuple', [key, key, field]);
    });
  }

  private returned(term: Term): Term[] {
    const { expr, choices } = term;
    const callee = overrideOf(this, term) ?? this.calleeOf(expr);
    if (callee?.type.op !== 'signature') return [];
    const hinted = this.holdingsOf(callee).map(({ value }) => value);
    if (hinted.length === 0 && callee.traits & Trait.Abstract)
      return openOnSelf(this, { expr: operand(expr), choices });
    const results = hinted.length > 0 ? hinted : [operand(callee.type)];
    const inner = new Map(choices).set(callee, expr);
    return results.flatMap((result) => (result.op === 'unknown' ? [] : { expr: result, choices: inner }));
  }

  /** What the variable behind a name was given. */
  held(term: Term, value: Value, assigners?: Assigners): Term[] {
    const { origin, made } = value;
    if (origin && this.stops.has(origin)) return [];
    if (origin?.form !== 'variable' || origin.file.isPrelude) {
      return at(term, value.kind === 'shape' ? value.expr : origin ? undefined : made);
    }
    const hinted = this.holdingsOf(origin, assigners?.paths).filter((one) => assigners?.counts(one) ?? true);
    const declared = this.linker.lookup(origin.scope, origin.name).filter(({ form }) => form === 'variable');
    // A declaration with a written type says nothing of its value. Without one, its `type` is the value itself.
    const isHidden = ({ type }: LinkedDeclaration) =>
      hinted.length > 0 && (type.op !== 'inferred' || !showsValue(operand(type)));
    const values = [...hinted.map((one) => one.value), ...declared.flatMap((one) => (isHidden(one) ? [] : one.type))];
    const variable = origin.slot === NO_SLOT ? term.variable : origin;
    return [...new Set(values)].map((expr) => ({ expr, choices: term.choices, variable }));
  }

  private holdingsOf(declaration: LinkedDeclaration, paths: readonly string[] = []): Holding<LinkedExpr>[] {
    if (this.open) return this.context.holdingsOf(declaration, [...new Set([declaration.file.path, ...paths])]);
    return cached(this.hidden, declaration, () => {
      const hinted = (this.hints.get(declaration.name) ?? []).flatMap(({ target, value }) =>
        target && value && declarationOf(this.valueOf(target)) === declaration ? { target, value } : [],
      );
      return [...hinted, ...this.context.holdingsOf(declaration)];
    });
  }

  pass(key: ParameterKey, term: Term): void {
    append(this.passed, key, term);
  }
}

/** The list that a spread item stands for, or else the item. */
function listOf(item: LinkedExpr): LinkedExpr {
  return item.op === 'spread' && operand(item).op === 'element' ? operand(operand(item)) : item;
}

function partOf(list: Term, position: number): Term[] {
  const items = writtenItems(list.expr);
  if (items) return at(list, items[position]);
  // Where a dependency's function has several results, the call itself stands for the first.
  return position === 0 && isCall(list.expr) ? [list] : [];
}
