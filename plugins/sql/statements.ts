/** What statements define, and which tables they read and write. */
import { wordSet } from 'spangraph/plugin';
import type { Access } from './findings.js';
import { listFrom, type Name, nameAt, skipping, type Token } from './tokens.js';

const MODIFIERS = wordSet(`OR REPLACE ALTER TEMP TEMPORARY GLOBAL LOCAL UNLOGGED VIRTUAL EXTERNAL FOREIGN MATERIALIZED
  RECURSIVE UNIQUE CLUSTERED NONCLUSTERED CONSTRAINT`);
export const BEFORE_NAME = wordSet('IF NOT EXISTS ONLY CONCURRENTLY');
const BEFORE_COLUMN = wordSet('COLUMN IF NOT EXISTS');
const BEFORE_TARGET = wordSet('ONLY TABLE OR IGNORE REPLACE ROLLBACK ABORT FAIL LOW_PRIORITY LATERAL');
const KEYWORDS =
  wordSet(`SELECT SET WHERE VALUES ON USING JOIN LEFT RIGHT INNER OUTER FULL CROSS NATURAL GROUP ORDER LIMIT
  HAVING UNION RETURNING AS WITH FROM FOR OF DUAL STDIN WHEN END AND OR`);
const CONSTRAINTS = wordSet('CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK EXCLUDE FULLTEXT SPATIAL LIKE');
const CATALOG = /^(information_schema|pg_catalog|sys|mysql)\.|\.(pg|sqlite)_/i;
const DEFINED: Record<string, string> = {
  TABLE: 'table',
  VIEW: 'view',
  FUNCTION: 'function',
  PROCEDURE: 'function',
  PROC: 'function',
  TRIGGER: 'trigger',
  INDEX: 'index',
};

export interface TableUse {
  readonly token: Token;
  readonly relation: Access;
}

/** What the `CREATE` at a position defines. */
export function definitionAt(tokens: readonly Token[], at: number): (Name & { kind: string }) | undefined {
  if (tokens[at]?.key !== 'CREATE') return undefined;
  let what = skipping(tokens, at + 1, MODIFIERS);
  // MySQL's dumps put `ALGORITHM=... DEFINER=...` here.
  if (tokens[what + 1]?.key === '=') while (what < at + 20 && !DEFINED[tokens[what]?.key ?? '']) what++;
  const kind = DEFINED[tokens[what]?.key ?? ''];
  const name = kind ? nameAt(tokens, skipping(tokens, what + 1, BEFORE_NAME)) : undefined;
  return kind && name ? { ...name, kind } : undefined;
}

/** Whether an item of a table's definition is a column rather than a constraint or an index. */
export function isColumn([first, second, third, fourth]: readonly Token[]): boolean {
  if (!first?.isName || CONSTRAINTS.has(first.key)) return false;
  const isIndex = second?.key === '(' || (third?.key === '(' && fourth?.isName && fourth.key !== 'MAX');
  return !(isIndex && (first.key === 'KEY' || first.key === 'INDEX'));
}

export function itemsOfTable(tokens: readonly Token[], { next }: Name): Token[][] {
  return tokens[next]?.key === '(' ? listFrom(tokens, next + 1) : [];
}

/** The table that an item of a definition refers to, and the column that holds the reference. */
export function foreignKeyOf(item: readonly Token[]): { column: string; target: Token } | undefined {
  const at = item.findIndex(({ key }) => key === 'REFERENCES');
  const target = at < 0 ? undefined : nameAt(item, at + 1)?.token;
  const column = isColumn(item) ? item[0] : item[item.findIndex(({ key }) => key === '(') + 1];
  return target && { column: column?.text ?? '', target };
}

/** The table that the `ALTER` or `DROP` at a position changes. */
export function changedAt(tokens: readonly Token[], at: number): Name | undefined {
  const isChange = tokens[at + 1]?.key === 'TABLE' && /^(ALTER|DROP)$/.test(tokens[at]?.key ?? '');
  return isChange ? nameAt(tokens, skipping(tokens, at + 2, BEFORE_NAME)) : undefined;
}

