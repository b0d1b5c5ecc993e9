/** The properties that find options, values and the strings of a query builder name. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  names,
  namesPath,
  splitWord,
  type Written,
  wordsMatching,
  x,
} from 'spangraph/framework';

const TAKES_OPTIONS = /^(find|findOne|findOneOrFail|findAndCount|count|exists?)$/;
const TAKES_PROPERTIES =
  /^((find\w*|count|exists)By(OrFail)?|create|merge|preload|save|insert|upsert|update|delete|softDelete|restore|(in|de)crement)$/;
const OPTIONS = /^(where|select|relations|order)$/;

/** What a property holds, through a lazy relation's promise and a list. */
function related(property: Expr): Expr {
  const value = x.await(property);
  return x.firstKnown([x.element(value), value]);
}

function namesTree(file: FileBuilder, row: Expr, tree: Written, takesWords: boolean): void {
  if (takesWords && tree.word) namesPath(file, row, splitWord(tree.word, '.'), related);
  for (const item of tree.items) namesTree(file, row, item, takesWords);
  for (const { key, value } of tree.entries) namesTree(file, related(names(file, row, key)), value, false);
}

/** A repository knows its entity, and a manager is told it by the first argument. */
function rowOf({ receiver = x.unknown, args: [first] }: Call): Expr {
  const isClass = first !== undefined && /^[A-Z]/.test(first.name) && first.op !== 'literal';
  return isClass ? x.instance(first) : x.member(receiver, '$row');
}

/** Each `alias.property` in the chain, where a join gives a property an alias of its own. */
function readBuilder(file: FrameworkFile, start: Call): void {
  const own = start.written.words[0]?.text;
  const aliases = new Map(own ? [[own, rowOf(start)]] : []);
  // A builder that is kept in a variable goes on in later statements.
  const builders = new Set([start.expr]);
  const calls = file.calls.filter(({ receiver, expr }) => receiver && builders.has(receiver) && builders.add(expr));
  const isJoin = ({ name }: Call) => name.includes('Join');
  for (const call of [...calls.filter(isJoin), ...calls.filter((one) => !isJoin(one))]) {
    const { words } = call.written;
    for (const [position, word] of words.entries()) {
      for (const path of wordsMatching(word, /(?<![:\w])\w+(?:\.\w+)+/g)) {
        const [alias, ...steps] = splitWord(path, '.');
        const held = namesPath(file.source, aliases.get(alias?.text ?? '') ?? x.unknown, steps, related);
        if (position === 0 && isJoin(call) && words[1]) aliases.set(words[1].text, held);
      }
    }
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) {
    const { name, written } = call;
    const holder = (name === 'Index' || name === 'Unique') && call.decorates;
    if (holder)
      for (const word of written.at(-1).items.flatMap(({ words }) => words))
        names(source, x.instance(file.nameOf(holder)), word);
    if (!call.receiver) continue;
    if (name === 'createQueryBuilder') readBuilder(file, call);
    else if (TAKES_PROPERTIES.test(name)) namesTree(source, rowOf(call), written, false);
    else if (TAKES_OPTIONS.test(name)) {
      const options = written.at(-1).entries.filter(({ key }) => OPTIONS.test(key.text));
      for (const { value } of options) namesTree(source, rowOf(call), value, true);
    }
  }
}
