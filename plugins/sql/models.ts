/** Which classes and variables are ORM models, and of which table. */
import type { FileBuilder, SymbolDraft } from 'spangraph/framework';
import { fileNameOf, folderOf } from 'spangraph/plugin';
import { report } from './findings.js';

interface Candidate {
  readonly name: string;
  /** From its decorators to the start of its body. */
  readonly head: string;
  readonly source: string;
  readonly file: FileBuilder;
}

/** One ORM's way to declare a model. */
interface Orm {
  is(candidate: Candidate): boolean;
  /** The name that the source gives the table. */
  named(candidate: Candidate): string | undefined;
  /** The name that the ORM gives it otherwise. */
  byDefault(candidate: Candidate): string;
}

const capture = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.[1];
const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
const snakeName = ({ name }: Candidate): string => snakeCase(name);
const snakePlural = ({ name }: Candidate): string => plural(snakeCase(name));

function plural(word: string): string {
  if (/person$/i.test(word)) return word.replace(/rson$/, 'ople');
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

const django: Orm = {
  is: ({ head, source }) =>
    (/\bmodels\.Model\b/.test(head) || (head.includes('(') && /^ {4}\w+ = models\.\w+(Field|Key)\(/m.test(source))) &&
    !/\b(abstract|proxy) = True/.test(source),
  named: ({ source }) => capture(/\bdb_table = ['"]([\w.]+)/, source),
  byDefault: ({ name, file }) =>
    `${fileNameOf(folderOf(file.path).replace(/\/models(\/.*)?$/, ''))}_${name.toLowerCase()}`.replace(/^_/, ''),
};

const sqlAlchemy: Orm = {
  is: ({ head, source }) =>
    (/\bdb\.Model\b|table ?= ?True/.test(head) || /__tablename__[^=\n(]*= *['"]/.test(source)) &&
    !/__abstract__ = True/.test(source),
  named: ({ source }) => capture(/__tablename__[^=\n]*= *['"](\w+)/, source),
  byDefault: ({ name, head }) => (head.includes('db.Model') ? snakeCase(name) : name.toLowerCase()),
};

/** JPA, TypeORM, MikroORM and Doctrine. */
const entities: Orm = {
  is: ({ head }) => /(@|ORM\\)Entity\b/.test(head),
  named: ({ head }) =>
    capture(/Table\([^()]*?\bname ?[=:] ?['"`\\]+(\w+)/, head) ??
    capture(/@Entity\(\s*(?:\{[^}]*?\b(?:name|tableName): *)?['"](\w+)/, head),
  byDefault: snakeName,
};

const sequelize: Orm = {
  is: ({ head, file }) => /\bextends (\w+\.)?Model\b/.test(head) && /sequelize/i.test(file.text),
  named: ({ name, source, file }) => {
    const init = file.text.indexOf(`${name}.init(`);
    const options = init < 0 ? source : (file.text.slice(init + name.length + 2).split('.init(', 1)[0] as string);
    return capture(/\btableName: *['"](\w+)/, options);
  },
  byDefault: ({ name }) => plural(name),
};

const gorm: Orm = {
  is: ({ source }) => /\bgorm\.Model\b|\bgorm:"/.test(source),
  named: ({ name, file }) =>
    capture(new RegExp(`\\b${name}\\) TableName\\(\\) string \\{\\s*return "(\\w+)"`), file.text),
  byDefault: snakePlural,
};

const activeRecord: Orm = {
  is: ({ head, source }) =>
    /< *(ApplicationRecord|(::)?ActiveRecord::Base)\b/.test(head) && !/abstract_class/.test(source),
  named: ({ source }) => capture(/\btable_name = ['":](\w+)/, source),
  byDefault: snakePlural,
};

const eloquent: Orm = {
  is: ({ head }) => /\bextends (Model|Authenticatable|Pivot)\b/.test(head) && !/\babstract\b/.test(head),
  named: ({ source }) => capture(/\$table = ['"](\w+)/, source),
  byDefault: snakePlural,
};

const entityFramework: Orm = {
  is: ({ head }) => head.includes('[Table('),
  named: ({ head }) => capture(/\[Table\("(\w+)/, head),
  byDefault: ({ name }) => name,
};

const ORMS: Readonly<Record<string, readonly Orm[]>> = {
  python: [sqlAlchemy, django],
  typescript: [entities, sequelize],
  tsx: [entities, sequelize],
  javascript: [entities, sequelize],
  java: [entities],
  kotlin: [entities],
  csharp: [entityFramework],
  go: [gorm],
  ruby: [activeRecord],
  php: [entities, eloquent],
};

const TYPES = new Set(['class', 'struct', 'record', 'interface']);
const VALUES = new Set(['variable', 'constant', 'field', 'property']);
const TABLE_CALL =
  /^[^=]*= *(?:(?:pg|mysql|sqlite)Table\(\s*['"](\w+)|(?:\w+\.)?Table\(\s*['"](\w+)['"],\s*[\w.]*(?:[mM]eta|Column))/;
const DEFINE_CALL = /^[^=]*= *[\w.]*sequelize\.define(?:<[^(]*>)?\(\s*['"](\w+)/i;

function readValue(file: FileBuilder, symbol: SymbolDraft, source: string): void {
  const { name, nameStart } = symbol;
  const [, drizzle, core] = TABLE_CALL.exec(source) ?? [];
  const defined = capture(DEFINE_CALL, source);
  const named = drizzle ?? core ?? (defined && capture(/\btableName: *['"](\w+)/, source));
  const table = named ?? (defined && plural(defined));
  const [, holder, model] = /^[^=]*?(DbSet|Repository)<(\w+)>/.exec(source) ?? [];
  if (table) report(file, nameStart, { kind: 'model', table, name, isGuess: !named }, symbol);
  else if (model)
    report(file, nameStart, { kind: 'repository', model, table: holder === 'DbSet' ? name : undefined }, symbol);
}

function readType(file: FileBuilder, symbol: SymbolDraft, source: string): void {
  const { name, nameStart, start, signature } = symbol;
  const candidate = { name, head: source.slice(0, nameStart - start) + signature, source, file };
  const orm = /^\w+$/.test(name) ? ORMS[file.language]?.find((one) => one.is(candidate)) : undefined;
  const named = orm?.named(candidate);
  const model = capture(/(?:\bextends|:) [\w.]*Repository<(\w\w+)/, signature);
  if (orm)
    report(file, nameStart, { kind: 'model', table: named ?? orm.byDefault(candidate), name, isGuess: !named }, symbol);
  else if (model) report(file, nameStart, { kind: 'repository', model }, symbol);
}

export function findModels(file: FileBuilder): void {
  for (const symbol of file.symbols) {
    const read = TYPES.has(symbol.kind) ? readType : VALUES.has(symbol.kind) ? readValue : undefined;
    read?.(file, symbol, file.text.slice(symbol.start, symbol.end));
  }
}
