/** Gives relationships their types, and finds the columns that strings and keywords name. */
import {
  type Call,
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  lend,
  names,
  Space,
  type SyntaxNode,
  splitWord,
  type Word,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { ROW } from './vocabulary.js';

/** Each mapped class by its name, as the strings of relationships spell it. */
const MODELS = 'sqlalchemy:models';
const MAPPED = /__tablename__|\b(mapped_column|Column|[rR]elationship)\(/;
/** Inside a model, these take its columns by name. An index's first string is its own name. */
const TAKES_COLUMNS = /^(Index|UniqueConstraint|PrimaryKeyConstraint|validates|synonym|association_proxy)$/;
const TAKES_KEYWORDS = /^(filter_by|values|update)$/;

function rowOf(value: Expr): Expr {
  return x.custom(ROW, [value]);
}

function generic(module: string, name: string, argument: Expr): Expr {
  return x.instance(x.apply(x.member(x.module(module), name), [argument]));
}

/** Only the foreign keys say which side holds many, so without an annotation a relationship stands for both. */
function oneOrMany(row: Expr): Expr {
  return x.inferred(x.intersection([row, generic('typing', 'List', row)]));
}

function classAround(node: SyntaxNode, file: FrameworkFile): DeclarationDraft | undefined {
  return file.declarationAt(node.closest('class_definition')?.field('name')?.start ?? -1);
}

/** The class that the file knows by this name, and else the one in the registry. */
function modelNamed(name: string, { path }: FrameworkFile): Expr {
  return x.name(name, Space.Value, [x.scope(path), x.scope(MODELS)]);
}

/** `Post.author_id == User.id` and the like, which SQLAlchemy evaluates late. */
function readLateExpression(file: FrameworkFile, text: Word): void {
  for (const path of wordsMatching(text, /\b[A-Z]\w*\.\w+/g)) {
    const [model, column] = splitWord(path, '.');
    if (model && column) names(file.source, modelNamed(model.text, file), column);
  }
}

function readRelationship(file: FrameworkFile, call: Call, model: DeclarationDraft): void {
  const { source } = file;
  const field = call.node.parent?.type === 'assignment' ? file.declarationAt(call.node.parent.start) : undefined;
  if (!field) return;
  const label = call.written.at(0, 'argument').word;
  const given = label ? modelNamed(label.text.split('.').at(-1) ?? '', file) : call.argument(0, 'argument');
  const target = given ? x.instance(given) : x.firstKnown([rowOf(field.type), field.type]);
  if (label) source.reference('references', x.inferred(x.typeOf(target)), label);
  if (field.type.op === 'inferred') field.type = oneOrMany(target);
  for (const { key, value } of call.written.entries) {
    for (const word of value.words) {
      if (key.text === 'back_populates') names(source, target, word);
      else readLateExpression(file, word);
    }
  }
  const backref = call.argument('backref');
  const name = (backref?.op === 'call' ? backref.args[1] : backref)?.name;
  const type = oneOrMany(x.instance(x.declared(model)));
  if (name) lend(source, { to: target, name, type, symbol: field.symbol });
}

function readColumnNames({ source }: FrameworkFile, { name, written }: Call, model: DeclarationDraft): void {
  const words = written.words.slice(name === 'Index' ? 1 : 0, name === 'association_proxy' ? 1 : undefined);
  // A dialect's options, such as `postgresql_ops`, are keyed by column.
  const keys = written.entries.flatMap(({ value }) => (name === 'Index' ? value.entries.map(({ key }) => key) : []));
  for (const word of [...words, ...keys]) names(source, x.declared(model), word);
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const declaration of [...source.declarations]) {
    const { form, name, symbol } = declaration;
    if (form !== 'type' || !symbol || source.isTest || /alembic|migrations/.test(source.path)) continue;
    if (!MAPPED.test(source.text.slice(symbol.start, symbol.end))) continue;
    source.declare({ scope: MODELS, name, form: 'alias', type: x.declared(declaration) });
    // Flask-SQLAlchemy adds this.
    const row = x.instance(x.declared(declaration));
    lend(source, { to: row, name: 'query', type: generic('sqlalchemy.orm', 'Query', row) });
  }
  for (const call of file.calls) {
    const { name, receiver } = call;
    const isRelationship = /^[rR]elationship$/.test(name);
    const model = isRelationship || TAKES_COLUMNS.test(name) ? classAround(call.node, file) : undefined;
    if (model) (isRelationship ? readRelationship : readColumnNames)(file, call, model);
    if (!receiver || !TAKES_KEYWORDS.test(name)) continue;
    const { written } = call;
    for (const { key } of [...written.entries, ...written.at(0).entries]) names(source, rowOf(receiver), key);
  }
}
