/** Assignments, which in JavaScript also define things: members of objects, prototypes, fields and exports. */
import {
  type DeclarationDraft,
  type Expr,
  Space,
  SymbolFlag,
  type SyntaxNode,
  showsValue,
  Trait,
  x,
} from 'spangraph/language';
import { GLOBAL_OBJECTS, isGlobal } from '../globals.js';
import { GLOBAL_SCOPE, Member, Op } from '../names.js';
import { readClass } from './classes.js';
import { assignExports, exportFromAnywhere, isModuleExports, ownExports } from './commonjs.js';
import type { Binding, Context, Fields } from './context.js';
import { lower } from './expressions.js';
import { defineFunction, lowerFunction } from './functions.js';
import { documentedType } from './jsdoc.js';
import { lowerObject } from './objects.js';
import { isFunction, pathOf, statementOf, unwrap } from './syntax.js';
import { destructure, widened } from './variables.js';

/** Something that members can be assigned to. */
interface Holder {
  readonly scope: string;
  /** Qualifies the names of its members. */
  readonly owner: string | undefined;
  readonly self: Expr;
  readonly fields?: Fields | undefined;
  readonly traits?: number;
  /** The top-level name that makes its members public. */
  readonly surface?: string;
}

const COPYING_PACKAGES = new Set(['merge-descriptors', 'utils-merge', 'object-assign']);
const EXPORTS_PATH = /^(module\.)?exports\./;

/** The type of the objects that a constructor function makes. It is declared on first use. */
export function prototypeOf(members: string, owner: string, context: Context): Holder & { fields: Fields } {
  const { source, file } = context;
  let prototype = source.prototypes.get(members);
  if (!prototype) {
    const declaration = file.declare({ scope: members, name: Member.Prototype, form: 'type', traits: Trait.Open });
    prototype = { declaration, fields: { scope: declaration.members, owner, known: new Map() } };
    source.prototypes.set(members, prototype);
  }
  const { declaration, fields } = prototype;
  return { scope: fields.scope, owner, self: x.self(x.declared(declaration)), fields, surface: owner };
}

/** The top-level name that makes a path such as `App.models` public. */
function surfaceOf(path: string): string {
  return EXPORTS_PATH.test(path) ? Member.Assigned : (path.split('.', 1)[0] ?? path);
}

function originalOf(name: string, context: Context): Binding | undefined {
  const binding = context.values.get(name);
  return binding?.narrows ?? binding;
}

function bindingHolder(name: string, context: Context): Holder | undefined {
  const binding = originalOf(name, context);
  if (!binding || binding.isParameter || binding.specifier) return undefined;
  // A path that is only narrowed names nothing that was defined here.
  if (name.includes('.') && !binding.declaration) return undefined;
  // In TypeScript only a function gains members by assignment.
  if (context.source.isTyped && (!binding.members || binding.isClass)) return undefined;
  if (!binding.members && binding.declaration) {
    binding.members = `${binding.declaration.scope}.${binding.declaration.name}`;
    binding.declaration.members = binding.members;
  } else if (!binding.members) {
    binding.members = context.source.freshScope(context.owner);
    binding.value = x.intersection([x.scope(binding.members), binding.value]);
  }
  const traits = binding.isClass ? Trait.Static : 0;
  const owner = name === Member.Assigned ? undefined : name.replace(EXPORTS_PATH, '');
  return { scope: binding.members, owner, self: binding.value, traits, surface: surfaceOf(name) };
}

function prototypeHolder(node: SyntaxNode | undefined, context: Context): Holder | undefined {
  const isPrototype = node?.type === 'member_expression' && node.field('property')?.text === Member.Prototype;
  const name = (isPrototype && pathOf(node.field('object'))) || '';
  const binding = context.values.get(name);
  if (!binding?.members || (binding.isClass && context.source.isTyped)) return undefined;
  if (!binding.isClass) return prototypeOf(binding.members, name, context);
  return { scope: binding.members, owner: name, self: x.self(binding.value), surface: name };
}

function holderOf(object: SyntaxNode, member: string, isDefinition: boolean, context: Context): Holder | undefined {
  const { source } = context;
  const exports = ownExports(object, context);
  if (exports) {
    const holder = source.exportsHolder ? bindingHolder(source.exportsHolder, context) : undefined;
    source.exported.add(Member.Assigned);
    return holder ?? { scope: source.exports, owner: undefined, self: exports, surface: Member.Assigned };
  }
  const prototype = prototypeHolder(object, context);
  const name = pathOf(object);
  if (prototype || !name) return prototype;
  const binding = context.values.get(name);
  if (!binding && isDefinition && !source.isTyped && !context.file.isTest && GLOBAL_OBJECTS.has(name)) {
    // Replacing `fetch` patches one program, and defines nothing for the repository.
    return isGlobal(member) ? undefined : { scope: GLOBAL_SCOPE, owner: undefined, self: x.unknown };
  }
  // A plain value is a definition only at the top of a file. Elsewhere it is a change of state.
  return isDefinition || (context.isModuleLevel && binding?.target) ? bindingHolder(name, context) : undefined;
}

