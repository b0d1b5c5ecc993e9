/**
 * Keeps the parts of a link pass between updates. Each has a row of its own with the keys that it asked for, so the
 * ledger dirties it as it does a file, and a pass that runs again computes only its dirty parts.
 */
import type { Tracker } from '../link/memo.js';
import { type FileRow, type IndexReader, PART_FOLDER } from '../store/index-reader.js';
import { packLinks } from '../store/link-rows.js';
import { EMPTY_ROW, type Ledger } from './ledger.js';

interface Part {
  readonly json: string;
  /** Absent if it was kept from an earlier run. */
  readonly asked?: Int32Array;
}

/** The parts that one run asked for, by the paths of their rows. */
export type UsedParts = ReadonlyMap<string, Part>;

const folderOfParts = (pass: string): string => `${PART_FOLDER}${pass}/`;

export function partRows(ledger: Ledger, pass: string): FileRow[] {
  return ledger.passRows().filter(({ path }) => path.startsWith(folderOfParts(pass)));
}

/** Stores the new parts and drops those that the run did not ask for. Call it inside a commit. */
export function writeParts(ledger: Ledger, pass: string, used: UsedParts): void {
  for (const row of partRows(ledger, pass)) if (!used.has(row.path)) ledger.removeRow(row);
  for (const [path, { json, asked }] of used) {
    if (!asked) continue;
    const { id } = ledger.rows.get(path) ?? ledger.putRow({ ...EMPTY_ROW, path });
    ledger.store.clearFacts(id);
    ledger.store.putText(id, json);
    ledger.putLinks(packLinks(id, { sites: [], possible: [], broken: [], packages: [], asked }));
  }
}

export class PassParts {
  readonly used = new Map<string, Part>();
  /** What the pass asked for outside its parts. */
  private readonly ownKeys = new Set<number>();
  private isComputing = false;

  constructor(
    private readonly index: Pick<Ledger, 'facts' | 'dirty'> & { readonly store: IndexReader },
    private readonly pass: string,
  ) {}

  get<Result>(tracker: Tracker, key: string, compute: () => Result): Result {
    if (this.isComputing) throw new Error('a part of a link pass may not ask for another');
    const path = folderOfParts(this.pass) + key;
    const part = this.used.get(path) ?? this.kept(path) ?? this.computed(tracker, compute);
    this.used.set(path, part);
    return JSON.parse(part.json);
  }

  /** All that the pass has asked for outside its parts, sorted. */
  keys(tracker: Tracker): Int32Array {
    this.takeOwnKeys(tracker);
    return Int32Array.from(this.ownKeys).sort();
  }

  private takeOwnKeys(tracker: Tracker): void {
    for (const key of tracker.takeKeys()) this.ownKeys.add(key);
  }

  private kept(path: string): Part | undefined {
    const { facts, dirty, store } = this.index;
    const row = facts.rows.get(path);
    const json = row && !dirty.has(row.id) ? store.text(row.id) : undefined;
    return json === undefined ? undefined : { json };
  }

  private computed(tracker: Tracker, compute: () => unknown): Part {
    // This also ends the evaluator's epoch, so that no result depends on which parts were kept.
    this.takeOwnKeys(tracker);
    this.isComputing = true;
    try {
      return { json: JSON.stringify(compute() ?? null), asked: tracker.takeKeys() };
    } finally {
      this.isComputing = false;
    }
  }
}
