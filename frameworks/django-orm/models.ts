/** Gives relations and managers their types, and publishes what other models gain from them. */
import { type Expr, type FrameworkFile, lend, Space, x } from 'spangraph/framework';
import { fileNameOf, folderOf } from 'spangraph/plugin';
import type { Attribute, ClassBody } from './classes.js';
import { django, Op, Scopes } from './vocabulary.js';

const RELATION = /(?<!Generic)(ForeignKey|OneToOneField|ManyToManyField)$/;
const MANAGER = /(Manager|QuerySet)\b/;
const IDENTIFIER = /^\w+$/;

/** An app is named after its folder, unless its config says otherwise. */
function appOf(path: string): string {
  return fileNameOf(folderOf(path).replace(/(^|\/)models(\/.*)?$/, '')).toLowerCase();
}

function modelNamed(label: string): Expr {
  return x.instance(x.name(label.toLowerCase(), Space.Value, [x.scope(Scopes.Models)]));
}

/** A row of the model that a relation names: by its class, by a string, or by the setting for users. */
function targetOf(to: Expr, self: Expr, path: string): Expr {
  if (to.name === 'AUTH_USER_MODEL') return x.custom(Op.User, []);
  if (to.op !== 'literal') return x.instance(to);
  if (to.name === 'self') return self;
  return modelNamed(to.name.includes('.') ? to.name : `${appOf(path)}.${to.name}`);
}

/** The model of a many-to-many relation's own table, whose fields are named after the two sides. */
function throughModel({ source }: FrameworkFile, sides: Readonly<Record<string, Expr>>): Expr {
  const scope = source.localScope();
  const through = source.declare({ scope, name: 'through', form: 'type', supertypes: [django('Model')] });
  for (const [name, type] of Object.entries(sides)) {
    source.declare({ scope: through.members, name: name.toLowerCase(), form: 'variable', type });
  }
  return x.instance(x.declared(through));
}

function declareRelation(file: FrameworkFile, model: ClassBody, { declaration, call }: Attribute): void {
  const to = call?.argument(0, 'to');
  if (!call || !to) return;
  const { source } = file;
  const { scope, name, symbol } = declaration;
  const own = x.instance(x.declared(model.declaration));
  const target = targetOf(to, own, file.path);
  const isMany = call.name.endsWith('ManyToManyField');
  const sides = { [model.declaration.name]: own, [to.name.split('.').at(-1) ?? '']: target };
  declaration.type = x.inferred(isMany ? django('Manager', target, throughModel(file, sides)) : target);
  if (!isMany) source.declare({ scope, name: `${name}_id`, form: 'variable', symbol });
  const label = call.written.at(0, 'to').word;
  if (label && label.text !== 'self') source.reference('references', x.inferred(x.typeOf(target)), label);

  const type = call.name.endsWith('OneToOneField') ? own : django('Manager', own);
  const lower = model.declaration.name.toLowerCase();
  const given = call.text('related_name');
  const reverse = [...(given ? [given] : [lower, `${lower}_set`]), call.text('related_query_name') ?? ''];
  for (const name of reverse.filter((one) => IDENTIFIER.test(one))) lend(source, { to: target, name, type, symbol });
}

function declareManager({ source }: FrameworkFile, model: ClassBody, { declaration, call }: Attribute): void {
  if (!call) return;
  const type = x.declared(model.declaration);
  declaration.type = x.inferred(x.custom(Op.Manager, [call.expr, x.self(type)]));
  for (const name of new Set(call.node.text.match(/\w+(Manager|QuerySet)\b/g))) {
    source.declare({ scope: Scopes.Managed, name, form: 'variable', type: x.instance(type) });
  }
}

/** A manager or a queryset of the project's own is generic in its model, although it seldom says so. */
function makeGeneric({ declaration }: ClassBody): void {
  const model = x.typeVariable(`${declaration.name}.Model`, x.custom(Op.Managed, [], declaration.name));
  declaration.typeParameters = [model];
  declaration.supertypes = declaration.supertypes.map((base) => x.custom(Op.Manager, [base, model]));
}

export function readModel(file: FrameworkFile, body: ClassBody): void {
  const { declaration, bases, attributes } = body;
  if (MANAGER.test(bases) && !bases.includes('[')) makeGeneric(body);
  for (const attribute of attributes) {
    if (RELATION.test(attribute.call?.name ?? '')) declareRelation(file, body, attribute);
    else if (
      MANAGER.test(attribute.call?.callee.name ?? '') ||
      /as_manager|from_queryset/.test(attribute.value.node?.text ?? '')
    ) {
      declareManager(file, body, attribute);
    }
  }
  if (!bases || !file.imports(['django.db', 'django.contrib'])) return;
  const name = `${appOf(file.path)}.${declaration.name.toLowerCase()}`;
  const hasFields = attributes.some(({ call }) => call?.node.text.startsWith('models.'));
  if (!hasFields && !/(^|\/)models\b/.test(file.path)) return;
  file.source.declare({ scope: Scopes.Models, name, form: 'alias', type: x.declared(declaration) });
  // Its base class may come from a dependency, so only this file can show that it is a model.
  if (hasFields || /Abstract\w*User\b/.test(bases))
    declaration.supertypes = [...declaration.supertypes, django('Model')];
}