/** The last value of a chain such as `a = b = value`. */
function finalValue(node: SyntaxNode): SyntaxNode {
  const right = node.type === 'assignment_expression' ? node.field('right') : undefined;
  return right ? finalValue(right) : unwrap(node);
}

function defineMember(
  assignment: SyntaxNode,
  nameNode: SyntaxNode,
  right: SyntaxNode,
  holder: Holder,
  outer: Context,
): Expr {
  const { scope, owner, traits = 0 } = holder;
  const context = outer.child();
  context.surface = holder.surface;
  const value = unwrap(right);
  const name = nameNode.text;
  const site = { ...holder, name, nameNode, span: statementOf(assignment) };
  // Its path can take members in turn, as in `App.models = {}; App.models.find = ...`.
  const bindPath = (declaration: DeclarationDraft): Expr => {
    const path = pathOf(assignment.field('left'));
    const { members, form } = declaration;
    const declared = x.declared(declaration);
    if (path)
      outer.values.bind(path, { value: declared, target: declared, declaration, members, isClass: form === 'type' });
    return declared;
  };
  if (value.type === 'class') return bindPath(readClass(value, context, site));
  if (isFunction(value)) {
    const self = owner || !/^[A-Z]/.test(name) ? holder.self : undefined;
    const kind = owner ? 'method' : 'function';
    return bindPath(
      defineFunction(value, context, {
        ...site,
        self,
        kind,
        fields: value.type === 'arrow_function' ? undefined : holder.fields,
      }),
    );
  }
  const type = lower(right, context);
  const isAlias = value.type === 'identifier' || value.type === 'assignment_expression' || type.op === Op.Require;
  if (isAlias && value.type === 'identifier' && scope === context.source.exports)
    context.source.exported.add(value.text);
  if (isAlias && scope === context.source.exports) exportFromAnywhere(name, type, context);
  else if (isAlias) context.file.declare({ scope, name, form: 'alias', space: Space.Value, type, traits });
  else if (type !== x.nothing || scope !== context.source.exports) {
    const symbol = context.symbol({ ...site, kind: owner ? 'field' : 'variable', body: right });
    bindPath(context.file.declare({ scope, name, form: 'variable', symbol, type: x.inferred(type), traits }));
  }
  return type;
}

/** Reads `this.name = value` where that defines a field, or gives an untyped one its type. */
function assignField(
  assignment: SyntaxNode,
  nameNode: SyntaxNode,
  right: SyntaxNode,
  context: Context,
): Expr | undefined {
  const { fields, file, source } = context;
  const name = nameNode.text;
  if (!fields || (fields.known.has(name) ? !fields.known.get(name) : source.isTyped)) return undefined;
  if (pathOf(right.field('function')) === `this.${name}.bind`) return undefined;
  const { scope, owner, known } = fields;
  const span = statementOf(assignment);
  let symbol = known.get(name);
  if (!symbol && isFunction(right)) {
    known.set(name, undefined);
    const site = { scope, owner, name, nameNode, span, kind: 'method', self: context.self, fields };
    return x.declared(defineFunction(right, context, site));
  }
  if (symbol) file.reference('references', x.member(context.self, name), nameNode);
  symbol ??= context.symbol({ name, kind: 'field', span: assignment.field('left') ?? span, nameNode, owner });
  known.set(name, symbol);
  const documented = documentedType(span, context);
  const value = lower(right, context, documented);
  file.declare({ scope, name, form: 'variable', symbol, type: documented ?? x.inferred(widened(value)) });
  return value;
}

function addSupertype(prototype: SyntaxNode | undefined, supertype: Expr, context: Context): void {
  const members = context.values.get(pathOf(prototype) ?? '')?.members;
  if (!members) return;
  prototypeOf(members, prototype?.text ?? '', context);
  const declaration = context.source.prototypes.get(members)?.declaration;
  if (declaration) declaration.supertypes = [...declaration.supertypes, supertype];
}

/** Reads `Shape.prototype = value`. */
function assignPrototype(left: SyntaxNode, right: SyntaxNode, holder: Holder, outer: Context): Expr {
  const context = outer.child();
  context.surface = holder.surface;
  const value = right.type === 'object' ? lowerObject(right, context, undefined, holder) : lower(right, context);
  addSupertype(left.field('object'), value, context);
  return value;
}

function assignMember(assignment: SyntaxNode, left: SyntaxNode, right: SyntaxNode, context: Context): Expr | undefined {
  const object = left.field('object');
  const nameNode = left.field('property');
  if (!object || !nameNode) return undefined;
  if (isModuleExports(left)) return assignExports(assignment, right, context);
  if (object.type === 'this') return assignField(assignment, nameNode, right, context);
  const prototype = prototypeHolder(left, context);
  if (prototype) return assignPrototype(left, right, prototype, context);
  const value = finalValue(right);
  const isDefinition = isFunction(value) || value.type === 'class';
  const holder = holderOf(object, nameNode.text, isDefinition, context);
  if (holder && !isDefinition && context.source.isTyped) lower(object, context);
  return holder && defineMember(assignment, nameNode, right, holder, context);
}

