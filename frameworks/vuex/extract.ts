/** Publishes a store's functions by name, and records the strings that name them. */
import {
  type Call,
  type Expr,
  type FileBuilder,
  FrameworkFile,
  propertiesOf,
  type SyntaxNode,
  type Word,
  Written,
  x,
} from 'spangraph/framework';
import { fileNameOf } from 'spangraph/plugin';
import { type Group, groupScope, MAPPERS, mappedScope, NAMED, STATE_MAPPER } from './names.js';

const GROUP = /^(actions|mutations|getters)\b/;

/** A constant such as `types.ADD` holds its own name, by convention. */
function constantName(text: string): string | undefined {
  return /^\[?(?:[\w$]+\.)*([A-Z][A-Z\d_]*)\]?$/.exec(text)?.[1];
}

function named(group: Group, name: string): Expr {
  return x.custom(NAMED, [x.scope(groupScope(group))], name);
}

/** The name of the property or variable that an object is the value of, or its file's if it is the default export. */
function holderName(object: SyntaxNode | undefined, path: string): string {
  const holder = object?.parent;
  if (holder?.type === 'export_statement') return fileNameOf(path);
  return (holder?.field('key') ?? holder?.field('name'))?.text ?? '';
}

function publishFunctions(file: FrameworkFile): void {
  const { source, path } = file;
  for (const object of source.root?.descendants('object') ?? []) {
    const group = GROUP.exec(holderName(object, path))?.[1];
    if (!group) continue;
    const module = object.parent?.type === 'pair' ? object.parent.parent : undefined;
    const tag = module?.parent?.type === 'pair' ? holderName(module, path) : '';
    for (const { key } of propertiesOf(object)) {
      const declaration = file.declarationAt(key.start) ?? file.declarationAt(key.start - 1);
      const name = constantName(key.text) ?? key.text;
      if (declaration)
        source.declare({ scope: groupScope(group), name, form: 'alias', type: x.declared(declaration), tag });
    }
  }
}

/** `mapActions('cart', ['add'])` and `mapActions({ put: 'cart/add' })` */
function readMapper(source: FileBuilder, call: Call, group: Group): void {
  const prefix = call.text(0) === undefined ? '' : `${call.text(0)}/`;
  const list = call.written.at(-1);
  const listed = list.words.map((word) => ({ key: word, value: word }));
  const renamed = list.entries.map(({ key, value }) => ({ key, value: value.word }));
  for (const { key, value } of [...listed, ...renamed]) {
    if (!value) continue;
    const target = named(group, prefix + value.text);
    source.reference('references', target, value);
    source.declare({ scope: mappedScope(source.path, call.name), name: key.text, form: 'alias', type: target });
  }
}

/** `mapState({ isOpen: (state) => state.menu.isOpen })` makes a computed value of each function. */
function readStateMapper(file: FrameworkFile, call: Call): void {
  for (const { key } of propertiesOf(call.written.at(-1).node)) {
    const getter = file.declarationAt(key.start);
    if (!getter) continue;
    const scope = mappedScope(file.path, call.name);
    file.source.declare({
      scope,
      name: key.text,
      form: 'variable',
      symbol: getter.symbol,
      type: x.returnOf(x.declared(getter)),
    });
  }
}

function keyIn(argument: Written): Word | undefined {
  const { node, word } = argument.at('type').node ? argument.at('type') : argument;
  const constant = node && constantName(node.text);
  return word ?? (node && constant ? { text: constant, start: node.start, end: node.end } : undefined);
}

export function extractStore(source: FileBuilder): void {
  const file = new FrameworkFile(source);
  if (!source.isTest) publishFunctions(file);
  for (const call of file.calls) {
    const mapped = MAPPERS.get(call.name);
    const key = call.name === 'commit' || call.name === 'dispatch' ? keyIn(call.written.at(0)) : undefined;
    if (mapped) readMapper(source, call, mapped);
    if (call.name === STATE_MAPPER) readStateMapper(file, call);
    if (key) source.reference('calls', named(call.name === 'commit' ? 'mutations' : 'actions', key.text), key);
  }
  for (const { expr, at } of [...source.references]) {
    const isGetter = expr.op === 'member' && /^(getters|rootGetters)$/.test(expr.args[0]?.name ?? '');
    if (isGetter) source.reference('references', named('getters', expr.name), at);
  }
  for (const index of source.root?.descendants('subscript_expression') ?? []) {
    const { word } = new Written(index.field('index'));
    const isGetter = /\b(getters|rootGetters)$/.test(index.field('object')?.text.slice(-20) ?? '');
    if (word && isGetter) source.reference('references', named('getters', word.text), word);
  }
}
