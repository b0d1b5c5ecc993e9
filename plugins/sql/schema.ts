/** Schemas, migrations and queries in .sql files. */
import type { FileBuilder, SymbolDraft } from 'spangraph/framework';
import { commentAbove, declareColumn, declareTable, FLAGS } from './declare.js';
import { report } from './findings.js';
import {
  addedItems,
  BEFORE_NAME,
  changedAt,
  definitionAt,
  foreignKeyOf,
  isColumn,
  itemsOfTable,
  tableUses,
  wordsOf,
} from './statements.js';
import { listFrom, type Name, nameAt, skipping, type Token, tokenize } from './tokens.js';

/** The rows of a dump, which are data and no part of the schema. */
const ROWS =
  /(?<=\bFROM stdin;\n)[\s\S]*?(?:^\\\.$|(?![\s\S]))|(?<=^INSERT INTO [^\n(]{1,200}(?:\([^)]{0,2000}\))? ?VALUES) ?\(.*\)(?=;$)/gim;
const NOT_A_BLOCK = /^(IF|LOOP|WHILE|REPEAT|FOR)$/;

function statementsOf(tokens: readonly Token[], text: string): Token[][] {
  const statements: Token[][] = [];
  let current: Token[] = [];
  let isRoutine = false;
  let blocks = 0;
  let quote = '';
  for (const [at, token] of tokens.entries()) {
    const { key } = token;
    const startsLine = text[token.start - 1] === '\n';
    // Some dialects end a statement with nothing but the next one.
    const startsAnew = startsLine && !quote && blocks <= 0 && /^(CREATE|GO|DELIMITER)$/.test(key);
    if (startsAnew || current.length === 0) {
      current = [];
      statements.push(current);
      isRoutine = /function|trigger/.test(definitionAt(tokens, at)?.kind ?? '');
      blocks = 0;
    }
    current.push(token);
    if (isRoutine && /^\$\w*\$$/.test(key) && blocks === 0) quote = quote === key ? '' : quote || key;
    else if (isRoutine && !quote) {
      const opens =
        key === 'BEGIN' ? !tokens[at + 1]?.key.startsWith('TRAN') : key === 'CASE' && tokens[at - 1]?.key !== 'END';
      if (opens) blocks++;
      if (key === 'END' && !NOT_A_BLOCK.test(tokens[at + 1]?.key ?? '')) blocks--;
      if (key === 'END' && blocks === 0 && tokens[at + 1]?.key.startsWith('$')) current = [];
    }
    if ((key === ';' && !quote && blocks <= 0) || (key === 'GO' && startsLine)) current = [];
  }
  return statements;
}

class SchemaReader {
  private readonly reported = new Set<string>();

  constructor(private readonly file: FileBuilder) {}

  read(tokens: readonly Token[]): void {
    const definition = definitionAt(tokens, 0);
    const changed = changedAt(tokens, 0);
    const owner = definition ? this.define(tokens, definition) : this.namedQuery(tokens);
    if (changed) this.alter(tokens, changed);
    const words = wordsOf(tokens);
    for (const { token, relation } of tableUses(tokens)) {
      // A file of inserts has one edge to each table.
      const key = `${owner?.start} ${relation} ${token.text}`;
      if (this.reported.has(key)) continue;
      this.reported.add(key);
      report(this.file, token.start, { kind: 'use', table: token.text, relation, words });
    }
  }

  private placeOf(tokens: readonly Token[], nameNode: Token, headEnd = (tokens.at(-1) as Token).end) {
    const first = tokens[0] as Token;
    const { start, doc } = commentAbove(this.file, first.start);
    const signature = this.file.text.slice(first.start, Math.min(headEnd, first.start + 400));
    return { name: nameNode.text, node: { start, end: (tokens.at(-1) as Token).end }, nameNode, signature, doc };
  }

  private define(tokens: readonly Token[], definition: Name & { kind: string }): SymbolDraft {
    const { kind, token } = definition;
    const body = kind === 'function' ? tokens.find(({ key }) => /^(AS|BEGIN|\$.*)$/.test(key)) : undefined;
    const options = { ...this.placeOf(tokens, token, body?.start ?? token.end), kind };
    const isTable = kind === 'table' || kind === 'view';
    const symbol = isTable ? declareTable(this.file, options) : this.file.symbol({ ...options, flags: FLAGS });
    if (kind === 'table') this.readItems(token.text, itemsOfTable(tokens, definition));
    if (kind === 'index' || kind === 'trigger') this.refer(tokens, 'ON');
    return symbol;
  }

  /** sqlc and its kin name a query in a comment: `-- name: GetUser :one`. */
  private namedQuery(tokens: readonly Token[]): SymbolDraft | undefined {
    const place = this.placeOf(tokens, tokens[0] as Token);
    const name = /^name: *([\w-]+)/m.exec(place.doc)?.[1];
    return name ? this.file.symbol({ ...place, name, kind: 'query', flags: FLAGS }) : undefined;
  }

  private readItems(table: string, items: readonly Token[][], owner?: string): void {
    const columns = new Map<string, SymbolDraft>();
    for (const item of items.filter(isColumn)) {
      const column = declareColumn(this.file, table, { ...this.placeOf(item, item[0] as Token), owner });
      columns.set(column.name.toLowerCase(), column);
    }
    for (const item of items) {
      this.refer(item, 'REFERENCES', columns.get(foreignKeyOf(item)?.column.toLowerCase() ?? ''));
    }
  }

  /** Records the `table (columns)` that follows a keyword. */
  private refer(tokens: readonly Token[], keyword: string, from?: SymbolDraft): void {
    const at = tokens.findIndex(({ key }) => key === keyword);
    const name = at < 0 ? undefined : nameAt(tokens, skipping(tokens, at + 1, BEFORE_NAME));
    if (!name) return;
    const words = wordsOf(itemsOfTable(tokens, name).flat());
    report(this.file, name.token.start, { kind: 'use', table: name.token.text, relation: 'references', words }, from);
  }

  private alter(tokens: readonly Token[], changed: Name): void {
    const { token, next } = changed;
    const table = token.text;
    report(this.file, token.start, { kind: 'use', table, relation: 'writes' });
    for (const item of addedItems(tokens, changed)) this.readAddition(table, item);
    for (const action of listFrom(tokens, next)) {
      const [verb, second] = action;
      const to = action.findIndex(({ key }) => key === 'TO');
      const renamed = verb?.key === 'RENAME' && to > 0 ? nameAt(action, to + 1)?.token : undefined;
      if (renamed && to === 1) declareTable(this.file, { ...this.placeOf(tokens, renamed), kind: 'table' });
      else if (renamed && (to === 2 || second?.key === 'COLUMN')) {
        declareColumn(this.file, table, { ...this.placeOf(action, renamed), owner: table });
      }
    }
  }

  private readAddition(table: string, item: Token[]): void {
    // Dumps add every foreign key afterwards, so its column is declared elsewhere.
    const key = isColumn(item) ? undefined : foreignKeyOf(item);
    if (!key) this.readItems(table, [item], table);
    else
      report(this.file, key.target.start, { kind: 'foreign key', table, column: key.column, target: key.target.text });
  }
}

export function extract(file: FileBuilder): void {
  file.setText(file.text.replace(ROWS, (rows) => rows.replace(/[^\n]+/g, '')));
  const reader = new SchemaReader(file);
  for (const statement of statementsOf(tokenize(file.text), file.text)) reader.read(statement);
}