function heldBy(value: Expr): Expr {
  return value.op === 'typed' ? (value.args[1] as Expr) : value;
}

/** What a local string holds after an assignment, for those who look for paths and keys. */
function textAfter(before: Expr, value: Expr, isAdded: boolean, isSure: boolean): Expr | undefined {
  const isText = ({ op, args }: Expr): boolean =>
    op === 'union' ? args.some(isText) : op === 'literal' || op === 'concat' || op === 'appended';
  if (isAdded) return !isText(before) ? undefined : isSure ? x.concat([before, value]) : x.appended(before, value);
  if (!isText(before) && !isText(value)) return undefined;
  return isSure || !showsValue(before) ? value : x.union([before, value]);
}

function assignName(
  name: string,
  assigned: Expr,
  context: Context,
  operator: string | undefined,
  node: SyntaxNode,
): void {
  const current = context.values.get(name);
  const binding = current?.narrows ?? current;
  if (!current || !binding) return;
  const value = operator === '=' ? assigned : context.source.string;
  const isStatement = node.parent?.parent?.type === 'statement_block';
  const isSure = isStatement && context.values.ownerOf(name) === context.values;
  const before = heldBy(binding.value);
  const type = binding.value.op === 'typed' && binding.isOpen ? (binding.value.args[0] as Expr) : binding.value;
  if (binding.isOpen && binding.declaration) {
    binding.declaration.type = x.inferred(x.union([binding.declaration.type, widened(value)]));
  } else if (binding.isOpen && !binding.target) binding.value = x.union([type, widened(value)]);
  else if (!binding.target && ['instance', 'typed'].includes(binding.value.op))
    binding.value = x.typed(binding.value, value);
  const text = !binding.target && textAfter(before, operator === '+=' ? assigned : value, operator === '+=', isSure);
  if (text) binding.value = x.typed(binding.value, text);
  current.value = binding.value;
}

export function lowerAssignment(node: SyntaxNode, context: Context): Expr {
  const left = node.field('left');
  const right = node.field('right');
  if (!left || !right) return x.unknown;
  const operator = node.field('operator')?.type;
  const isPlain = !operator || operator === '??=' || operator === '||=';
  if (left.type === 'identifier' && ownExports(left, context)) return lower(right, context);
  if (left.type === 'identifier' && node.child('using')) {
    context.values.bind(left.text, { value: lower(right, context) });
    return x.unknown;
  }
  if (left.type === 'object_pattern' || left.type === 'array_pattern') {
    const value = lower(right, context);
    destructure(left, value, context, (name, part) => assignName(name.text, part, context, '=', node));
    return value;
  }
  const defined = isPlain && left.type === 'member_expression' ? assignMember(node, left, right, context) : undefined;
  if (defined) return defined;

  const target = lower(left, context);
  const value = lowerAssigned(node, left, right, target, context);
  const isModuleVariable = target.op === 'name' && target.name === left.text;
  if (isPlain && (isModuleVariable || target.op === 'member' || target.op === 'declared'))
    context.file.holds(target, value);
  if (left.type === 'identifier') assignName(left.text, value, context, isPlain ? '=' : operator, node);
  return operator ? x.union([target, value]) : value;
}

/** A function that replaces a property is a symbol, though calls still go to the property as it was declared. */
function lowerAssigned(node: SyntaxNode, left: SyntaxNode, right: SyntaxNode, expected: Expr, context: Context): Expr {
  const nameNode = left.field('property');
  const object = left.field('object');
  if (!object || !isFunction(right)) return lower(right, context, expected);
  const self = prototypeHolder(object, context)?.self ?? (pathOf(object) ? expected.args[0] : undefined);
  if (!nameNode) return lowerFunction(right, context, { expected, self });
  const inner = context.child();
  const site = { scope: inner.scope, name: nameNode.text, nameNode, span: statementOf(node), kind: 'function' };
  return x.declared(defineFunction(right, inner, { ...site, expected, self, flags: SymbolFlag.Entry }));
}

/** Follows the calls that change their first argument: `Object.assign`, `inherits` and `Object.setPrototypeOf`. */
export function noteMutation(call: SyntaxNode, args: readonly Expr[], context: Context): void {
  if (context.source.isTyped || call.parent?.type !== 'expression_statement') return;
  const callee = pathOf(call.field('function')) ?? '';
  const target = call.field('arguments')?.children[0];
  const [, second = x.unknown] = args;
  const copies = callee === 'Object.assign' || COPYING_PACKAGES.has(context.values.get(callee)?.specifier ?? '');
  if (callee === 'inherits' || callee.endsWith('.inherits'))
    addSupertype(target, x.custom(Op.Instance, [second]), context);
  else if (!copies && callee !== 'Object.setPrototypeOf') return;
  else if (prototypeHolder(target, context)) addSupertype(target?.field('object'), second, context);
  else if (target?.type === 'identifier') {
    const binding = originalOf(target.text, context);
    if (binding?.declaration) binding.declaration.type = x.intersection([binding.declaration.type, second]);
    else if (binding && !binding.isClass) binding.value = x.intersection([binding.value, x.inferred(second)]);
  }
}
