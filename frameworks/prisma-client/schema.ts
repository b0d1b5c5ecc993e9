/** Publishes the symbols of a schema as the types that the generated client has. */
import { type Expr, type FileBuilder, names, Space, wordsMatching, x } from 'spangraph/framework';
import { MODELS } from './vocabulary.js';

const FIELD_KINDS = new Set(['column', 'field']);
/** `@@index([a, b])`, and the `fields: [a]` and `references: [b]` of a relation. */
const FIELD_LIST = /(@@(?:index|unique|id|fulltext)\(|\bfields:|\breferences:) *\[([^\]]*)\]/g;

function typeOfField(signature: string): { row: Expr; type: Expr } {
  const [, name = '', list] = /^\w+\s+(\w+)(\[\])?/.exec(signature) ?? [];
  const row = x.instance(x.name(name, Space.Type, [x.scope(MODELS)]));
  return { row, type: list ? x.instance(x.apply(x.name('Array', Space.Type, [x.scope('js:global')]), [row])) : row };
}

export function declareModels(file: FileBuilder): void {
  const fields = file.symbols.filter(({ kind }) => FIELD_KINDS.has(kind));
  for (const symbol of file.symbols.filter(({ kind }) => !FIELD_KINDS.has(kind))) {
    const model = file.declare({ scope: MODELS, name: symbol.name, form: 'type', symbol });
    const own = fields.filter(({ start }) => symbol.start <= start && start < symbol.end);
    for (const field of own) {
      file.declare({
        scope: model.members,
        name: field.name,
        form: 'variable',
        type: typeOfField(field.signature).type,
        symbol: field,
      });
    }
    const block = file.text.slice(symbol.start, symbol.end);
    for (const { 0: whole, 1: head, 2: text = '', index } of block.matchAll(FIELD_LIST)) {
      const start = symbol.start + index + whole.length - text.length - 1;
      const relation = head === 'references:' ? own.findLast((field) => field.start <= start) : undefined;
      const owner = relation ? typeOfField(relation.signature).row : x.declared(model);
      const list = { text, start, end: start + text.length };
      for (const word of wordsMatching(list, /(?:^|,)\s*(\w+)/g)) names(file, owner, word);
    }
  }
}
