/**
 * Follows an expression to where its value is written. The linker answers with types; a link pass often needs
 * the very object and the very string, through variables, parameters, returns and loops.
 *
 * A parameter has a value for each call, and a loop variable one for each item. Every result carries the choices that
 * led to it, and tracing a second expression under them keeps a path with the router that it was passed beside.
 */

import { CONSTRUCTOR } from '../../../core/facts/declaration.js';
import { ParameterFlag } from '../../../core/facts/expr.js';
import { NO_SLOT } from '../../../core/facts/facts.js';
import { declarationOf } from '../../../core/link/link-file.js';
import type { Linker } from '../../../core/link/linker.js';
import { pairArguments } from '../../../core/link/signatures.js';
import type { Meaning } from '../../../core/link/tracing.js';
import {
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  operand,
  UNKNOWN,
  type Value,
} from '../../../core/link/values.js';
import type { PassContext } from '../../../core/plugin/derived.js';
import { append, cached, groupBy } from '../../../core/util/collections.js';
import type { Place } from '../channel.js';
import {
  argumentOf,
  type Choices,
  derive,
  isCall,
  NO_CHOICES,
  receiverOf,
  type Term,
  type Traced,
  writtenField,
  writtenItems,
} from './terms.js';
import { textsOfExpr, textsOfTerms } from './texts.js';

/** A parameter of a declared function, by that function; or of a lambda, by an expression that only it has. */
type ParameterKey = LinkedDeclaration | LinkedExpr;

interface CallSite extends Place {
  readonly expr: LinkedExpr;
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
const WRITTEN = new Set(['literal', 'tuple', 'shape', 'signature', 'concat', 'nothing', 'unknown']);

export class Tracer {
  readonly linker: Linker;
  /** Calls and symbols at which tracing stops, such as those that make routers. */
  readonly stops = new Set<LinkedExpr | LinkedDeclaration>();
  /** What frameworks pass to the first parameter of callbacks. */
  readonly passed = new Map<ParameterKey, Term[]>();
  /** Where the calls in choices stand. */
  private readonly sites = new Map<LinkedExpr, CallSite>();
  private readonly hints: ReadonlyMap<string | undefined, Hint[]>;
  private readonly callers = new Map<LinkedDeclaration, readonly CallSite[]>();
  private readonly hidden = new Map<LinkedDeclaration, LinkedExpr[]>();
  private readonly testFiles = new Map<LinkedFile, boolean>();
  private steps = 0;

  constructor(
    readonly context: PassContext,
    hints: readonly Hint[] = [],
  ) {
    this.linker = context.linker;
    this.hints = groupBy(hints, ({ target }) => target?.name);
  }

  attempt<Result>(evaluate: () => Result): Result | undefined {
    return this.linker.tracker.attempt(evaluate);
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
    this.steps = 0;
    return this.follow({ expr, choices }, 0);
  }

  /** As `trace`, with each list replaced by its items. */
  traceItems(expr: LinkedExpr, choices = NO_CHOICES, depth = 0): Term[] {
    return this.trace(expr, choices).flatMap((term) => {
      const items = depth < 4 && !this.stops.has(term.expr) ? writtenItems(term.expr) : undefined;
      return items?.flatMap((item) => this.traceItems(item, term.choices, depth + 1)) ?? term;
    });
  }

  /** A field of an object literal. Empty if the object is known and lacks it; the object itself if it is not known. */
  traceField(object: LinkedExpr, name: string, choices: Choices): Term[] {
    return this.trace(object, choices).flatMap((term) => {
      const field = writtenField(term.expr, name);
      if (field) return this.trace(field, term.choices);
      return term.expr.op === 'shape' ? [] : term;
    });
  }

  /** Each string that an expression, or each of its items, may be. Absent and null are ''. */
  texts(expr: LinkedExpr | undefined, choices = NO_CHOICES): Traced[] {
    return textsOfExpr(this, expr, choices, 0);
  }

  /** As `texts`, for values that are traced already. */
  textsOf(terms: readonly Term[], choices = NO_CHOICES): Traced[] {
    return textsOfTerms(this, terms, choices, 0);
  }

