/**
 * Follows an expression to where its value is written. The linker answers with types; a route needs the very router
 * and the very string, through variables, parameters, returns and loops.
 *
 * A parameter has a value for each call, and a loop variable one for each item. Every result carries the choices that
 * led to it, and tracing a second expression under them keeps a path with the router that it was passed beside.
 */

import {
  CONSTRUCTOR,
  declarationOf,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  type Linker,
  NO_SLOT,
  operand,
  ParameterFlag,
  type PassContext,
  pairArguments,
  UNKNOWN,
  type Value,
} from 'spangraph/framework';
import { append, cached, groupBy } from 'spangraph/plugin';
import type { Stated } from './statements.js';

/** For a function, the call that runs it; for a list, the item in hand. */
export type Choices = ReadonlyMap<LinkedDeclaration | LinkedExpr, LinkedExpr>;
export const NO_CHOICES: Choices = new Map();

export interface Term {
  readonly expr: LinkedExpr;
  readonly choices: Choices;
  /** The last variable that held it. */
  readonly variable?: LinkedDeclaration | undefined;
}

/** A parameter of a declared function, by that function; or of a lambda, by an expression that only it has. */
export type ParameterKey = LinkedDeclaration | LinkedExpr;

export interface CallSite {
  readonly expr: LinkedExpr;
  readonly file: LinkedFile;
  readonly from: number;
  readonly line: number;
}

const MAX_DEPTH = 40;
/** Bounds the work for one expression, however the code branches. */
const MAX_STEPS = 20_000;
/** Operations that stand for their first operand, or for their last. Some belong to a language. */
const AS_FIRST = new Set(['inferred', 'await', 'named', 'spread', 'enter']);
const AS_LAST = new Set(['assigned', 'current', 'constant']);
const WRITTEN = new Set(['literal', 'tuple', 'shape', 'signature', 'concat', 'nothing', 'unknown', 'sharedRouter']);
const LOOPING_METHODS = new Set(['forEach', 'map', 'for_each', 'each']);

export function isCall({ op }: LinkedExpr): boolean {
  return op === 'call' || op === 'construct';
}

/** C# writes a member as `select` (surroundings, receiver). */
export function receiverOf(callee: LinkedExpr): LinkedExpr | undefined {
  return callee.op === 'member' ? operand(callee) : callee.op === 'select' ? callee.args[1] : undefined;
}

export function argumentOf(call: LinkedExpr, key: number | string): LinkedExpr | undefined {
  const args = call.args.slice(1);
  if (typeof key === 'number') return args.filter(({ op }) => op !== 'named').at(key);
  return args.find(({ op, name }) => op === 'named' && name === key);
}

export class Tracer {
  readonly linker: Linker;
  /** Calls and symbols at which tracing stops, since they are routers. */
  readonly stops = new Set<LinkedExpr | LinkedDeclaration>();
  /** What frameworks pass to the first parameter of callbacks. */
  readonly passed = new Map<ParameterKey, Term[]>();
  /** Where the calls in choices stand. */
  readonly sites = new Map<LinkedExpr, CallSite>();
  private readonly hints: ReadonlyMap<string | undefined, Stated[]>;
  private readonly callers = new Map<LinkedDeclaration, readonly CallSite[]>();
  private readonly testFiles = new Map<LinkedFile, boolean>();
  private steps = 0;

