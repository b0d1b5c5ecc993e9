/** The attributes and relations that the arguments of a query name. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  names,
  splitWord,
  type Word,
  wordsMatching,
} from 'spangraph/framework';
import { rowOf } from './vocabulary.js';

/** The first argument is a column, or an array keyed by columns. */
const BY_FIRST =
  /^((or)?[wW]here(Not)?(In|Null|Between|Date|Day|Month|Year|Time|Like|Json\w+)?|firstWhere|orderBy(Desc)?|latest|oldest|value|sum|avg|min|max|(in|de)crement|[gs]etAttribute|get(Raw)?Original|sortBy(Desc)?|keyBy)$/;
/** Each argument is an array keyed by columns. */
const BY_KEYS =
  /^(create(One|Quietly)?|make|forceCreate|update(Quietly)?|(force)?[fF]ill|firstOr(New|Create)|createOrFirst|updateOrCreate|insert|state)$/;
/** Each argument is a column, or a list of them. */
const BY_ALL =
  /^(select|addSelect|pluck|groupBy|get|first|only|isDirty|isClean|wasChanged|make(Hidden|Visible)|append)$/;
/** Each argument is a path of relations, or a list of them. */
const BY_RELATIONS = /^(with(Only|out|Count|Exists)?|load(Missing|Count)?)$/;
/** Only the first argument is a path of relations. */
const BY_RELATION =
  /^((or)?([wW]here)?([hH]as|[dD]oesntHave)|(or)?[wW]hereRelation|withWhereHas|(with|load)(Sum|Avg|Min|Max)|relationLoaded)$/;

/** An attribute is a property of its model. */
export function namesAttribute(file: FileBuilder, row: Expr, word: Word): Expr {
  return names(file, row, { text: `$${word.text}`, start: word.start, end: word.end });
}

function keysIn(call: Call, count: number): Word[] {
  return call.written.items.slice(0, count).flatMap(({ entries }) => entries.map(({ key }) => key));
}

function columnsIn(call: Call): Word[] {
  const { name, written } = call;
  if (BY_KEYS.test(name) || call.expr.op === 'construct') return keysIn(call, 2);
  if (BY_ALL.test(name)) return written.words;
  const { word } = written.at(0);
  return BY_FIRST.test(name) ? [...keysIn(call, 1), ...(word ? [word] : [])] : [];
}

function relationsIn(call: Call): Word[] {
  const { name, written } = call;
  if (BY_RELATIONS.test(name)) return [...written.words, ...keysIn(call, 1)];
  return BY_RELATION.test(name) ? written.at(0).words : [];
}

export function readQuery(file: FileBuilder, call: Call): void {
  const subject = call.expr.op === 'construct' ? call.callee : call.receiver;
  if (!subject) return;
  const row = rowOf(subject);
  for (const word of columnsIn(call)) namesAttribute(file, row, word);
  // In `author.profile:id,name` and `posts as recent`, the path ends where the word does.
  for (const path of relationsIn(call).flatMap((word) => wordsMatching(word, /^[\w.]+/g))) {
    splitWord(path, '.').reduce((holder, step) => rowOf(namesAttribute(file, holder, step)), row);
  }
}
