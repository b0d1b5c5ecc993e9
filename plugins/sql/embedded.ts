/** SQL in the string literals of any language. */
import type { FileBuilder, SyntaxNode } from 'spangraph/framework';
import { report } from './findings.js';
import { STATEMENT } from './hints.js';
import {
  addedItems,
  changedAt,
  definitionAt,
  foreignKeyOf,
  isColumn,
  itemsOfTable,
  tableUses,
  wordsOf,
} from './statements.js';
import { type Token, tokenize } from './tokens.js';

const STRING = /string|heredoc|nowdoc|text_block|template_literal/;
const JOINED = /concat|chained_string|binary|additive/;
const DELIMITERS = /^(?:<<<.*|[\w@$]{0,3}#*(?:"""|'''|["'`])\(?)|(?:"""|'''|["'`])#*$/g;
const OPENING = /^(SELECT|INSERT|REPLACE|MERGE|UPDATE|DELETE|CREATE|TRUNCATE|WITH|BEGIN|DROP|ALTER|PRAGMA|EXPLAIN|\()$/;
const MAX_LENGTH = 100_000;

const spaces = (text: string): string => ' '.repeat(text.length);

function childAt({ children }: SyntaxNode, offset: number): SyntaxNode | undefined {
  let low = 0;
  for (let high = children.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((children[middle] as SyntaxNode).end <= offset) low = middle + 1;
    else high = middle;
  }
  const child = children[low];
  return child && child.start <= offset ? child : undefined;
}

/** The string around an offset, with any that it is joined to. */
function stringAt(root: SyntaxNode, offset: number): SyntaxNode | undefined {
  let node = childAt(root, offset);
  while (node && !STRING.test(node.type)) node = childAt(node, offset);
  while (node?.parent && JOINED.test(node.parent.type)) node = node.parent;
  return node;
}

/** What a string holds, at the same offsets as its source. Other operands become a placeholder. */
function contentOf(node: SyntaxNode): string {
  if (JOINED.test(node.type)) {
    return node.children.reduce((text, child) => text.padEnd(child.start - node.start) + contentOf(child), '');
  }
  if (!STRING.test(node.type)) return '?';
  return node.text
    .replace(DELIMITERS, spaces)
    .replace(/\\[ntr\n]/g, ' \n')
    .replace(/\\(?=["'`])/g, ' ');
}

function reportItems(file: FileBuilder, table: string, items: readonly Token[][]): void {
  for (const item of items) {
    const [first, key] = [item[0], foreignKeyOf(item)];
    if (first && isColumn(item)) {
      const signature = file.text.slice(first.start, item.at(-1)?.end).replace(/\s+/g, ' ').slice(0, 200);
      report(file, first.start, { kind: 'column', table, column: first.text, signature });
    }
    if (key)
      report(file, key.target.start, { kind: 'foreign key', table, column: key.column, target: key.target.text });
  }
}

function reportTables(file: FileBuilder, tokens: readonly Token[]): void {
  for (const at of tokens.keys()) {
    const [created, changed] = [definitionAt(tokens, at), changedAt(tokens, at)];
    if (created?.kind === 'table' && tokens[created.next]?.key === '(') {
      report(file, created.token.start, { kind: 'table', table: created.token.text });
      reportItems(file, created.token.text, itemsOfTable(tokens, created));
    } else if (changed) {
      report(file, changed.token.start, { kind: 'use', table: changed.token.text, relation: 'writes' });
      reportItems(file, changed.token.text, addedItems(tokens, changed));
    }
  }
}

export function findStatements(file: FileBuilder, root: SyntaxNode): void {
  const hits = new RegExp(STATEMENT, 'gi');
  for (let hit = hits.exec(file.text); hit; hit = hits.exec(file.text)) {
    const node = stringAt(root, hit.index);
    // A hit that starts in code or in a comment may have run on into a real statement.
    hits.lastIndex = node?.end ?? hit.index + 1;
    if (!node || node.end - node.start > MAX_LENGTH) continue;
    const tokens = tokenize(contentOf(node), node.start);
    const [first] = tokens;
    // `Select a file from the list` is a sentence: SQL is written in one case.
    if (!first || !OPENING.test(first.key) || /^[A-Z][a-z]/.test(first.text)) continue;
    reportTables(file, tokens);
    const words = wordsOf(tokens);
    const isCertain = first.text === first.key && !file.isTest && !tokens.some(({ text }) => text === 'from');
    for (const { token, relation } of tableUses(tokens)) {
      report(file, token.start, { kind: 'use', table: token.text, relation, words, isCertain });
    }
  }
}
