/** Follows variables through branches and loops, for languages whose variables live as long as their function. */

import { type Expr, x } from '../../core/facts/expr.js';
import { append } from '../../core/util/collections.js';

/** A variable's name, or a shared expression such as `self.stream`, which holds itself until it is narrowed. */
export type FlowKey = string | Expr;

interface Held {
  readonly value: Expr;
  /** A test refined the value. That ends where branches meet, unlike an assignment. */
  readonly isNarrowed: boolean;
}

/** What a branch changed, or undefined if control never reaches its end. */
export type Outcome = ReadonlyMap<FlowKey, Held> | undefined;

const UNCHANGED: Outcome = new Map();
/** A variable with more possible values than this is taken as unknown. */
const MAX_OPTIONS = 12;

/** A union that stays flat and small however many branches meet. */
export function anyOf(values: readonly Expr[]): Expr {
  if (values.length === 1) return values[0] as Expr;
  const options = new Set(values.flatMap((value) => (value.op === 'union' ? value.args : [value])));
  return options.size > MAX_OPTIONS ? x.unknown : x.union([...options]);
}

export class VariableFlow {
  private readonly held = new Map<FlowKey, Held | undefined>();
  private readonly journal: { key: FlowKey; before: Held | undefined; after: Held }[] = [];
  private readonly history = new Map<string, Expr[]>();
  private readonly loops: { readonly mark: number; readonly exits: Outcome[] }[] = [];
  private isUnreachable = false;

  /** What a key holds at this point. */
  current(key: FlowKey): Expr | undefined {
    return this.held.get(key)?.value;
  }

  /** Anything that a variable was assigned so far: what a closure, which may run at any time, sees. */
  ever(name: string): Expr | undefined {
    const values = this.history.get(name);
    return values && (values.length > MAX_OPTIONS ? x.unknown : anyOf(values));
  }

  assign(key: FlowKey, value: Expr): void {
    if (typeof key === 'string') append(this.history, key, value);
    this.hold(key, { value, isNarrowed: false });
  }

  /** Gives a key a value until the end of the branch. */
  narrow(key: FlowKey, value: Expr): void {
    this.hold(key, { value, isNarrowed: true });
  }

  /** After a `return` or a `throw`. */
  stop(): void {
    this.isUnreachable = true;
  }

  /** After a `break` or a `continue`. */
  leaveLoop(): void {
    const loop = this.loops.at(-1);
    loop?.exits.push(this.changesSince(loop.mark));
    this.stop();
  }

  /** Walks code that may not run, and then undoes what it changed. */
  branch(walk: () => void): Outcome {
    const { isUnreachable, journal } = this;
    const mark = journal.length;
    this.isUnreachable = false;
    walk();
    const outcome = this.isUnreachable ? undefined : this.changesSince(mark);
    for (const { key, before } of journal.splice(mark).reverse()) this.held.set(key, before);
    this.isUnreachable = isUnreachable;
    return outcome;
  }

  /** Goes on after exactly one of these branches. */
  join(outcomes: readonly Outcome[]): void {
    const live = outcomes.filter((outcome) => outcome !== undefined);
    if (live.length === 0) this.stop();
    for (const key of new Set(live.flatMap((outcome) => [...outcome.keys()]))) {
      const changes = live.map((outcome) => outcome.get(key));
      const isNarrowed = changes.every((change) => !change || change.isNarrowed);
      if (isNarrowed && live.length > 1) continue;
      const before = this.current(key) ?? (typeof key === 'string' ? undefined : key);
      this.hold(key, { value: anyOf(changes.flatMap((change) => change?.value ?? before ?? [])), isNarrowed });
    }
  }

  /** Walks code that runs once or not at all. */
  maybe(walk: () => void): void {
    this.join([this.branch(walk), UNCHANGED]);
  }

  /** Walks a loop's body, once. */
  loop(walk: () => void): void {
    const exits: Outcome[] = [];
    this.loops.push({ mark: this.journal.length, exits });
    const outcome = this.branch(walk);
    this.loops.pop();
    this.join([UNCHANGED, outcome, ...exits]);
  }

  private hold(key: FlowKey, held: Held): void {
    this.journal.push({ key, before: this.held.get(key), after: held });
    this.held.set(key, held);
  }

  private changesSince(mark: number): Outcome {
    if (mark === this.journal.length) return UNCHANGED;
    const changes = new Map<FlowKey, Held>();
    for (const { key, after } of this.journal.slice(mark)) {
      const wasAssigned = changes.get(key)?.isNarrowed === false;
      changes.set(key, wasAssigned ? { value: after.value, isNarrowed: false } : after);
    }
    return changes;
  }
}
