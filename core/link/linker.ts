/** The evaluator, and the API that policies and link passes call. It knows neither SQL nor any language. */
import { Space } from '../facts/expr.js';
import { type CallChoice, chooseCall, functionOf, resultOf } from './calls.js';
import { Catalog } from './catalog.js';
import { valueOfDeclarations } from './declarations.js';
import { boundOf } from './generics.js';
import { lineageOf, upcast } from './lineage.js';
import { memberOf } from './members.js';
import type { MemoSlot } from './memo.js';
import { OPERATIONS } from './operations.js';
import { fitOf } from './overloads.js';
import { substitute } from './substitution.js';
import {
  type Bindings,
  type FunctionValue,
  type Instance,
  type LinkedDeclaration,
  type LinkedExpr,
  NO_BINDINGS,
  UNKNOWN,
  type Value,
} from './values.js';

export class Linker extends Catalog {
  private readonly memos = new Map<unknown, Map<string, MemoSlot>>();

  evaluate(expr: LinkedExpr): Value {
    return this.tracker.memoize(expr, this.compute, UNKNOWN);
  }

  /**
   * Computes once for each `owner` (a declaration, a file, a string) and `label`, and replays the lookups on each use.
   * `compute` must depend on nothing else.
   */
  memo<Result>(owner: unknown, label: string, compute: () => Result, onCycle: Result): Result {
    let slots = this.memos.get(owner);
    if (!slots) {
      slots = new Map();
      this.memos.set(owner, slots);
    }
    let slot = slots.get(label);
    if (!slot) {
      slot = { memo: undefined };
      slots.set(label, slot);
    }
    return this.tracker.memoize(slot, compute, onCycle);
  }

  /**
   * A `memo` for an index over very many declarations, which very many files use. What it asked for is stored once,
   * under `label`, which must say all that `compute` depends on. It makes no edge INFERRED. A cycle gives undefined.
   */
  sharedMemo<Result>(label: string, compute: () => Result): Result | undefined {
    const { isInferred } = this.tracker;
    const result = this.memo<Result | undefined>(this, label, compute, undefined);
    const memo = this.memos.get(this)?.get(label)?.memo;
    // A result that met a cycle is valid for one file only, so its keys must not be shared under the label.
    if (memo?.epoch === 0) memo.label = label;
    this.tracker.isInferred = isInferred;
    return result;
  }

  /** Makes the edge being resolved INFERRED, because it rests on a convention. */
  markInferred(): void {
    this.tracker.isInferred = true;
  }

  member(receiver: Value, name: string, site: LinkedExpr, space: number = Space.Value): Value {
    return memberOf(this, { receiver, name, space, site });
  }

  /** The value of declarations that share a name, as a member of `receiver` if there is one. */
  valueFrom(
    found: readonly LinkedDeclaration[],
    space: number = Space.Value,
    bindings: Bindings = NO_BINDINGS,
    receiver?: Value,
  ): Value {
    return valueOfDeclarations(this, found, space, bindings, receiver);
  }

  /** What a `call` or `construct` expression runs: one choice for each option of its callee. */
  choose(call: LinkedExpr): CallChoice[] {
    call.choice ??= { memo: undefined, call };
    return this.tracker.memoize(call.choice, this.computeChoice, []);
  }

  /** What calling `callee` with these values gives, for protocols such as iteration. */
  call(callee: Value, site: LinkedExpr, args: readonly Value[] = []): Value {
    return resultOf(this, callee, site, args);
  }

  /** A value seen as a function, if it can be called or stands for a function type. */
  functionOf(value: Value, site: LinkedExpr): FunctionValue | undefined {
    return functionOf(this, value, site);
  }

  /** An instance and all its supertypes in member order, with type arguments filled in. */
  lineage(instance: Instance): readonly Value[] {
    return lineageOf(this, instance);
  }

  /** A value as an instance of one of its supertypes. */
  upcast(value: Value, type: LinkedDeclaration): Instance | undefined {
    return upcast(this, value, type);
  }

  substitute(value: Value, bindings: Bindings): Value {
    return substitute(value, bindings);
  }

  /** The type that has a value's members: a variable's bound, the type of a literal or a tuple, or the value. */
  concrete(value: Value): Value {
    if (value.kind === 'variable') return boundOf(this, value);
    return value.kind === 'literal' || value.kind === 'tuple' ? value.type : value;
  }

  fit(argument: Value, parameter: Value, site: LinkedExpr): number {
    const { fit } = site.file.policy;
    const next = () => fitOf(this, argument, parameter, site);
    return fit ? fit(argument, parameter, this, next) : next();
  }

  private readonly computeChoice = ({ call }: { call: LinkedExpr }): CallChoice[] => {
    const { choose } = call.file.policy;
    return choose ? choose(call, this, () => chooseCall(this, call)) : chooseCall(this, call);
  };

  private readonly compute = (expr: LinkedExpr): Value => {
    const builtIn = OPERATIONS.get(expr.op);
    const own = expr.file.policy.operations?.[expr.op];
    if (own) return own(expr, this, () => builtIn?.(expr, this) ?? UNKNOWN);
    return builtIn ? builtIn(expr, this) : UNKNOWN;
  };
}
