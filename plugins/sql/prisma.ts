/** Prisma schemas. A model is its table, unless `@@map` gives the table another name. */
import type { FileBuilder } from 'spangraph/framework';
import { commentAbove, declareColumn, declareTable, FLAGS } from './declare.js';
import { report } from './findings.js';

const BLOCK = /^(model|view|enum|type) +(\w+) *\{[\s\S]*?(?:^\}|(?![\s\S]))/gm;
const FIELD = /^([ \t]+)((\w+) +(\w+).*)/gm;
const SCALARS = /^(String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

function placeOf(file: FileBuilder, name: string, offset: number, text: string) {
  const { start, doc } = commentAbove(file, offset);
  const signature = text.split(/ *\{?\n/, 1)[0];
  return { name, node: { start, end: offset + text.length }, nameNode: { start: offset, end: offset }, signature, doc };
}

function readFields(
  file: FileBuilder,
  table: string,
  block: string,
  offset: number,
  models: ReadonlySet<string>,
): void {
  for (const { 1: indent = '', 2: text = '', 3: name = '', 4: type = '', index } of block.matchAll(FIELD)) {
    const at = offset + index + indent.length;
    const place = placeOf(file, name, at, text);
    const isRelation = !SCALARS.test(type) && (models.has(type) || text.includes('@relation'));
    if (isRelation) file.symbol({ ...place, kind: 'field', flags: FLAGS });
    else declareColumn(file, table, place, /@map\((?:name: *)?"([^"]+)"/.exec(text)?.[1]);
    if (isRelation && text.includes('references:')) {
      report(file, at, { kind: 'client', property: type.toLowerCase(), relation: 'references' });
    }
  }
}

export function extract(file: FileBuilder): void {
  const blocks = [...file.text.matchAll(BLOCK)];
  const models = new Set(blocks.filter((block) => block[1] === 'model').map((block) => block[2] as string));
  for (const { 0: block, 1: keyword = '', 2: name = '', index } of blocks) {
    const place = placeOf(file, name, index, block);
    if (keyword === 'enum' || keyword === 'type') {
      file.symbol({ ...place, kind: keyword, flags: FLAGS });
      continue;
    }
    const table = /@@map\((?:name: *)?"([^"]+)"/.exec(block)?.[1] ?? name;
    const symbol =
      table === name
        ? declareTable(file, { ...place, kind: keyword === 'view' ? 'view' : 'table' })
        : file.symbol({ ...place, kind: 'model', flags: FLAGS });
    report(file, index, { kind: 'model', table, name, client: name.toLowerCase() }, symbol);
    readFields(file, table, block, index, models);
  }
}
