/** The fields that derived query names, JPQL and mapping annotations name. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  names,
  namesPath,
  Space,
  type SymbolDraft,
  SymbolFlag,
  splitWord,
  type Word,
  Written,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { ENTITIES, Op } from './vocabulary.js';

const FIELDS = { space: Space.Any };
const DERIVED = /^(?:find|read|get|query|search|stream|count|exists|delete|remove)(?:[A-Z]\w*?)??By([A-Z]\w*)$/;
const JOINERS = /OrderBy|(?:And|Or|(?<=Asc|Desc))(?=[A-Z])/;
const RUNS_JPQL = /^(Query|NamedQuery|createQuery|createSelectionQuery)$/;
/** `from Order o`, `update Order as o` and `join fetch o.lines l`. */
const ALIAS = /(?:\b(?:from|update|join(?:\s+fetch)?)\s+|,\s*(?=[A-Z]))([\w.]+)\s+(?:as\s+)?(\w+)/gi;

function entityOf(value: Expr): Expr {
  return x.custom(Op.Entity, [value]);
}

function namesProperty(file: FileBuilder, entity: Expr, word: Word): Expr {
  return namesPath(file, entity, splitWord(word, '.'), entityOf, FIELDS);
}

/** The strings that an argument is made of, also where they are joined by `+`. */
function stringsIn({ node, words }: Written): Word[] {
  return words.length > 0 ? words : (node?.children ?? []).flatMap((child) => stringsIn(new Written(child)));
}

function readJpql(file: FileBuilder, parts: readonly Word[]): void {
  const aliases = new Map<string, Expr>();
  for (const [, source = '', alias = ''] of parts
    .map(({ text }) => text)
    .join(' ')
    .matchAll(ALIAS)) {
    const [head = '', ...steps] = source.split('.');
    const start = aliases.get(head) ?? x.instance(x.name(head, Space.Any, [x.scope(ENTITIES)]));
    aliases.set(
      alias,
      steps.reduce((owner, step) => entityOf(x.namedMember(owner, step, Space.Any)), start),
    );
  }
  for (const part of parts) {
    for (const word of wordsMatching(part, /\b(?:[fF]rom|FROM|[uU]pdate|UPDATE)\s+([A-Z]\w*)/g)) {
      file.reference('references', x.namedMember(x.scope(ENTITIES), word.text, Space.Any), word);
    }
    for (const path of wordsMatching(part, /(?<![:#\w.])\w+(?:\.\w+)+/g)) {
      const [alias, ...steps] = splitWord(path, '.');
      namesPath(file, aliases.get(alias?.text ?? '') ?? x.unknown, steps, entityOf, FIELDS);
    }
  }
}

function readDerivedQuery(file: FrameworkFile, method: SymbolDraft): void {
  const criteria = DERIVED.exec(method.name)?.[1];
  const repository = criteria && method.flags & SymbolFlag.Abstract ? file.ownerOf(method) : undefined;
  if (!criteria || !repository || file.decoratorsOf(method).some(({ name }) => name === 'Query')) return;
  const entity = entityOf(file.nameOf(repository));
  const at = { start: method.nameStart, end: method.nameStart + method.name.length };
  for (const part of criteria.split(JOINERS).filter(Boolean)) {
    file.source.reference('references', x.inferred(x.custom(Op.Path, [entity], part)), at);
  }
}

function readAnnotation(file: FrameworkFile, call: Call, symbol: SymbolDraft): void {
  const { source } = file;
  const { name, written } = call;
  const self = file.nameOf(symbol);
  const holder = file.ownerOf(symbol);
  if (name === 'Entity') {
    const entity = written.at('name').word?.text ?? symbol.name;
    source.declare({ scope: ENTITIES, name: entity, form: 'variable', space: Space.Any, type: self, symbol });
  }
  const ordered =
    name === 'OrderBy' ? written.at(0, 'value').words.flatMap((one) => wordsMatching(one, /(?:^|,)\s*(\w+)/g)) : [];
  for (const word of [...written.at('mappedBy').words, ...ordered]) namesProperty(source, entityOf(self), word);
  if (!holder) return;
  for (const word of written.at('attributePaths').words) namesProperty(source, entityOf(file.nameOf(holder)), word);
  for (const word of name === 'MapsId' ? written.words : []) names(source, file.nameOf(holder), word, FIELDS);
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const symbol of source.symbols) if (symbol.kind === 'method') readDerivedQuery(file, symbol);
  // What each step of a criteria path, as in `root.get("a").get("b")`, has reached.
  const paths = new Map<Expr, Expr>();
  for (const call of file.calls) {
    const { name, written, decorates, receiver } = call;
    if (decorates) readAnnotation(file, call, decorates);
    if (RUNS_JPQL.test(name) && !written.at('nativeQuery').node)
      readJpql(source, stringsIn(written.at(0, 'value', 'query')));
    const step = /^(get|join|fetch)$/.test(name) ? written.at(0).word : undefined;
    if (step && receiver)
      paths.set(call.expr, entityOf(names(source, paths.get(receiver) ?? x.custom(Op.Root, [receiver]), step, FIELDS)));
  }
}