  /** The outermost call that handed a value down through parameters, if it came that way. */
  writerOf({ choices }: Term | Traced): Place | undefined {
    return [...choices.values()].map((call) => this.sites.get(call)).findLast(Boolean);
  }

  private follow(term: Term, depth: number): Term[] {
    const { expr } = term;
    if (depth > MAX_DEPTH || this.steps++ > MAX_STEPS || WRITTEN.has(expr.op) || this.stops.has(expr)) return [term];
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
        return this.argument(term);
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
        return this.member(term, operand(expr), depth);
      case 'call':
      case 'construct':
        return this.returned(term);
      default:
        return this.held(term, this.valueOf(expr));
    }
  }

  private meant(term: Term, meaning: Meaning<LinkedExpr>, depth: number): Term[] {
    if (meaning.is === 'member') return this.member(term, meaning.of, depth);
    if (meaning.is === 'element') return this.elements(meaning.of, term.choices, depth);
    const { variable, of } = meaning;
    const origin = variable && this.valueOf(variable).origin;
    return [{ ...term, expr: variable && origin && this.stops.has(origin) ? variable : of }];
  }

  private passedTo(key: ParameterKey, choices: Choices): Term[] {
    return (this.passed.get(key) ?? []).map((one) => ({ ...one, choices: new Map([...choices, ...one.choices]) }));
  }

  private argument({ expr, choices }: Term): Term[] {
    const owner = declarationOf(this.valueOf(operand(expr, 1)));
    if (!owner) return [];
    const parameter = owner.type.args[expr.flags + 1];
    const chosen = choices.get(owner);
    const calls = chosen ? [chosen] : this.callsTo(owner).map((site) => site.expr);
    const given = calls.flatMap((call) => {
      const choice = this.attempt(() => this.linker.choose(call))?.find(({ callable }) => callable);
      const position = choice?.callable && pairArguments(choice.callable, choice.args).parameters.indexOf(parameter);
      // An extension method gets its first argument as the receiver.
      const receiver = expr.flags === 0 && operand(call).op !== 'member' ? receiverOf(operand(call)) : undefined;
      const argument = position === undefined || position < 0 ? receiver : call.args[position + 1];
      return { expr: argument ?? operand(expr), choices: chosen ? choices : new Map(choices).set(owner, call) };
    });
    return expr.flags === firstParameterOf(owner) && !chosen ? [...this.passedTo(owner, choices), ...given] : given;
  }

  private callsTo(owner: LinkedDeclaration): readonly CallSite[] {
    return cached(this.callers, owner, () => {
      // Constructions run a twin of the method that a language names its constructors by.
      const twin = this.linker.lookup(owner.scope, CONSTRUCTOR).find(({ slot }) => slot === owner.slot);
      const calls = this.context.callsTo(twin ?? owner).filter(({ file }) => !this.isTest(file));
      const sites = calls.map(({ expr, file, from, line }) => ({ expr, file, slot: from, line }));
      for (const site of sites) this.sites.set(site.expr, site);
      return sites;
    });
  }

  private isTest(file: LinkedFile): boolean {
    return cached(this.testFiles, file, () => this.context.symbolsIn(file.path)[0]?.isTest ?? false);
  }

  private lambdaParameter({ expr, choices }: Term, depth: number): Term[] {
    const expected = operand(expr);
    const callee = expected.op === 'expected' ? operand(expected).args[0] : undefined;
    if (!callee || expr.flags > 0) return [];
    const list = callee.file.policy.tracing?.loops?.includes(callee.name) ? receiverOf(callee) : undefined;
    if (list) return this.elements(list, choices, depth);
    return this.passedTo(callee, choices);
  }