/** The columns and constraints that a change adds. */
export function addedItems(tokens: readonly Token[], { next }: Name): Token[][] {
  const additions = listFrom(tokens, next).filter(([verb]) => verb?.key === 'ADD');
  return additions.map((action) => action.slice(skipping(action, 1, BEFORE_COLUMN)));
}

/** The names that `WITH name AS (` gives. They look like tables. */
function localNames(tokens: readonly Token[]): Set<string> {
  const names = new Set<string>();
  for (const [at, token] of tokens.entries()) {
    if (!token.isName || !/^(WITH|RECURSIVE|,)$/.test(tokens[at - 1]?.key ?? '')) continue;
    let next = at + 1;
    if (tokens[next]?.key === '(') while (next < at + 100 && tokens[next++]?.key !== ')');
    const opens = tokens[next]?.key === 'AS' && /^(\(|MATERIALIZED|NOT)$/.test(tokens[next + 1]?.key ?? '');
    if (opens) names.add(token.text.toLowerCase());
  }
  return names;
}

/** How the keyword at a position uses the table after it. */
function accessAt(tokens: readonly Token[], at: number, isInQuery: boolean): Access | undefined {
  const before = tokens[at - 1]?.key ?? '';
  switch (tokens[at]?.key) {
    case 'FROM':
      if (before === 'DELETE') return 'writes';
      return isInQuery && before !== 'DISTINCT' ? 'reads' : undefined;
    case 'JOIN':
      return 'reads';
    case 'USING':
      return isInQuery ? 'reads' : undefined;
    case 'INTO':
      return /^(INSERT|REPLACE|MERGE|IGNORE|ABORT|ROLLBACK|FAIL)$/.test(before) ? 'writes' : undefined;
    case 'UPDATE':
      return /^(FOR|DO|KEY|ON|OR|BEFORE|AFTER|OF|GRANT|,)$/.test(before) ? undefined : 'writes';
    case 'TRUNCATE':
      return 'writes';
    default:
      return undefined;
  }
}

export function tableUses(tokens: readonly Token[]): TableUse[] {
  const uses: TableUse[] = [];
  const local = localNames(tokens);
  // For each open bracket, whether a query has begun in it: `EXTRACT(day FROM created)` names no table.
  const queries = [false];
  for (const [at, { key }] of tokens.entries()) {
    if (key === '(') queries.push(false);
    else if (key === ')' && queries.length > 1) queries.pop();
    else if (/^(SELECT|UPDATE|DELETE|MERGE|;)$/.test(key)) queries[queries.length - 1] = key !== ';';
    const relation = accessAt(tokens, at, queries.at(-1) as boolean);
    let name = relation && nameAt(tokens, skipping(tokens, at + 1, BEFORE_TARGET));
    while (relation && name && !KEYWORDS.has(name.token.key)) {
      const { token, schema, next } = name;
      const isFunction = relation === 'reads' && tokens[next]?.key === '(';
      const isOurs = !local.has(token.text.toLowerCase()) && !CATALOG.test(`${schema}.${token.text}`);
      if (isOurs && !isFunction) uses.push({ token, relation });
      const alias = tokens[next]?.key === 'AS' ? next + 1 : next;
      const comma = tokens[alias]?.isName && !KEYWORDS.has(tokens[alias].key) ? alias + 1 : alias;
      name = tokens[comma]?.key === ',' ? nameAt(tokens, comma + 1) : undefined;
    }
  }
  return uses;
}

/** The distinct names in a statement, among which are the columns that it uses. */
export function wordsOf(tokens: readonly Token[]): string[] {
  const names = tokens.filter(
    ({ isName, key }, at) => isName && !KEYWORDS.has(key) && !/^[:@{$]/.test(tokens[at - 1]?.key ?? ''),
  );
  return [...new Set(names.map(({ text }) => text.toLowerCase()))].slice(0, 100);
}
