/** The fields that the arguments of a query name. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  namesPath,
  splitWord,
  type Word,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { rowOf } from './vocabulary.js';

/** Methods whose keywords are fields or lookups. */
const BY_KEYWORD = /^a?(filter|exclude|get|create|update|get_or_create|update_or_create)$/;
/** Methods whose string arguments are fields or lookups. */
const BY_STRING =
  /^a?(order_by|values|values_list|only|defer|select_related|prefetch_related|distinct|latest|earliest|bulk_update)$/;
const BY_EXPRESSION = /^a?(annotate|alias|aggregate|save|refresh_from_db|bulk_create|in_bulk|dates|datetimes)$/;
const SHORTCUT = /^a?get_(object|list)_or_404$/;
/** Keywords whose values hold fields, as a list or as the keys of a dictionary. */
const FIELD_LISTS =
  /^((create_)?defaults|((update|unique)_)?fields|field_name|include|order_by|ordering|partition_by)$/;
/** Classes that take lookups as keywords. */
const CONDITIONS = /^(Q|When)$/;
/** Classes whose strings are no fields of the query around them. */
const CLOSED = /^(Value|OuterRef|RawSQL|Subquery|Exists|SearchQuery|[a-z_].*)$/;
const MAX_NESTING = 24;

/** Links each step of a lookup such as `-author__name__iexact`, or of a serializer's `author.name`. */
export function namesLookup({ source }: FrameworkFile, row: Expr, word: Word): void {
  const [path] = wordsMatching(word, /^[-^=@$]?([\w.]+)$/g);
  if (path) namesPath(source, row, splitWord(path, path.text.includes('.') ? '.' : '__'), rowOf);
}

export class Queries {
  private readonly calls: Map<Expr, Call>;

  constructor(private readonly file: FrameworkFile) {
    this.calls = new Map(file.calls.map((call) => [call.expr, call]));
  }

  read(call: Call): void {
    const { name, receiver, written } = call;
    const isShortcut = SHORTCUT.test(name);
    const subject = isShortcut ? call.argument(0) : receiver;
    const [hasKeywords, hasStrings] = [isShortcut || BY_KEYWORD.test(name), BY_STRING.test(name)];
    if (!subject || !(hasKeywords || hasStrings || BY_EXPRESSION.test(name))) return;
    const row = rowOf(subject);
    this.readArguments(call, row, hasKeywords, hasStrings);
    if (name.startsWith('date')) for (const word of written.at(0).words) namesLookup(this.file, row, word);
    this.readExpressions(call.expr.args.slice(1), row);
  }

  /** Finds `Q`, `F`, `Count` and their kin in arguments. A local variable is its value, so those are found too. */
  readExpressions(exprs: readonly Expr[], row: Expr, seen = new Set<Expr>(), depth = 0): void {
    for (const expr of exprs) {
      if (seen.has(expr) || depth > MAX_NESTING || expr.op === 'member' || expr.op === 'argument') continue;
      seen.add(expr);
      const call = this.calls.get(expr);
      if (expr.op === 'call' && (!call || CLOSED.test(call.name))) continue;
      const isCondition = CONDITIONS.test(call?.name ?? '');
      if (call) this.readArguments(call, row, isCondition, !isCondition);
      this.readExpressions(call ? expr.args.slice(1) : expr.args, row, seen, depth + 1);
    }
  }

  private readArguments({ written }: Call, row: Expr, hasKeywords: boolean, hasStrings: boolean): void {
    const words = hasStrings ? written.words : [];
    for (const { key, value } of written.entries) {
      if (FIELD_LISTS.test(key.text)) words.push(...value.words, ...value.entries.map((entry) => entry.key));
      else if (hasKeywords) words.push(key);
    }
    if (row !== x.unknown) for (const word of words) namesLookup(this.file, row, word);
  }
}

export function readQueries(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  const queries = new Queries(file);
  for (const call of file.calls) queries.read(call);
}