  private elements(collection: LinkedExpr, choices: Choices, depth: number): Term[] {
    return this.follow({ expr: collection, choices }, depth).flatMap((list) => {
      const chosen = list.choices.get(list.expr);
      if (chosen) return { expr: chosen, choices: list.choices };
      const items = writtenItems(list.expr) ?? this.entriesOf(list, depth);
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

  private member(term: Term, of: LinkedExpr, depth: number): Term[] {
    const { expr, choices } = term;
    const { kind } = this.valueOf(of);
    const isPlace = kind === 'scope' || kind === 'type' || kind === 'variable' || kind === 'external';
    const objects = isPlace ? [] : this.follow({ expr: of, choices }, depth);
    const fields = objects.flatMap((object) => at(object, this.fieldIn(object.expr, expr.name)));
    if (fields.length > 0) return fields;
    const known = this.held(term, this.valueOf(expr));
    if (known.length > 0 || declarationOf(this.valueOf(expr))) return known;
    return objects.flatMap((object) => {
      const value = this.attempt(() => this.linker.member(this.linker.evaluate(object.expr), expr.name, expr));
      return value && declarationOf(value) ? { ...object, expr: derive(expr, 'member', [object.expr]) } : [];
    });
  }

  /** A field of a literal, which may also be given by its position, in the order of the type's fields. */
  private fieldIn(object: LinkedExpr, name: string): LinkedExpr | undefined {
    const named = writtenField(object, name);
    if (named || object.op !== 'construct' || !object.file.policy.tracing?.hasPositionalFields) return named;
    const type = this.valueOf(object);
    const members = type.kind === 'instance' ? this.linker.lookupAll(type.declaration.members) : [];
    const position = members.filter(({ form }) => form === 'variable').findIndex((field) => field.name === name);
    return position < 0 ? undefined : argumentOf(object, position);
  }

  private returned({ expr, choices }: Term): Term[] {
    const callee = this.calleeOf(expr);
    if (callee?.type.op !== 'signature') return [];
    const hinted = this.hintsOf(callee);
    const results = hinted.length > 0 ? hinted : [operand(callee.type)];
    const inner = new Map(choices).set(callee, expr);
    return results.flatMap((result) => (result.op === 'unknown' ? [] : { expr: result, choices: inner }));
  }

  /** What the variable behind a name was given. */
  private held(term: Term, value: Value): Term[] {
    const { origin, made } = value;
    if (origin && this.stops.has(origin)) return [];
    if (origin?.form !== 'variable' || origin.file.isPrelude) {
      return at(term, value.kind === 'shape' ? value.expr : origin ? undefined : made);
    }
    const hinted = this.hintsOf(origin);
    const declared = this.linker.lookup(origin.scope, origin.name).filter(({ form }) => form === 'variable');
    // One that has a type hides its value; one that has none is that value.
    const isHidden = ({ type }: LinkedDeclaration) => hinted.length > 0 && type.op !== 'inferred';
    const values = [...hinted, ...declared.filter((one) => !isHidden(one)).map(({ type }) => type)];
    const variable = origin.slot === NO_SLOT ? term.variable : origin;
    return values.map((expr) => ({ expr, choices: term.choices, variable }));
  }

  private hintsOf(declaration: LinkedDeclaration): LinkedExpr[] {
    const isAbout = ({ target }: Hint) => target && declarationOf(this.valueOf(target)) === declaration;
    return cached(this.hidden, declaration, () => {
      const hinted = (this.hints.get(declaration.name) ?? []).filter(isAbout).flatMap(({ value }) => value ?? []);
      return [...new Set([...hinted, ...this.context.valuesOf(declaration)])];
    });
  }

  pass(key: ParameterKey, term: Term): void {
    append(this.passed, key, term);
  }
}

function at(term: Term, expr: LinkedExpr | undefined): Term[] {
  return expr ? [{ expr, choices: term.choices }] : [];
}

function firstParameterOf({ type }: LinkedDeclaration): number {
  return (type.args[1]?.flags ?? 0) & ParameterFlag.Receiver ? 1 : 0;
}

function partOf(list: Term, position: number): Term[] {
  const items = writtenItems(list.expr);
  if (items) return at(list, items[position]);
  // Of a function's several results, a dependency's first one is taken for the call.
  return position === 0 && isCall(list.expr) ? [list] : [];
}
