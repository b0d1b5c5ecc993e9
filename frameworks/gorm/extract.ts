/** A column is a field's name in snake case. Its model is the one that its chain is given, or fills. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  names,
  namesPath,
  splitWord,
  type Word,
  Written,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { MODEL } from './vocabulary.js';

const COLUMN = { anyCase: true };
const TAKES_MODEL = /^(First|Last|Take|Find|FirstOrCreate|FirstOrInit|Create|Save|Delete|Updates)$/;
const TAKES_ASSOCIATION = /^(Preload|Joins|InnerJoins|Association)$/;
const TAKES_COLUMNS = /^(Select|Omit|Distinct)$/;
const TAKES_COLUMN = /^(Update|UpdateColumn|Pluck|Order|Group)$/;
const TAKES_CONDITION = /^(Where|Or|Not|Having|First|Last|Take|Find|Delete|Updates|UpdateColumns)$/;
/** A name without a table before it, at the start of an item or before an operator. */
const LISTED = /(?:^|,)\s*[`"]?(\w+)(?![\w.(])/g;
const COMPARED = /(?<![\w.@'])(\w+)(?=[`"]?(?:\s*[=<>!]|\s+(?:not|in|i?like|is|between)\b))/gi;

/** What a field holds, through a slice. */
function related(field: Expr): Expr {
  return x.custom(MODEL, [field, field]);
}

function columnsIn({ name, written, node }: Call): Word[] {
  if (TAKES_COLUMNS.test(name)) return written.words.flatMap((word) => wordsMatching(word, LISTED));
  if (TAKES_COLUMN.test(name)) return written.words.slice(0, 1).flatMap((word) => wordsMatching(word, LISTED));
  if (!TAKES_CONDITION.test(name)) return [];
  const pairs = node.field('arguments')?.descendants('keyed_element') ?? [];
  const keys = pairs.flatMap((pair) => new Written(pair.field('key')?.children[0]).words);
  return [...keys, ...written.words.slice(0, 1).flatMap((word) => wordsMatching(word, COMPARED))];
}

function readQuery(file: FileBuilder, call: Call): void {
  const columns = columnsIn(call);
  const association = TAKES_ASSOCIATION.test(call.name) ? call.written.at(0).word : undefined;
  if (!association && columns.length === 0) return;
  const { chain } = call;
  if (chain.some(({ name }) => name === 'Table')) return;
  const source = chain.find(({ name }) => name === 'Model') ?? chain.findLast(({ name }) => TAKES_MODEL.test(name));
  const model = x.custom(MODEL, [call.expr, source?.args[0] ?? x.unknown]);
  for (const column of columns) names(file, model, column, COLUMN);
  if (association) namesPath(file, model, splitWord(association, '.'), related);
}

/** `foreignKey` and `references` name a field of this struct in a "belongs to", and of the other one in a "has". */
function readTags(file: FrameworkFile): void {
  const { source } = file;
  for (const field of source.root?.descendants('field_declaration') ?? []) {
    const tag = new Written(field.field('tag')).word;
    const declaration = tag?.text.includes('gorm:') ? file.declarationAt(field.start) : undefined;
    if (!tag || !declaration) continue;
    const [own, other] = [x.scope(declaration.scope), related(declaration.type)];
    const hasOwn = (word: Word) =>
      source.declarations.some(({ scope, name }) => scope === declaration.scope && name === word.text);
    const [key] = wordsMatching(tag, /foreignKey:(\w+)/gi);
    const belongs = key !== undefined && hasOwn(key) && field.field('type')?.type !== 'slice_type';
    if (key) names(source, belongs ? own : other, key);
    for (const word of wordsMatching(tag, /\breferences:(\w+)/gi)) names(source, belongs ? other : own, word);
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) readQuery(source, call);
  if (source.text.includes('gorm:"')) readTags(file);
}
