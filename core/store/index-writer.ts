/** Every statement that changes `index.db`. Callers hold the writer's lock and a transaction. */
import { randomUUID } from 'node:crypto';
import type { ExtractedFacts } from '../extract/extracted.js';
import type { SearchRecord } from '../search/gatherer.js';
import { type FileRow, type IndexMeta, IndexReader } from './index-reader.js';
import type { PackedLinks } from './link-rows.js';
import { NODE_COLUMNS, nodeKey } from './node-rows.js';
import { NAME_INDEX, SCHEMA } from './schema.js';

const NODE_VALUES = NODE_COLUMNS.split(', ')
  .map((_, index) => `(row ->> ${index})`)
  .join(', ');
/** The offset keeps SQLite from folding the inner query, which would parse each row once for every column. */
const INSERT_NODES = `INSERT INTO nodes SELECT CAST(? AS INTEGER) + ${NODE_VALUES}
  FROM (SELECT jsonb(value) AS row FROM json_each(?) LIMIT -1 OFFSET 0)`;
const INSERT_LINKS = `INSERT INTO links SELECT ?1, row ->> 0, row ->> 1, substr(?3, (row ->> 2) + 1, row ->> 3)
  FROM (SELECT jsonb(value) AS row FROM json_each(?2) LIMIT -1 OFFSET 0)`;
/** Two conditions, so that each can use its index. */
const OWNED_LINKS = ['source = ? AND owner = source', 'owner = ? AND owner <> source'];

export class IndexWriter extends IndexReader {
  private unsearched: [number, SearchRecord][] = [];
  private unkeyed: [number, string][] = [];

  /** Empties the index in place, so that other processes keep a valid file. */
  reset(fingerprint: string): void {
    const { db } = this;
    // A virtual table has no root page, and takes its shadow tables with it, so it goes first.
    const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY rootpage";
    for (const [name] of db.rows<[string]>(sql)) db.exec(`DROP TABLE IF EXISTS "${name.replaceAll('"', '""')}"`);
    db.exec(SCHEMA);
    this.setMeta({ id: randomUUID(), fingerprint, revision: 0, isLevel: 0, builtAt: 0, commit: '' });
  }

  indexNames(): void {
    this.db.exec(NAME_INDEX);
  }

  setMeta(values: Partial<IndexMeta>): void {
    for (const [key, value] of Object.entries(values))
      this.db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
  }

  /** Adds or updates a row, and gives it with its id, which a path keeps. */
  putFile(file: Omit<FileRow, 'id'>, knownId: number | undefined): FileRow {
    const { path, stamp, hash, language, linkLanguage, category, lines, isTest, structure, skipped, diagnostic } = file;
    const values = [
      path,
      stamp,
      hash,
      language,
      linkLanguage,
      category,
      lines,
      Number(isTest),
      structure,
      skipped,
      diagnostic,
      Number(file.isGenerated),
      file.encoding,
    ];
    this.db.run(
      'INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      knownId ?? null,
      ...values,
    );
    return { ...file, id: knownId ?? (this.db.value<number>('SELECT last_insert_rowid()') as number) };
  }

  restamp(file: number, stamp: string): void {
    this.db.run('UPDATE files SET stamp = ? WHERE id = ?', stamp, file);
  }

  removeFile(file: number): void {
    this.db.run('DELETE FROM files WHERE id = ?', file);
  }

  clearFacts(file: number): void {
    for (const table of ['facts', 'regions', 'texts', 'channels', 'published'])
      this.db.run(`DELETE FROM ${table} WHERE file = ?`, file);
    this.db.run('DELETE FROM nodes WHERE key >= ? AND key < ?', nodeKey(file, 0), nodeKey(file + 1, 0));
    this.search.remove(file);
  }

  putFacts(file: number, facts: ExtractedFacts): void {
    this.db.run('INSERT INTO facts VALUES (?, ?, ?)', file, facts.summary, facts.uses);
    if (facts.regions) this.db.run('INSERT INTO regions VALUES (?, ?)', file, facts.regions);
    if (facts.published.length > 0) this.db.run('INSERT INTO published VALUES (?, ?)', file, facts.published);
    for (const channel of facts.channels) this.db.run('INSERT INTO channels VALUES (?, ?)', file, channel);
  }

  putNodes(owner: number, nodes: string, search: SearchRecord): void {
    this.db.run(INSERT_NODES, nodeKey(owner, 0), nodes);
    this.unsearched.push([owner, search]);
  }

  putWordKeys(file: number, keys: string): void {
    this.unkeyed.push([file, keys]);
  }

  /** A transaction whose search rows go in last: FTS5 writes a segment whenever other writes come between its own. */
  transaction(write: () => void): void {
    this.db.transaction(() => {
      this.unsearched = [];
      this.unkeyed = [];
      write();
      for (const [owner, record] of this.unsearched.splice(0)) this.search.insert(owner, record);
      for (const [file, keys] of this.unkeyed.splice(0)) this.search.insertWordKeys(file, keys);
    });
  }

  putText(file: number, text: string): void {
    this.db.run('INSERT INTO texts VALUES (?, ?)', file, text.replaceAll('\0', ' '));
  }

  markDirty(file: number): void {
    this.db.run('INSERT OR IGNORE INTO dirty VALUES (?)', file);
  }

  markClean(file: number): void {
    this.db.run('DELETE FROM dirty WHERE file = ?', file);
  }

  /** Removes all that linking an owner gave, and gives the packed sites of its edges. */
  clearLinks(owner: number): Uint8Array[] {
    const sites = OWNED_LINKS.flatMap((owned) =>
      this.db.rows<[Uint8Array]>(`DELETE FROM links WHERE ${owned} RETURNING sites`, owner),
    );
    for (const table of ['asked', 'possible', 'noted', 'unlinked'])
      this.db.run(`DELETE FROM ${table} WHERE file = ?`, owner);
    return sites.flat();
  }

  putLinks({ owner, pairs, sites, possible, noted, broken, packages, asked, shared, failure }: PackedLinks): void {
    const { db } = this;
    if (pairs.length > 0) db.run(INSERT_LINKS, owner, JSON.stringify(pairs), sites);
    // A row in `asked` marks the owner as linked, so one is written even with no keys. An empty blob binds as null.
    db.run("INSERT INTO asked VALUES (?, ifnull(?, x''))", owner, asked.length > 0 ? asked : null);
    for (const [label, keys] of shared) db.run('INSERT OR REPLACE INTO shared_asks VALUES (?, ?)', label, keys);
    if (possible.length > 0) db.run('INSERT INTO possible VALUES (?, ?)', owner, possible);
    if (noted.length > 0) db.run('INSERT INTO noted VALUES (?, ?)', owner, noted);
    if (failure || broken || packages)
      db.run('INSERT INTO unlinked VALUES (?, ?, ?, ?)', owner, failure, broken, packages);
  }

  /** Folds the log into the file, as far as readers allow without waiting for them. */
  checkpoint(): void {
    this.db.withoutWaiting('PRAGMA wal_checkpoint(TRUNCATE)');
  }
}
