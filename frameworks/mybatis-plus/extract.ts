/** A wrapper's conditions take a column, which is a field's name in snake case. */
import { type FileBuilder, FrameworkFile, names, Space, x } from 'spangraph/framework';

const TAKES_COLUMN = /^(eq|ne|[gl][te]|(not)?[bB]etween|(not)?[lL]ike(Left|Right)?|in|notIn|is(Not)?Null|set)$/;
const TAKES_COLUMNS = /^(select|groupBy|orderBy(Asc|Desc)?)$/;

export function extract(source: FileBuilder): void {
  for (const { name, receiver, written, args } of FrameworkFile.of(source).calls) {
    if (!receiver || !(TAKES_COLUMN.test(name) || TAKES_COLUMNS.test(name))) continue;
    // A test may stand before the column. After a getter's reference, a string is a value.
    const column = args[0]?.op === 'literal' || args.length < 3 ? written.at(0) : written.at(1);
    const words = TAKES_COLUMNS.test(name) ? written.words : written.node?.text.includes('::') ? [] : column.words;
    for (const word of words)
      names(source, x.member(receiver, '$entity', Space.Any), word, { space: Space.Any, anyCase: true });
  }
}
