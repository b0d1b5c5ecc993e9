/** Every query that reads `index.db`. */

import { intsOf } from '../util/binary.js';
import { hashText } from '../util/hash.js';
import type { Database, SqlValue } from './database.js';
import type { LinkFailure } from './link-rows.js';
import { NODE_COLUMNS, type NodeRow, nodeKey, SLOTS_PER_FILE } from './node-rows.js';
import { SearchTable } from './search-table.js';

/** Link passes own their nodes and edges as files do, through a row under this folder. */
export const PASS_FOLDER = '<pass>/';
/** The parts that passes keep between updates have rows here. */
export const PART_FOLDER = `${PASS_FOLDER}<part>/`;

export interface FileRow {
  readonly id: number;
  readonly path: string;
  readonly stamp: string;
  /** Git's id for its content, or '' if it was not read. */
  readonly hash: string;
  /** The language or reader that took it, or ''. */
  readonly language: string;
  /** The language whose policy links it, or '' if it has no facts. */
  readonly linkLanguage: string;
  /** `code`, `document`, `data` or `media`; '' if it has no nodes. */
  readonly category: string;
  /** 0 if it is no text, or was not read. */
  readonly lines: number;
  readonly isTest: boolean;
  /** A program wrote it, as its header or its path says. */
  readonly isGenerated: boolean;
  /** What its bytes were decoded from, or ''. */
  readonly encoding: string;
  /** Equal between two versions that differ only in comments and layout. */
  readonly structure: number;
  /** Why it was left out, or ''. */
  readonly skipped: string;
  /** Why it is only partly understood, or ''. */
  readonly diagnostic: string;
}

export interface IndexMeta {
  /** Differs between an index and its rebuild, whose file ids and node keys are unrelated. */
  readonly id: string;
  readonly fingerprint: string;
  /** Grows with every commit that changes the graph. */
  readonly revision: number;
  /** 1 while no update is under way or was cut short. */
  readonly isLevel: number;
  /** When it last changed, in milliseconds. */
  readonly builtAt: number;
  /** The commit that was checked out then, or ''. */
  readonly commit: string;
}

type StoredFile = [
  number,
  string,
  string,
  string,
  string,
  string,
  string,
  number,
  number,
  number,
  string,
  string,
  0 | 1,
  string,
];
const FILE_COLUMNS =
  'id, path, stamp, hash, language, link_language, category, lines, is_test, structure, skipped, diagnostic, is_generated, encoding';

function fileRow(row: StoredFile): FileRow {
  const [id, path, stamp, hash, language, linkLanguage, category, lines, isTest, structure, skipped, diagnostic] = row;
  return {
    id,
    path,
    stamp,
    hash,
    language,
    linkLanguage,
    category,
    lines,
    isTest: isTest === 1,
    isGenerated: row[12] === 1,
    encoding: row[13],
    structure,
    skipped,
    diagnostic,
  };
}

export class IndexReader {
  readonly search: SearchTable;

  constructor(readonly db: Database) {
    this.search = new SearchTable(db);
  }

  /** Undefined if there is no index yet. */
  meta(): IndexMeta | undefined {
    if (!this.db.value("SELECT 1 FROM sqlite_schema WHERE name = 'meta'")) return undefined;
    return Object.fromEntries(this.db.bulkRows<[string, unknown]>('key, value', 'meta')) as unknown as IndexMeta;
  }

  files(): FileRow[] {
    return this.filesWhere('true');
  }

  filesWith(column: 'id' | 'path', value: SqlValue): FileRow[] {
    return this.filesWhere(`${column} = ?`, value);
  }

  skippedFiles(): FileRow[] {
    return this.filesWhere("skipped <> ''");
  }

  passFiles(): FileRow[] {
    return this.filesWhere(
      'path > ? AND path < ? AND instr(path, ?) = 0',
      PASS_FOLDER,
      `${PASS_FOLDER}\u{10FFFF}`,
      PART_FOLDER,
    );
  }

  hasNodes(): boolean {
    return this.db.value('SELECT 1 FROM nodes LIMIT 1') !== undefined;
  }

  summary(file: number): Uint8Array | undefined {
    return this.db.value('SELECT summary FROM facts WHERE file = ?', file);
  }

  uses(file: number): Uint8Array | undefined {
    return this.db.value('SELECT uses FROM facts WHERE file = ?', file);
  }

  text(file: number): string | undefined {
    return this.db.value('SELECT text FROM texts WHERE file = ?', file);
  }

  regions(file: number): Uint8Array | undefined {
    const [row] = this.db.rows<[Uint8Array | null]>('SELECT regions FROM regions WHERE file = ?', file);
    return row && (row[0] ?? new Uint8Array());
  }

  channelsOf(file: number): string[] {
    return this.db.rows<[string]>('SELECT channel FROM channels WHERE file = ?', file).flat();
  }

  sharedKeys(): Map<string, Int32Array> {
    const rows = this.db.rows<[string, Uint8Array]>('SELECT label, keys FROM shared_asks');
    return new Map(rows.map(([label, keys]) => [label, intsOf(keys)]));
  }

  /** Each file's keys, from `published` or `asked`. */
  keysByFile(table: 'published' | 'asked'): Map<number, Int32Array> {
    const sizes = this.db.bulkRows<[number, number]>('file, length(keys) / 4', table);
    const all = intsOf(this.db.joinedBlobs('keys', table));
    let end = 0;
    return new Map(
      sizes.map(([file, size]) => {
        end += size;
        return [file, all.subarray(end - size, end)];
      }),
    );
  }

  dirty(): number[] {
    return this.db.bulkRows<[number]>('file', 'dirty').flat();
  }

  node(key: number): NodeRow | undefined {
    return this.nodes('key = ?', key)[0];
  }

