/**
 * Commits facts and links, and with them the set of files that they make dirty, so that after a crash the next writer
 * knows just what is left to do.
 *
 * Invariant: an edit that leaves a file's summary equal dirties that file alone. A lookup that found nothing is a
 * dependency too, since a new file may answer it.
 */
import { changedKeys, keys, keysOfPath } from '../facts/keys.js';
import { changedValueKeys, type EncodedFacts } from '../facts/value-keys.js';
import { POLICY_FOLDER, PRELUDE_FOLDER } from '../link/catalog.js';
import { isTestPathByDefault } from '../plugin/tests.js';
import { type FileRow, PASS_FOLDER } from '../store/index-reader.js';
import type { IndexWriter } from '../store/index-writer.js';
import { type PackedLinks, SiteCell } from '../store/link-rows.js';
import { intsOf, positionOf } from '../util/binary.js';
import { foldersAbove } from '../util/paths.js';
import type { Outcome } from './reading.js';
import { StoredFacts } from './stored-facts.js';

export const EMPTY_ROW = {
  stamp: '',
  hash: '',
  language: '',
  linkLanguage: '',
  category: '',
  lines: 0,
  isTest: false,
  isGenerated: false,
  encoding: '',
  structure: 0,
  skipped: '',
  diagnostic: '',
};

/** The `usersOf` key of each symbol and relation that packed sites lead to. */
function usesIn(packed: readonly Uint8Array[]): Set<number> {
  const uses = new Set<number>();
  for (const cells of packed.map(intsOf)) {
    for (let at = 0; at < cells.length; at += SiteCell.Width) {
      const cell = (column: number) => cells[at + column] as number;
      uses.add(keys.usersOf(cell(SiteCell.TargetOwner), cell(SiteCell.TargetSlot), cell(SiteCell.Relation) & ~1));
    }
  }
  return uses;
}

/** After a failed commit a ledger's memory is ahead of the store: discard it. */
export class Ledger {
  readonly facts: StoredFacts;
  readonly dirty: Set<number>;
  private askedByFile: Map<number, Int32Array> | undefined;
  private sharedByLabel: Map<string, Int32Array> | undefined;
  private fileCounts: Map<string, number> | undefined;
  private passes: FileRow[] | undefined;
  private changed = new Set<number>();

  constructor(
    readonly store: IndexWriter,
    readonly id: string,
    public revision: number,
  ) {
    this.facts = new StoredFacts(store);
    this.dirty = new Set(store.dirty());
  }

  get rows(): ReadonlyMap<string, FileRow> {
    return this.facts.rows;
  }

  commitFiles(outcomes: readonly Outcome[], removed: readonly FileRow[] = []): void {
    const restamped = outcomes.filter(
      ({ path, stamp, extracted }) => !extracted && this.rows.get(path)?.stamp !== stamp,
    );
    const extracted = outcomes.filter(({ extracted }) => extracted);
    if (restamped.length > 0) this.store.db.transaction(() => this.restamp(restamped));
    if (extracted.length + removed.length === 0) return;
    this.commit(() => {
      for (const row of removed) this.remove(row);
      for (const outcome of extracted) this.put(outcome);
    });
  }

  commitLinks(results: readonly PackedLinks[]): void {
    this.commit(
      () => {
        for (const links of results) this.putLinks(links);
      },
      this.passRows().map(({ id }) => id),
    );
  }

  /** Runs writes in one transaction, and dirties those among `candidates` that asked for a key that they changed. */
  commit(write: () => void, candidates?: readonly number[]): void {
    this.store.transaction(() => {
      write();
      this.dirtyDependents(candidates);
      this.store.setMeta({ revision: ++this.revision, isLevel: 0 });
    });
  }

  markDirty(file: number): void {
    if (this.dirty.has(file)) return;
    this.dirty.add(file);
    this.store.markDirty(file);
  }

  putRow(file: Omit<FileRow, 'id'>, published?: Int32Array): FileRow {
    const row = this.store.putFile(file, this.rows.get(file.path)?.id);
    this.facts.update(row.path, row.id, row, published);
    if (row.path.startsWith(PASS_FOLDER)) this.passes = undefined;
    return row;
  }

  removeRow(row: FileRow): void {
    this.store.clearFacts(row.id);
    this.clearLinks(row.id);
    this.store.removeFile(row.id);
    this.facts.update(row.path, row.id, undefined, undefined);
    if (row.path.startsWith(PASS_FOLDER)) this.passes = undefined;
  }

  /** Those of link passes and of their parts. */
  passRows(): readonly FileRow[] {
    this.passes ??= [...this.rows.values()].filter(({ path }) => path.startsWith(PASS_FOLDER));
    return this.passes;
  }

  putLinks(links: PackedLinks): void {
    this.clearLinks(links.owner, links.sites);
    this.store.putLinks(links);
    this.asked.set(links.owner, intsOf(links.asked));
    for (const [label, asked] of links.shared) this.sharedByLabel?.set(label, intsOf(asked));
    this.changed.add(keys.linksFrom(links.owner));
  }

  private get asked(): Map<number, Int32Array> {
    this.askedByFile ??= this.store.keysByFile('asked');
    return this.askedByFile;
  }