  constructor(
    readonly context: PassContext,
    hints: readonly Stated[],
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
  trace(expr: LinkedExpr, choices: Choices): Term[] {
    this.steps = 0;
    return this.follow({ expr, choices }, 0);
  }

  /** As `trace`, with each list replaced by its items. */
  traceItems(expr: LinkedExpr, choices: Choices, depth = 0): Term[] {
    return this.trace(expr, choices).flatMap((term) => {
      const items = depth < 4 && !this.stops.has(term.expr) ? itemsOf(term.expr) : undefined;
      return items?.flatMap((item) => this.traceItems(item, term.choices, depth + 1)) ?? term;
    });
  }

  /** A field of an object literal. Empty if the object is known and lacks it; the object itself if it is not known. */
  traceField(object: LinkedExpr, name: string, choices: Choices): Term[] {
    return this.trace(object, choices).flatMap((term) => {
      const field = fieldOf(term.expr, name);
      if (field) return this.trace(field, term.choices);
      return term.expr.op === 'shape' ? [] : term;
    });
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
    // A variable as it stands at one point: its name, then its value there.
    const variable = expr.op === 'current' ? this.valueOf(operand(expr)).origin : undefined;
    if (variable && this.stops.has(variable)) return [{ ...term, expr: operand(expr) }];
    if (AS_LAST.has(expr.op)) return [{ ...term, expr: operand(expr, expr.args.length - 1) }];
    switch (expr.op) {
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
          at(one, fieldOf(one.expr, key.text) ?? itemsOf(one.expr)?.[+key.text]),
        );
      }
      case 'member':
        return this.member(term, depth);
      case 'call':
      case 'construct':
        return this.returned(term);
      default:
        return this.held(term, this.valueOf(expr));
    }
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
      const receiver = expr.flags === 0 && operand(call).op === 'select' ? receiverOf(operand(call)) : undefined;
      const argument = position === undefined || position < 0 ? receiver : call.args[position + 1];
      return { expr: argument ?? operand(expr), choices: chosen ? choices : new Map(choices).set(owner, call) };
    });
    return expr.flags === firstParameterOf(owner) && !chosen ? [...this.passedTo(owner, choices), ...given] : given;
  }

  private callsTo(owner: LinkedDeclaration): readonly CallSite[] {
    return cached(this.callers, owner, () => {
      // Constructions run a twin of the method that a language names its constructors by.
      const twin = this.linker.lookup(owner.scope, CONSTRUCTOR).find(({ slot }) => slot === owner.slot);
      const sites = this.context.callsTo(twin ?? owner).filter(({ file }) => !this.isTest(file));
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
    if (callee.op === 'member' && LOOPING_METHODS.has(callee.name))
      return this.elements(operand(callee), choices, depth);
    return this.passedTo(callee, choices);
  }

  private elements(collection: LinkedExpr, choices: Choices, depth: number): Term[] {
    return this.follow({ expr: collection, choices }, depth).flatMap((list) => {
      const chosen = list.choices.get(list.expr);
      if (chosen) return { expr: chosen, choices: list.choices };
      const items = itemsOf(list.expr) ?? this.entriesOf(list, depth);
      return items.map((item) => ({ expr: item, choices: new Map(list.choices).set(list.expr, item) }));
    });
  }

  /** The key and value pairs of `Object.entries(table)` or `table.items()`, or the values alone. */
  private entriesOf({ expr, choices }: Term, depth: number): LinkedExpr[] {
    const callee = isCall(expr) ? operand(expr) : undefined;
    if (callee?.op !== 'member' || !['entries', 'items', 'values'].includes(callee.name)) return [];
    const tables = this.follow({ expr: expr.args[1] ?? operand(callee), choices }, depth);
    const fields = tables.flatMap((table) => (table.expr.op === 'shape' ? table.expr.args : []));
    if (callee.name === 'values') return fields;
    return fields.map((field) => {
      const key = derive(field, 'literal', [derive(field, 'unknown', [])]);
      return derive(field, 'tuple', [key, key, field]);
    });
  }

  private member(term: Term, depth: number): Term[] {
    const { expr, choices } = term;
    const { kind } = this.valueOf(operand(expr));
    const isPlace = kind === 'scope' || kind === 'type' || kind === 'variable' || kind === 'external';
    const objects = isPlace ? [] : this.follow({ expr: operand(expr), choices }, depth);
    const fields = objects.flatMap((object) => at(object, fieldOf(object.expr, expr.name)));
    if (fields.length > 0) return fields;
    const known = this.held(term, this.valueOf(expr));
    if (known.length > 0 || declarationOf(this.valueOf(expr))) return known;
    return objects.flatMap((object) => {
      const value = this.attempt(() => this.linker.member(this.linker.evaluate(object.expr), expr.name, expr));
      return value && declarationOf(value) ? { ...object, expr: derive(expr, 'member', [object.expr]) } : [];
    });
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
    const values = hinted.length > 0 ? hinted : declared.map(({ type }) => type);
    const variable = origin.slot === NO_SLOT ? term.variable : origin;
    return values.map((expr) => ({ expr, choices: term.choices, variable }));
  }

  private hintsOf(declaration: LinkedDeclaration): LinkedExpr[] {
    const isAbout = ({ target }: Stated) => target && declarationOf(this.valueOf(target)) === declaration;
    return [...new Set((this.hints.get(declaration.name) ?? []).filter(isAbout).flatMap(({ value }) => value ?? []))];
  }

  pass(key: ParameterKey, term: Term): void {
    append(this.passed, key, term);
  }
}

function at(term: Term, expr: LinkedExpr | undefined): Term[] {
  return expr ? [{ expr, choices: term.choices }] : [];
}

/** An expression that the source does not spell out, in the file of one that it does. */
export function derive(like: LinkedExpr, op: string, args: readonly LinkedExpr[], name = like.name): LinkedExpr {
  return { ...like, op, name, args, memo: undefined };
}

function firstParameterOf({ type }: LinkedDeclaration): number {
  return (type.args[1]?.flags ?? 0) & ParameterFlag.Receiver ? 1 : 0;
}

function fieldOf(object: LinkedExpr, name: string): LinkedExpr | undefined {
  if (object.op === 'shape') return object.args.findLast((field) => field.name === name);
  return isCall(object) ? argumentOf(object, name) : undefined;
}

/** The items of a list literal, also where a language kept it as a list of the union of its items. */
export function itemsOf(list: LinkedExpr): readonly LinkedExpr[] | undefined {
  if (list.op === 'tuple') return list.args.slice(1);
  const item = list.op === 'instance' && operand(list).op === 'apply' ? operand(list).args[1] : undefined;
  if (item?.op !== 'inferred') return undefined;
  return operand(item).op === 'union' ? operand(item).args : [operand(item)];
}

function partOf(list: Term, position: number): Term[] {
  const items = itemsOf(list.expr);
  if (items) return at(list, items[position]);
  // Of a function's several results, a hint gives only the first.
  return position === 0 && isCall(list.expr) ? [list] : [];
}