  nodesOf(owner: number): NodeRow[] {
    return this.nodes('key >= ? AND key < ?', nodeKey(owner, 0), nodeKey(owner + 1, 0));
  }

  holdsKind(owner: number, kind: string): boolean {
    const sql = 'SELECT 1 FROM nodes WHERE key >= ? AND key < ? AND kind = ? LIMIT 1';
    return this.db.value(sql, nodeKey(owner, 0), nodeKey(owner + 1, 0), kind) !== undefined;
  }

  /** The nodes that link passes placed in a file. */
  passNodesIn(path: string): NodeRow[] {
    return this.nodes('path = ?', path);
  }

  /** Ignores case in ASCII. */
  nodesNamed(name: string, owner?: number): NodeRow[] {
    const named = 'name = ? COLLATE NOCASE';
    if (owner === undefined) return this.nodes(named, name);
    return this.nodes(`${named} AND key >= ? AND key < ?`, name, nodeKey(owner, 0), nodeKey(owner + 1, 0));
  }

  /** A few of the nodes of this name whose id ends in `localId`. */
  nodesEndingIn(name: string, localId: string, limit: number): NodeRow[] {
    const ending = `.${localId}`;
    const matching = 'name = ? COLLATE NOCASE AND (local_id = ? OR substr(local_id, -length(?)) = ?)';
    return this.nodes(`key IN (SELECT key FROM nodes WHERE ${matching} LIMIT ?)`, name, localId, ending, ending, limit);
  }

  nodesContaining(text: string, limit: number): NodeRow[] {
    const pattern = `%${text.replace(/[\\%_]/g, '\\$&')}%`;
    const matching = "nodes INDEXED BY nodes_by_name WHERE name LIKE ? ESCAPE '\\'";
    return this.nodes(`key IN (SELECT key FROM ${matching} ORDER BY length(name), name LIMIT ?)`, pattern, limit);
  }

  namesStartingWith(prefix: string): string[] {
    const names = '(SELECT DISTINCT name FROM nodes WHERE name >= ? COLLATE NOCASE AND name < ? COLLATE NOCASE)';
    return this.db.bulkRows<[string]>('name', names, prefix, `${prefix}\u{10FFFF}`).flat();
  }

  /** Every node by key, as `OutlineCell` lays them out. */
  nodeOutlines(): number[] {
    const cells = `format('%d,%d,%d,%d', key / ${SLOTS_PER_FILE}, key % ${SLOTS_PER_FILE}, parent, flags)`;
    return JSON.parse(`[${this.db.value<string>(`SELECT group_concat(${cells}) FROM nodes NOT INDEXED`) ?? ''}]`);
  }

  nodesAround(owner: number, line: number): NodeRow[] {
    const condition = 'key >= ?1 AND key < ?2 AND start_line <= ?3 AND end_line >= ?3';
    return this.nodes(condition, nodeKey(owner, 0), nodeKey(owner + 1, 0), line);
  }

  nodesOfKinds(kinds: readonly string[]): NodeRow[] {
    return this.nodes('kind IN (SELECT value FROM json_each(?))', JSON.stringify(kinds));
  }

  kindCounts(): [string, number][] {
    return this.db.rows('SELECT kind, count(*) FROM nodes GROUP BY kind ORDER BY 2 DESC, 1');
  }

  nodeCount(): number {
    return this.db.value<number>('SELECT count(*) FROM nodes') ?? 0;
  }

  /** Site records, as `SiteCell` lays them out, that start or end in one owner's nodes. */
  sites(end: 'source' | 'target', owner: number): Int32Array {
    return intsOf(this.db.joinedBlobs('sites', `links WHERE ${end} = ?`, owner));
  }

  allSites(): Int32Array {
    return intsOf(this.db.joinedBlobs('sites', 'links'));
  }

  /** Records as `PossibleCell` lays them out. */
  possibleSites(): Int32Array {
    return intsOf(this.db.joinedBlobs('sites', 'possible'));
  }

  /** The lines that linking a file noted under a name. */
  linesNoted(file: number, name: string): number[] {
    const cells = intsOf(this.db.joinedBlobs('lines', 'noted WHERE file = ?', file));
    const hash = hashText(name) | 0;
    const lines: number[] = [];
    for (let at = 0; at < cells.length; at += 2) if (cells[at] === hash) lines.push(cells[at + 1] as number);
    return lines;
  }

  /** For one file or for all, the rows of one column of `unlinked`. */
  unlinked<Row>(column: 'broken' | 'packages', file?: number): [number, Row[]][] {
    const from = `unlinked WHERE ${column} IS NOT NULL`;
    const columns = `file, json(${column})`;
    return file === undefined
      ? this.db.bulkRows(columns, from)
      : this.db.bulkRows(columns, `${from} AND file = ?`, file);
  }

  linkFailures(): [number, LinkFailure][] {
    return this.db.bulkRows('file, json(failure)', "unlinked WHERE failure <> ''");
  }

  /** What SQLite finds wrong with the file; nothing, if it is sound. */
  integrityProblems(): string[] {
    return this.db
      .rows<[string]>('PRAGMA quick_check')
      .flat()
      .filter((line) => line !== 'ok');
  }

  /** Writes a consistent copy to a new file. */
  copyTo(path: string): void {
    this.db.run('VACUUM INTO ?', path);
  }

  private filesWhere(condition: string, ...values: SqlValue[]): FileRow[] {
    return this.db.bulkRows<StoredFile>(FILE_COLUMNS, `files WHERE ${condition}`, ...values).map(fileRow);
  }

  private nodes(condition: string, ...values: SqlValue[]): NodeRow[] {
    return this.db.bulkRows(NODE_COLUMNS, `nodes WHERE ${condition}`, ...values);
  }
}
