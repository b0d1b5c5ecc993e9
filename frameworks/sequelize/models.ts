/** Models whose attributes are the keys of an object, and what associations add to them. */
import {
  type Call,
  type DeclarationDraft,
  type Expr,
  type FrameworkFile,
  lend,
  names,
  pascalCase,
  plural,
  Space,
  SymbolFlag,
  type Written,
  x,
} from 'spangraph/framework';
import { rowOf } from './options.js';
import { MODELS } from './vocabulary.js';

function builtin(name: string, argument: Expr): Expr {
  return x.instance(x.apply(x.name(name, Space.Type, [x.scope('js:global')]), [argument]));
}

/** A key is the attribute's symbol, unless the class declares that attribute itself. */
function declareAttributes({ source }: FrameworkFile, model: DeclarationDraft, attributes: Written): void {
  const scope = model.members;
  const declared = new Set(source.declarations.filter((one) => one.scope === scope).map(({ name }) => name));
  for (const { key, value } of attributes.entries) {
    const node = value.node?.parent;
    if (declared.has(key.text) || !node) {
      names(source, x.instance(x.declared(model)), key);
      continue;
    }
    const owner = model.name;
    const symbol = source.symbol({
      name: key.text,
      kind: 'field',
      node,
      nameNode: key,
      owner,
      flags: SymbolFlag.Exported,
    });
    source.declare({ scope, name: key.text, form: 'variable', symbol });
  }
}

export function readDefinition(file: FrameworkFile, call: Call): void {
  const { source } = file;
  const { written } = call;
  const isInit = call.name === 'init';
  const attributes = written.at(isInit ? 0 : 1);
  const name = isInit ? call.receiver?.name : written.at(0).word?.text;
  if (!name || attributes.entries.length === 0 || !/sequelize/i.test(call.node.text)) return;
  const base = x.instance(x.member(x.module('sequelize'), 'Model'));
  const model = isInit
    ? source.declarations.find((one) => one.form === 'type' && one.name === name)
    : source.declare({ scope: source.localScope(), name, form: 'type', supertypes: [base] });
  if (!model) return;
  declareAttributes(file, model, attributes);
  const registered = written.at(1).at('modelName').word?.text ?? name;
  source.declare({ scope: MODELS, name: registered, form: 'variable', type: x.inferred(x.declared(model)) });
}

/** `Team.hasMany(Player, options)`, or `@HasMany(() => Player, options)` on a property. */
export function readAssociation(file: FrameworkFile, call: Call): void {
  const { source } = file;
  const [first] = call.args;
  const holder = call.decorates && file.ownerOf(call.decorates);
  const subject = holder ? file.nameOf(holder) : call.receiver;
  if (!first || !subject) return;
  const [own, target] = [rowOf(subject), rowOf(holder ? x.returnOf(first) : first)];
  const kind = pascalCase(call.name);
  const options = call.written.at(1);
  const foreignKey = options.word ?? options.at('foreignKey').word ?? options.at('foreignKey').at('name').word;
  if (foreignKey && kind !== 'BelongsToMany') names(source, kind === 'BelongsTo' ? own : target, foreignKey);
  if (holder) return;
  const isMany = kind.endsWith('Many');
  const name = options.at('as').word?.text ?? (isMany ? plural(first.name) : first.name);
  const type = isMany ? builtin('Array', target) : target;
  lend(source, { to: own, name, type });
  lend(source, { to: own, name: `get${pascalCase(name)}`, type: x.signature([], builtin('Promise', type)) });
}