  private restamp(outcomes: readonly Outcome[]): void {
    for (const { path, stamp } of outcomes) {
      const row = this.rows.get(path) as FileRow;
      this.store.restamp(row.id, stamp);
      this.facts.rows.set(path, { ...row, stamp });
    }
  }

  private put({ path, stamp, hash, extracted, changedParts = [] }: Outcome): void {
    if (!extracted) return;
    const { store } = this;
    const { facts, content, language, skipped, text, isTransient } = extracted;
    const old = this.rows.get(path);
    if (!old) this.notePath(path, 1);
    this.noteContent(path, old, facts);
    for (const key of changedParts) this.changed.add(key);
    if (old) store.clearFacts(old.id);

    const { linkLanguage, category, structure, diagnostic } = facts ?? EMPTY_ROW;
    const isTest = facts?.isTest ?? isTestPathByDefault(path);
    const { lines, isGenerated, encoding } = content ?? EMPTY_ROW;
    const known = isTransient ? { stamp: '', hash: '' } : { stamp, hash };
    const file = { path, ...known, language, linkLanguage, category, lines, isTest, structure, skipped, diagnostic };
    const { id } = this.putRow({ ...file, isGenerated, encoding }, facts && intsOf(facts.published));
    if (text !== undefined) store.putText(id, text);
    if (content?.wordKeys && !path.startsWith(PRELUDE_FOLDER)) store.putWordKeys(id, content.wordKeys);
    if (facts) store.putFacts(id, facts);
    if (facts && !path.startsWith(PRELUDE_FOLDER)) {
      store.putNodes(id, facts.nodes, facts.search);
      this.markDirty(id);
    } else if (old) this.clearLinks(id);
    // An edge to a file needs its node, which comes and goes with its facts.
    if (old && old.linkLanguage !== linkLanguage) this.changed.add(keys.file(path));
  }

  private remove(row: FileRow): void {
    this.notePath(row.path, -1);
    this.noteContent(row.path, row, undefined);
    this.removeRow(row);
  }

  /** `next` holds the sites that take their place. */
  private clearLinks(owner: number, next?: Uint8Array): void {
    const old = this.asked.delete(owner) ? this.store.clearLinks(owner) : [];
    // Only passes ask who uses a symbol. They do not follow each other, and in a first build none has run.
    const passes = this.passRows();
    if (passes.some(({ id }) => this.asked.has(id)) && !passes.some(({ id }) => id === owner)) {
      const [before, after] = [usesIn(old), usesIn(next ? [next] : [])];
      for (const key of [...before, ...after]) if (before.has(key) !== after.has(key)) this.changed.add(key);
    }
    if (this.dirty.delete(owner)) this.store.markClean(owner);
  }

  private noteContent(
    path: string,
    old: FileRow | undefined,
    facts: (EncodedFacts & { channels: readonly string[] }) | undefined,
  ): void {
    // In a first build nothing has asked for anything yet.
    if (this.asked.size === 0) return;
    this.changed.add(keys.content(path));
    const { summary, uses, channels = [] } = facts ?? {};
    const before = { summary: old && this.store.summary(old.id), uses: old && this.store.uses(old.id) };
    for (const key of changedKeys(before.summary, summary)) this.changed.add(key);
    for (const key of changedValueKeys(path, before, { summary, uses })) this.changed.add(key);
    for (const channel of [...channels, ...(old ? this.store.channelsOf(old.id) : [])])
      this.changed.add(keys.findings(channel));
  }

  private notePath(path: string, step: 1 | -1): void {
    // A framework's policy may change any answer, so no key can say who depends on it.
    if (path.startsWith(POLICY_FOLDER)) for (const file of this.asked.keys()) this.markDirty(file);
    if (!this.fileCounts) {
      this.fileCounts = new Map();
      for (const known of this.rows.keys()) this.count(known, 1);
    }
    for (const key of keysOfPath(path)) this.changed.add(key);
    for (const folder of this.count(path, step)) this.changed.add(keys.tree(folder));
  }

  /** Gives the folders that became empty, or stopped being so. */
  private count(path: string, step: 1 | -1): string[] {
    const counts = this.fileCounts as Map<string, number>;
    return foldersAbove(path).filter((folder) => {
      const before = counts.get(folder) ?? 0;
      counts.set(folder, before + step);
      return before === 0 || before + step === 0;
    });
  }

  private dirtyDependents(candidates: Iterable<number> = this.asked.keys()): void {
    const { changed } = this;
    this.changed = new Set();
    const list = [...changed];
    const isHit = (asked: Int32Array) =>
      list.length * 8 < asked.length
        ? list.some((key) => positionOf(asked, key) >= 0)
        : asked.some((key) => changed.has(key));
    this.sharedByLabel ??= this.store.sharedKeys();
    for (const [label, asked] of this.sharedByLabel) {
      if (!isHit(asked)) continue;
      changed.add(keys.shared(label));
      list.push(keys.shared(label));
    }
    for (const file of candidates) {
      const asked = this.dirty.has(file) ? undefined : this.asked.get(file);
      if (asked && isHit(asked)) this.markDirty(file);
    }
  }
}
