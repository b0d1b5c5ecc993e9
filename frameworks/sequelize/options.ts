/** The attributes that the arguments of a finder or a writer name. */
import { type Call, type Expr, type FrameworkFile, names, type Written, x } from 'spangraph/framework';
import { ROW } from './vocabulary.js';

/** A project's own variants of these methods mostly start with their names. */
const TAKES_OPTIONS =
  /^(find|count|destroy|restore|update|upsert|increment|decrement|sum|min|max|save|reload|get[A-Z])/;
const TAKES_VALUES = /^(create|bulkCreate|build|update|upsert|set$|increment|decrement)/;
const TAKES_NAME = /^(increment|decrement|sum|min|max|get|set|changed|previous|[gs]etDataValue)$/;

export function rowOf(value: Expr): Expr {
  return x.custom(ROW, [value]);
}

/** Operators such as `[Op.or]` are computed keys, whose values are conditions on the same model. */
function namesKeys(file: FrameworkFile, row: Expr, conditions: Written): void {
  for (const { key } of conditions.entries) names(file.source, row, key);
  for (const inner of [...conditions.items, ...conditions.computedValues]) namesKeys(file, row, inner);
}

function readOptions(file: FrameworkFile, row: Expr, options: Written): void {
  for (const { key, value } of options.entries) {
    if (key.text === 'where' || key.text === 'defaults') namesKeys(file, row, value);
    else if (key.text === 'include') for (const one of [value, ...value.items]) readInclude(file, row, one);
    else if (/^(attributes|fields|order|group)$/.test(key.text)) {
      const words = [value, value.at('include'), value.at('exclude')].flatMap((list) => list.words);
      for (const word of words) names(file.source, row, word);
    }
  }
}

function readInclude(file: FrameworkFile, row: Expr, include: Written): void {
  const alias = include.word ?? include.at('as', 'association').word;
  const association = alias ? names(file.source, row, alias) : x.unknown;
  const model = file.exprAt(include.at('model').node) ?? x.unknown;
  readOptions(file, x.firstKnown([rowOf(model), rowOf(association)]), include);
}

export function readQuery(file: FrameworkFile, { name, receiver, written }: Call): void {
  if (!receiver) return;
  const row = rowOf(receiver);
  if (TAKES_NAME.test(name)) for (const word of written.at(0).words) names(file.source, row, word);
  const objects = written.items.filter(({ node }) => node?.type === 'object' || node?.type === 'array');
  if (TAKES_VALUES.test(name) && objects[0]) namesKeys(file, row, objects[0]);
  if (TAKES_OPTIONS.test(name)) for (const options of objects) readOptions(file, row, options);
}
