/** The full-text index: FTS5 says which files hold a term, and each file's postings say which of its symbols do. */

import type { SearchRecord } from '../search/gatherer.js';
import { Postings } from '../search/postings.js';
import { keysToFind } from '../search/word-keys.js';
import { wordsOf } from '../search/words.js';
import type { Database } from './database.js';

export const SEARCH_SCHEMA = `
  CREATE VIRTUAL TABLE search USING fts5(terms, content='', contentless_delete=1, detail=none, tokenize='ascii');
  CREATE VIRTUAL TABLE search_terms USING fts5vocab(search, row);
  CREATE VIRTUAL TABLE word_keys USING fts5(keys, content='', contentless_delete=1, detail=none, tokenize='ascii');
  CREATE TABLE search_sizes (file INTEGER PRIMARY KEY, symbols INTEGER NOT NULL, words INTEGER NOT NULL);
  CREATE TABLE postings (file INTEGER PRIMARY KEY, postings BLOB NOT NULL);
`;

/** A file has a row for each tier of its terms, so a row's id alone says how much a term matters there. */
const TIERS = ['rare', 'frequent', 'named'] as const;

export interface SearchTotals {
  readonly files: number;
  readonly symbols: number;
  readonly words: number;
}

/** The files that hold a term. */
export class Holders {
  constructor(private readonly rows: readonly number[]) {}

  get length(): number {
    return this.rows.length;
  }

  /** The tier is 0 if the term is rare in the file, 1 if it is frequent, and 2 if it is in a name. */
  forEach(visit: (file: number, tier: number) => void): void {
    for (const row of this.rows) visit(Math.floor(row / TIERS.length), row % TIERS.length);
  }
}

export class SearchTable {
  constructor(private readonly db: Database) {}

  insert(file: number, record: SearchRecord): void {
    // A statement of several rows would open a savepoint, and FTS5 writes a segment at each of those.
    for (const [tier, name] of TIERS.entries()) {
      const row = file * TIERS.length + tier;
      this.db.run('INSERT INTO search (rowid, terms) VALUES (CAST(? AS INTEGER), ?)', row, record[name]);
    }
    this.db.run('INSERT INTO search_sizes VALUES (?, ?, ?)', file, record.symbols, record.words);
    this.db.run('INSERT INTO postings VALUES (?, ?)', file, record.postings);
  }

  insertWordKeys(file: number, keys: string): void {
    this.db.run('INSERT INTO word_keys (rowid, keys) VALUES (CAST(? AS INTEGER), ?)', file, keys);
  }

  remove(file: number): void {
    this.db.run('DELETE FROM word_keys WHERE rowid = CAST(? AS INTEGER)', file);
    if (this.db.run('DELETE FROM postings WHERE file = ?', file) === 0) return;
    this.db.run('DELETE FROM search_sizes WHERE file = ?', file);
    for (const tier of TIERS.keys()) {
      this.db.run('DELETE FROM search WHERE rowid = CAST(? AS INTEGER)', file * TIERS.length + tier);
    }
  }

  totals(): SearchTotals {
    const sql = 'SELECT count(*), total(symbols), total(words) FROM search_sizes';
    const [files = 0, symbols = 0, words = 0] = this.db.rows<number[]>(sql)[0] ?? [];
    return { files, symbols, words };
  }

  holders(term: string): Holders {
    const sql = 'SELECT json_group_array(rowid) FROM search WHERE search MATCH ?';
    const rows: number[] = JSON.parse(this.db.value<string>(sql, `"${term.replaceAll('"', '""')}"`) ?? '[]');
    return new Holders(rows);
  }

  /** The files that may hold a word, in any case and with any joints. Undefined if the index cannot tell. */
  mayHold(word: string): Set<number> | undefined {
    const terms = wordsOf(word).flatMap(({ whole, parts }) => whole ?? parts);
    if (terms.length === 0) return undefined;
    const keys = keysToFind(word);
    const sql = `SELECT json_group_array(rowid) FROM word_keys${keys.length > 0 ? ' WHERE word_keys MATCH ?' : ''}`;
    const query = keys.length > 0 ? [keys.map((key) => `"${key}"`).join(' ')] : [];
    const files = new Set<number>(JSON.parse(this.db.value<string>(sql, ...query) ?? '[]'));
    const termCounts = new Map<number, number>();
    for (const term of terms) {
      this.holders(term).forEach((file) => void termCounts.set(file, (termCounts.get(file) ?? 0) + 1));
    }
    for (const [file, count] of termCounts) if (count === terms.length) files.add(file);
    return files;
  }

  /** The longer terms that start with a term, those in the most files first. It is for plugins; no built-in asks. */
  completions(term: string, limit: number): string[] {
    const sql = 'SELECT term FROM search_terms WHERE term > ? AND term < ? ORDER BY doc DESC, term LIMIT ?';
    return this.db.rows<[string]>(sql, term, `${term}\u{10FFFF}`, limit).flat();
  }

  postings(file: number): Postings | undefined {
    const bytes = this.db.value<Uint8Array>('SELECT postings FROM postings WHERE file = ?', file);
    return bytes && new Postings(bytes);
  }
}
