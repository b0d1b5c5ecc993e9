/**
 * Caches evaluation so that no result depends on the order of questions.
 *
 * A cached result carries the keys it asked for and the depth it used, and a hit replays both. Passing the depth bound
 * abandons the whole reference.
 *
 * A result that met a cycle depends on where the cycle was entered, so it never outlives the file being linked, whose
 * references always come in the same order. It is kept for that file if the cycle closed inside the computation, and
 * otherwise only for the current reference.
 */
import { keys } from '../facts/keys.js';
import { IntSet } from '../util/ints.js';

const MAX_DEPTH = 560;
/** Two values of `level` that no stack reaches: all the cycles met have closed, or no cycle was met. */
const CLOSED = MAX_DEPTH + 1;
const NO_CYCLE = MAX_DEPTH + 2;

/** A key that was asked for, or a result that was used. */
type Dependency = number | Memo;
const NONE: readonly Dependency[] = [];

export class Memo {
  result: unknown;
  isRunning = true;
  isInferred = false;
  depth = 0;
  dependencies = NONE;
  /** The only attempt, or file, in which this result holds; 0 if it always does. */
  epoch = 0;
  /** While it runs, its own level on the stack. After that, the lowest level at which it met a cycle. */
  level = 0;
  visited = 0;
  /** Its keys are stored once under this label, and the files that use it depend on the label. */
  label = '';
}

export type SharedKeys = readonly (readonly [label: string, keys: Int32Array])[];

export interface MemoSlot {
  memo: Memo | undefined;
}

class TooDeep extends Error {}
const TOO_DEEP = new TooDeep();

export class Tracker {
  /** Whether the current result rests on an inferred type or a convention. */
  isInferred = false;
  private trail: Dependency[] = [];
  private depth = 0;
  private deepest = 0;
  private cycleLevel = NO_CYCLE;
  /** Epochs of attempts are positive and those of files negative, so that no two are equal. */
  private attemptEpoch = 1;
  private fileEpoch = -1;
  private visitCount = 0;
  private readonly asked = new IntSet();
  private readonly labelled = new Set<Memo>();
  private readonly untaken: Memo[] = [];

  ask(key: number): void {
    this.trail.push(key);
  }

  /** Forgets what `compute` asks for. The caller must ask for other keys that change whenever those do. */
  unrecorded(compute: () => void): void {
    const { length } = this.trail;
    compute();
    this.trail.length = length;
  }

  /** Runs `compute` once for `slot`; gives `onCycle` to a computation that needs its own result. */
  memoize<Slot extends MemoSlot, Result>(slot: Slot, compute: (slot: Slot) => Result, onCycle: Result): Result {
    const known = slot.memo;
    if (known && (known.epoch === 0 || known.epoch === this.attemptEpoch || known.epoch === this.fileEpoch)) {
      if (!known.isRunning) return this.replay(known) as Result;
      this.cycleLevel = Math.min(this.cycleLevel, known.level);
      return onCycle;
    }
    if (this.depth >= MAX_DEPTH) throw TOO_DEEP;

    const memo = new Memo();
    memo.epoch = this.attemptEpoch;
    memo.level = this.depth;
    slot.memo = memo;
    const { deepest, cycleLevel, isInferred, trail } = this;
    const start = trail.length;
    this.deepest = ++this.depth;
    this.cycleLevel = NO_CYCLE;
    this.isInferred = false;

    memo.result = compute(slot);

    memo.isRunning = false;
    memo.isInferred = this.isInferred;
    memo.depth = this.deepest - --this.depth;
    memo.level = this.cycleLevel < memo.level ? this.cycleLevel : Math.max(this.cycleLevel, CLOSED);
    if (memo.level >= CLOSED) memo.epoch = memo.level === CLOSED ? this.fileEpoch : 0;
    if (trail.length > start) memo.dependencies = trail.splice(start);
    this.deepest = deepest;
    this.cycleLevel = cycleLevel;
    this.isInferred = isInferred;
    return this.replay(memo) as Result;
  }

  /** Evaluates one reference from a clean slate. Gives undefined if it passed the depth bound. */
  attempt<Result>(evaluate: () => Result): Result | undefined {
    this.attemptEpoch++;
    this.depth = 0;
    this.isInferred = false;
    try {
      return evaluate();
    } catch (error) {
      if (error !== TOO_DEEP) throw error;
      return undefined;
    }
  }

  /** Ends a file, and gives every key that it asked for, directly or through a cached result, sorted. */
  takeKeys(): Int32Array {
    this.fileEpoch--;
    return this.flatten(this.trail, true);
  }

  /** The keys behind each label that `takeKeys` has met for the first time. */
  takeShared(): SharedKeys {
    return this.untaken.splice(0).map((memo) => [memo.label, this.flatten([...memo.dependencies], false)]);
  }

  /** Empties `pending`. */
  private flatten(pending: Dependency[], stopsAtLabels: boolean): Int32Array {
    const { asked, labelled } = this;
    const visit = ++this.visitCount;
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (typeof next === 'number') asked.add(next);
      else if (next.visited === visit) continue;
      else if (next.label && stopsAtLabels) {
        asked.add(keys.shared(next.label));
        if (!labelled.has(next)) this.untaken.push(next);
        labelled.add(next);
      } else {
        next.visited = visit;
        for (const dependency of next.dependencies) pending.push(dependency);
      }
    }
    return asked.take().sort();
  }

  private replay(memo: Memo): unknown {
    if (memo.dependencies !== NONE) this.trail.push(memo);
    if (memo.isInferred) this.isInferred = true;
    if (memo.level < this.cycleLevel) this.cycleLevel = memo.level;
    const reached = this.depth + memo.depth;
    if (reached > MAX_DEPTH) throw TOO_DEEP;
    if (reached > this.deepest) this.deepest = reached;
    return memo.result;
  }
}
