/** Lowers expressions, and records the calls and names in them. */

import { type Expr, type Range, Space, type SyntaxNode, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { CallFlag, constFlag, rvalueFlag } from '../model.js';
import { CASTS, isKeyword } from '../preprocess/keywords.js';
import { lowerLambda, lowerStatement } from './statements.js';
import {
  BOOL,
  INT,
  instanceOf,
  lastName,
  lowerName,
  lowerType,
  pointerTo,
  primitive,
  referToType,
  stringLiteral,
} from './types.js';
import type { Scope } from './unit.js';

/** An argument, with what overloading asks of it beyond its type. */
export interface Operand {
  readonly value: Expr;
  readonly isRvalue: boolean;
  readonly isConst: boolean;
}

const LVALUES = new Set(['identifier', 'qualified_identifier', 'field_expression', 'subscript_expression']);
const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
/** Standard functions that pass their arguments on to a constructor of their first template argument. */
const FACTORIES = new Set(['make_shared', 'make_unique']);
/** The usual names of macros that give a pointer to the type in their second argument. */
const CONTAINER_MACRO = /^container_of|^CONTAINING_RECORD$|^h?list_(?:\w+_)?entry$|^rb_entry$/;

function lowerField(node: SyntaxNode, name: string, scope: Scope): Expr {
  const child = node.field(name);
  return child ? lower(child, scope) : x.unknown;
}

function isConstOperand(node: SyntaxNode | undefined, scope: Scope): boolean {
  if (!node || node.type === 'this') return scope.isConstMethod === true;
  if (node.type === 'identifier') {
    const local = scope.locals.get(node.text);
    return local ? local.isConst === true : scope.isConstMethod === true;
  }
  const isPart = node.type === 'field_expression' || node.type === 'subscript_expression';
  // What a pointer points at stays mutable when the object that holds the pointer is const.
  return isPart && isConstReceiver(node, scope);
}

function isConstReceiver(access: SyntaxNode, scope: Scope): boolean {
  const object = access.field('argument');
  if (!access.child('->') || object?.type === 'this') return isConstOperand(object, scope);
  const local = object?.type === 'identifier' ? scope.locals.get(object.text) : undefined;
  const type = local?.value.op === 'argument' ? local.value.args[0] : local?.value;
  return local?.isConst === true && type?.op === 'pointer';
}

function operandOf(node: SyntaxNode, scope: Scope): Operand {
  const value = lower(node, scope);
  if (!scope.unit.isCpp) return { value, isRvalue: false, isConst: false };
  const isLvalue = LVALUES.has(node.type) || (node.type === 'pointer_expression' && node.child('*') !== undefined);
  return { value, isRvalue: !isLvalue, isConst: isLvalue && isConstOperand(node, scope) };
}

export function makeCall(op: 'call' | 'construct', callee: Expr, args: readonly Operand[], flags: number): Expr {
  let all = flags;
  args.forEach(({ isRvalue, isConst }, position) => {
    all |= (isRvalue ? rvalueFlag(position) : 0) | (isConst ? constFlag(position) : 0);
  });
  return x.custom(op, [callee, ...args.map(({ value }) => value)], '', all);
}

function operandsOf(list: SyntaxNode | undefined, scope: Scope): Operand[] {
  const args = (list?.children ?? []).map((argument) => operandOf(argument, scope));
  // Where the list is broken, the number of its arguments is unknown.
  const isBroken = list?.children.some(({ type }) => type === 'ERROR');
  return isBroken ? [{ value: x.spread(x.unknown), isRvalue: false, isConst: false }] : args;
}

export function recordCall(
  op: 'call' | 'construct',
  callee: Expr,
  list: SyntaxNode | undefined,
  at: Range,
  scope: Scope,
  flags = 0,
): Expr {
  return scope.unit.file.call(makeCall(op, callee, operandsOf(list, scope), flags), at, list?.parent);
}

function mayBeClass(value: Expr): boolean {
  if (value.op === 'argument') return mayBeClass(value.args[0] as Expr);
  return value !== x.unknown && !/^(?:primitive|pointer|literal|signature|nothing)$/.test(value.op);
}

/** Gives the initializer's value. Where it `constructs`, a variable of class type runs a constructor. */
export function lowerInitializer(
  initializer: SyntaxNode | undefined,
  type: Expr,
  at: Range,
  scope: Scope,
  constructs: boolean,
): Expr {
  const isList = initializer?.type === 'initializer_list' || initializer?.type === 'argument_list';
  const isDesignated = initializer?.children[0]?.type === 'initializer_pair';
  if (scope.unit.isCpp && mayBeClass(type) && !isDesignated && (isList || (constructs && !initializer))) {
    return recordCall('construct', type, initializer, at, scope, CallFlag.Implicit);
  }
  if (!initializer) return x.unknown;
  if (!isList) return lower(initializer, scope);
  const value = lowerList(initializer, type, scope);
  return value.op === 'tuple' && value.args.length === 2 ? (value.args[1] as Expr) : value;
}

/** A bare name may be a function's, which then runs through the field or the global that it is put in. */
function noteStored(target: Expr, node: SyntaxNode | undefined, value: Expr | undefined, scope: Scope): void {
  const isAddress = node?.type === 'pointer_expression' && node.text.startsWith('&');
  const name = isAddress ? node.field('argument') : node;
  if (name?.type !== 'identifier' || !/[a-z]/.test(name.text) || !target.name) return;
  const isLocal = scope.locals.get(name.text) !== undefined;
  if (isLocal ? value?.op === 'argument' : value) scope.unit.file.holds(target, isAddress ? value?.args[0] : value);
}

/** A braced list. Where its `type` is known, its designators refer to fields. */
function lowerList(list: SyntaxNode, type: Expr, scope: Scope): Expr {
  const element = type.op === 'pointer' ? (type.args[0] as Expr) : x.unknown;
  const lowerItem = (node: SyntaxNode, expected: Expr) =>
    node.type === 'initializer_list' ? lowerList(node, expected, scope) : lower(node, scope);
  const items = list.children.map((item) => {
    if (item.type !== 'initializer_pair') return lowerItem(item, element);
    let target = type;
    let name = '';
    for (const designator of item.fields('designator')) {
      const field = designator.type === 'field_designator' ? designator.children[0] : undefined;
      if (!field) lowerStatement(designator, scope);
      name = field?.text ?? '';
      target = field ? memberOf(target, name, scope) : element;
      if (field) scope.unit.file.reference('references', target, field);
    }
    const value = item.field('value');
    const lowered = value ? lowerItem(value, target) : x.unknown;
    if (name) noteStored(target, value, lowered, scope);
    return name ? x.named(name, lowered) : lowered;
  });
  return items.length > 0 && items.every(({ op }) => op === 'named') ? x.shape(items) : x.tuple(items);
}

function memberOf(object: Expr, name: string, { unit }: Scope): Expr {
  if (object === x.unknown) return object;
  const known = cached(unit.members, object, () => new Map<string, Expr>());
  return cached(known, name, () => (name === '->' ? x.custom('arrow', [object]) : x.member(object, name)));
}

function lowerMember(node: SyntaxNode, scope: Scope): Expr {
  const written = lowerField(node, 'argument', scope);
  const object = node.child('->') ? memberOf(written, '->', scope) : written;
  const field = node.field('field');
  if (!field) return x.unknown;
  if (field.type === 'field_identifier' && object !== x.unknown) return memberOf(object, field.text, scope);
  // In `object.Base::f` the class is named from where the expression stands.
  return lowerName(field, Space.Value, scope, field.type === 'qualified_identifier' ? undefined : object);
}

function lowerCall(node: SyntaxNode, scope: Scope): Expr {
  const { file, isCpp } = scope.unit;
  const list = node.field('arguments');
  let callee = node.field('function');
  if (!callee) return x.unknown;
  const isWrapped = callee.type === 'parenthesized_expression';
  while (callee.type === 'parenthesized_expression' || callee.type === 'pointer_expression') {
    const inner: SyntaxNode | undefined = callee.children[0];
    if (!inner) return x.unknown;
    callee = inner;
  }
  if (callee.type === 'field_expression') {
    const flags = isCpp && isConstReceiver(callee, scope) ? CallFlag.ConstReceiver : 0;
    return recordCall(
      'call',
      lowerMember(callee, scope),
      list,
      lastName(callee.field('field') ?? callee),
      scope,
      flags,
    );
  }

  const isName = /identifier$|^template_function$/.test(callee.type);
  const name = isName ? lastName(callee) : callee;
  const spelled = isName ? name.text : '';
  const isCast = isCpp && CASTS.has(spelled);
  if (isCast || callee.type === 'primitive_type' || isKeyword(spelled, isCpp)) {
    operandsOf(list, scope);
    if (isCast) return lowerType(callee.field('arguments')?.children[0], scope);
    return isName ? x.unknown : primitive(callee.text);
  }
  const local = name === callee ? scope.locals.get(spelled) : undefined;
  if (!isName || (local && !local.isType)) {
    // Calling a value runs its `operator()`, or else something that only the running program knows.
    const value = x.custom('value', [lower(callee, scope)]);
    return recordCall('call', value, list, callee, scope, CallFlag.Implicit);
  }

  // `(T)(x)` is a cast if `T` is a type.
  const target = lowerName(callee, isWrapped ? Space.Value | Space.Type : Space.Value, scope);
  const args = operandsOf(list, scope);
  const flags = (scope.isConstMethod ? CallFlag.ConstReceiver : 0) | (isWrapped && !isCpp ? CallFlag.Implicit : 0);
  const call = file.call(makeCall('call', target, args, flags), name, node);
  if (isCpp && target.op === 'apply' && FACTORIES.has(spelled)) {
    file.call(makeCall('construct', target.args[1] as Expr, args, CallFlag.Implicit), name, node);
  }
  const selector = target.op === 'apply' && callee.text.startsWith('std::get') ? target.args[1] : undefined;
  if (selector?.op === 'literal') return x.part(args[0]?.value ?? x.unknown, Number(selector.name) || 0);
  if (selector) return spelled === 'get_if' ? pointerTo(selector, scope) : selector;
  const container = args.length === 3 && CONTAINER_MACRO.test(spelled) ? args[1]?.value : undefined;
  return container ? x.inferred(pointerTo(instanceOf(container, scope), scope)) : call;
}

/** An operator that a class may overload. `builtIn` is its value where none does. */
function lowerOperator(mark: SyntaxNode | undefined, name: string, args: Operand[], builtIn: Expr, scope: Scope): Expr {
  const { file, isCpp } = scope.unit;
  if (!isCpp || !mark || !args.some(({ value }) => mayBeClass(value))) return builtIn;
  const flags = CallFlag.Implicit | (args[0]?.isConst ? CallFlag.ConstReceiver : 0);
  const call = file.call(makeCall('call', x.custom('operator', [], `operator${name}`), args, flags), mark);
  return x.firstKnown([call, builtIn]);
}

function lowerBinary(node: SyntaxNode, scope: Scope): Expr {
  const [left, mark, right] = [node.field('left'), node.field('operator'), node.field('right')];
  const args = [left, right].flatMap((side) => (side ? [operandOf(side, scope)] : []));
  const operator = mark?.type ?? '';
  const first = args[0]?.value ?? x.unknown;
  if (operator === '&&' || operator === '||') return BOOL;
  if (COMPARISONS.has(operator)) return lowerOperator(mark, operator, args, BOOL, scope);
  if (operator === '=' && first.op !== 'argument') noteStored(first, right, args[1]?.value, scope);
  if (node.type === 'assignment_expression') return lowerOperator(mark, operator, args, first, scope);
  const values = args.map(({ value }) => value);
  const builtIn = x.custom('arithmetic', values, operator);
  return lowerOperator(mark, operator, args, builtIn, scope);
}

function lowerIdentifier(node: SyntaxNode, scope: Scope): Expr {
  const name = node.text;
  const local = scope.locals.get(name);
  if (local) return local.value;
  if (!name || isKeyword(name, scope.unit.isCpp)) return x.unknown;
  const { unit } = scope;
  const parent = node.parent?.type;
  // A macro's argument may be a type, or a word that means nothing until it is pasted.
  const isArgument = parent === 'argument_list' || parent === 'parenthesized_expression' || parent === 'ERROR';
  const value = unit.name(name, isArgument ? Space.Value | Space.Type : Space.Value, scope, node.start);
  unit.file.reference('references', value, node);
  return value;
}

function numberType(text: string): Expr {
  if (!/^0x/i.test(text) && /[.e]/i.test(text)) return primitive(/f$/i.test(text) ? 'float' : 'double');
  const suffix = /[ul]*$/i.exec(text)?.[0].toLowerCase() ?? '';
  const words = [...suffix].sort().map((letter) => (letter === 'u' ? 'unsigned' : 'long'));
  return suffix ? primitive(words.reverse().join(' ')) : INT;
}

function lowerConstruction(node: SyntaxNode, list: SyntaxNode | undefined, scope: Scope): Expr {
  const typeNode = node.field('type');
  const isNamed = typeNode && /identifier$|^template_type$/.test(typeNode.type);
  if (!isNamed || node.field('declarator') || list?.children[0]?.type === 'initializer_pair') {
    const type = lowerType(typeNode, scope);
    if (list) lowerList(list, type, scope);
    return type;
  }
  const type = referToType(typeNode, scope);
  return x.firstKnown([recordCall('construct', type, list, lastName(typeNode), scope), instanceOf(type, scope)]);
}

/** The value of an expression. Any other node is walked, and has none. */
export function lower(node: SyntaxNode, scope: Scope): Expr {
  const { file } = scope.unit;
  switch (node.type) {
    case 'identifier':
      return lowerIdentifier(node, scope);
    case 'qualified_identifier':
    case 'template_function': {
      const value = lowerName(node, Space.Value, scope);
      file.reference('references', value, lastName(node));
      return value;
    }
    case 'field_expression': {
      const value = lowerMember(node, scope);
      if (value.args[0] !== x.unknown) file.reference('references', value, node.field('field') ?? node);
      return value;
    }
    case 'call_expression':
      return lowerCall(node, scope);
    case 'this':
      return pointerTo(scope.self ?? x.unknown, scope);
    case 'number_literal':
      return x.literal(node.text, numberType(node.text));
    case 'true':
    case 'false':
      return x.literal(node.type, BOOL);
    case 'char_literal':
      return primitive('char');
    case 'null':
      return x.nothing;
    case 'string_literal':
      return stringLiteral(node.text.replace(/^\w*"|"$/g, ''));
    case 'raw_string_literal':
      return stringLiteral(node.child('raw_string_content')?.text ?? '');
    case 'concatenated_string': {
      const parts = node.children.map((part) => lower(part, scope));
      return x.concat(parts, stringLiteral('').args[0]);
    }
    case 'parenthesized_expression':
    case 'comma_expression':
    case 'update_expression':
      return node.children.map((child) => lower(child, scope)).at(-1) ?? x.unknown;
    case 'unary_expression': {
      const value = lowerField(node, 'argument', scope);
      return node.child('!') ? BOOL : x.custom('arithmetic', [value], '-');
    }
    case 'pointer_expression': {
      const value = lowerField(node, 'argument', scope);
      return node.child('&') ? pointerTo(value, scope) : x.custom('deref', [value]);
    }
    case 'subscript_expression': {
      const [object, indices] = [node.field('argument'), node.field('indices')];
      if (!object) return x.unknown;
      const args = [operandOf(object, scope), ...operandsOf(indices, scope)];
      lowerField(node, 'index', scope);
      return lowerOperator(indices, '[]', args, x.index(args[0]?.value ?? x.unknown), scope);
    }
    case 'binary_expression':
    case 'assignment_expression':
      return lowerBinary(node, scope);
    case 'conditional_expression':
      lowerField(node, 'condition', scope);
      return x.firstKnown([lowerField(node, 'consequence', scope), lowerField(node, 'alternative', scope)]);
    case 'cast_expression':
      lowerField(node, 'value', scope);
      return lowerType(node.field('type'), scope);
    case 'sizeof_expression':
      lowerStatement(node, scope);
      return primitive('size_t');
    case 'new_expression':
      lowerField(node, 'placement', scope);
      lowerField(node, 'declarator', scope);
      return pointerTo(lowerConstruction(node, node.field('arguments'), scope), scope);
    case 'compound_literal_expression':
      return lowerConstruction(node, node.field('value'), scope);
    case 'initializer_list':
      return lowerList(node, x.unknown, scope);
    case 'parameter_pack_expansion':
      return x.spread(lowerField(node, 'pattern', scope));
    case 'lambda_expression':
      return lowerLambda(node, scope);
    default:
      lowerStatement(node, scope);
      return x.unknown;
  }
}
