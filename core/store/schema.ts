/** The tables of `index.db`. A change here needs no migration, since an index that other code built is rebuilt. */
import { SEARCH_SCHEMA } from './search-table.js';

export const SCHEMA = `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL);

  -- Every included path, with or without facts, and one row for each prelude and link pass.
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    hash TEXT NOT NULL,
    language TEXT NOT NULL,
    link_language TEXT NOT NULL,
    category TEXT NOT NULL,
    lines INTEGER NOT NULL,
    is_test INTEGER NOT NULL,
    structure INTEGER NOT NULL,
    skipped TEXT NOT NULL,
    diagnostic TEXT NOT NULL,
    is_generated INTEGER NOT NULL,
    encoding TEXT NOT NULL
  );
  CREATE INDEX skipped_files ON files (id) WHERE skipped <> '';
  CREATE TABLE facts (file INTEGER PRIMARY KEY, summary BLOB NOT NULL, uses BLOB NOT NULL);
  CREATE TABLE regions (file INTEGER PRIMARY KEY, regions BLOB);
  CREATE TABLE texts (file INTEGER PRIMARY KEY, text TEXT NOT NULL);
  CREATE TABLE channels (file INTEGER, channel TEXT, PRIMARY KEY (file, channel)) WITHOUT ROWID;

  -- The keys that a file answers, the keys that linking it asked for, and the files still to link.
  CREATE TABLE published (file INTEGER PRIMARY KEY, keys BLOB NOT NULL);
  CREATE TABLE asked (file INTEGER PRIMARY KEY, keys BLOB NOT NULL);
  -- What a result asked for that many files share. They ask for its label instead.
  CREATE TABLE shared_asks (label TEXT PRIMARY KEY, keys BLOB NOT NULL);
  CREATE TABLE dirty (file INTEGER PRIMARY KEY);

  CREATE TABLE nodes (
    key INTEGER PRIMARY KEY,
    local_id TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    start_line INTEGER NOT NULL,
    end_line INTEGER NOT NULL,
    line INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    signature TEXT NOT NULL,
    doc TEXT NOT NULL,
    structure INTEGER NOT NULL,
    path TEXT
  );
  CREATE INDEX pass_nodes ON nodes (path) WHERE path IS NOT NULL;

  CREATE TABLE links (owner INTEGER NOT NULL, source INTEGER NOT NULL, target INTEGER NOT NULL, sites BLOB NOT NULL);
  CREATE INDEX links_by_source ON links (source);
  CREATE INDEX links_by_target ON links (target);
  CREATE INDEX pass_links ON links (owner) WHERE owner <> source;

  -- References that gave no edge.
  CREATE TABLE possible (file INTEGER PRIMARY KEY, sites BLOB NOT NULL);
  CREATE TABLE noted (file INTEGER PRIMARY KEY, lines BLOB NOT NULL);
  CREATE TABLE unlinked (file INTEGER PRIMARY KEY, failure TEXT NOT NULL, broken TEXT, packages TEXT);

  ${SEARCH_SCHEMA}
`;

/** Made after a first build's nodes are in: one sort is much cheaper than millions of inserts at random places. */
export const NAME_INDEX = 'CREATE INDEX IF NOT EXISTS nodes_by_name ON nodes (name COLLATE NOCASE)';
