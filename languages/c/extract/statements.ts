/** Statements, and the local names that they bind. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import { CallFlag } from '../model.js';
import { isKeyword } from '../preprocess/keywords.js';
import { bindTemplate, declare, hasKeyword } from './declarations.js';
import { lower, lowerInitializer, makeCall, type Operand } from './expressions.js';
import { declareFunction, lowerMemberInitializers, withParameters } from './functions.js';
import {
  decayed,
  isConstant,
  lastName,
  lowerName,
  lowerType,
  readDeclarator,
  readParameters,
  signatureOf,
} from './types.js';
import { blockIn, type Scope } from './unit.js';

const DECLARATIONS = new Set([
  'function_definition',
  'struct_specifier',
  'class_specifier',
  'union_specifier',
  'enum_specifier',
  'type_definition',
  'alias_declaration',
  'using_declaration',
  'namespace_alias_definition',
  'namespace_definition',
  'template_declaration',
]);

function lowerChildren(node: SyntaxNode, scope: Scope): void {
  for (const child of node.children) lower(child, scope);
}

/** Walks any node that is not an expression with a value. */
export function lowerStatement(node: SyntaxNode, scope: Scope): void {
  switch (node.type) {
    case 'compound_statement':
    case 'for_statement':
    case 'if_statement':
    case 'while_statement':
    case 'switch_statement':
      lowerChildren(node, blockIn(scope));
      break;
    case 'declaration':
      lowerLocals(node, scope);
      break;
    case 'for_range_loop':
      lowerRangeLoop(node, blockIn(scope));
      break;
    case 'catch_clause':
    case 'requires_expression': {
      const inner = withParameters(scope, readParameters(node, scope));
      for (const child of node.children) if (child.fieldName !== 'parameters') lower(child, inner);
      break;
    }
    case 'return_statement':
      for (const child of node.children) {
        const value = lower(child, scope);
        if (value !== x.unknown) scope.returns?.push(value);
      }
      break;
    case 'field_initializer_list':
      lowerMemberInitializers(node, scope);
      break;
    case 'type_descriptor':
      lowerType(node, scope);
      break;
    case 'attribute_specifier':
    case 'attribute_declaration':
    case 'parameter_list':
    case 'function_declarator':
      break;
    default:
      if (DECLARATIONS.has(node.type)) declare(node, scope);
      else lowerChildren(node, scope);
  }
}

function bindNames(name: SyntaxNode, value: Expr, isConst: boolean, scope: Scope): void {
  if (name.type !== 'structured_binding_declarator') {
    scope.locals.bind(name.text, { value, isConst });
    return;
  }
  for (const [position, part] of name.children.entries()) {
    scope.locals.bind(part.text, { value: x.part(value, position), isConst });
  }
}

/** The grammar reads `Lock guard(mutex);` as a prototype. This reads one of its "parameters" as the argument it is. */
function misreadArgument(parameter: SyntaxNode, scope: Scope): Operand {
  const type = parameter.field('type');
  const declarator = parameter.field('declarator');
  const unknown = { value: x.unknown, isRvalue: false, isConst: false };
  if (!type || isKeyword(type.text, true)) return unknown;
  const name = lastName(type);
  const local = type === name ? scope.locals.get(name.text) : undefined;
  const value = local?.value ?? lowerName(type, Space.Value, scope);
  const list = declarator?.type === 'abstract_function_declarator' ? declarator.field('parameters') : undefined;
  if (list && !local) {
    const args = list.children.map((inner) => misreadArgument(inner, scope));
    const call = scope.unit.file.call(makeCall('call', value, args, 0), name, parameter);
    return { ...unknown, value: call, isRvalue: true };
  }
  if (!local) scope.unit.file.reference('references', value, name);
  return declarator ? unknown : { ...unknown, value, isConst: local?.isConst === true };
}

function isPrototype(node: SyntaxNode, head: SyntaxNode, { unit }: Scope): boolean {
  if (!unit.isCpp || hasKeyword(node, 'extern')) return true;
  const parameters = head.field('parameters')?.children ?? [];
  const isDeclared = (parameter: SyntaxNode) =>
    parameter.field('type')?.type === 'primitive_type' || parameter.field('declarator')?.type === 'identifier';
  return parameters.length === 0 || parameters.some(isDeclared);
}

export function lowerLocals(node: SyntaxNode, scope: Scope): void {
  const typeNode = node.field('type');
  const base = lowerType(typeNode, scope);
  const isAuto = typeNode?.type === 'placeholder_type_specifier';
  const isConst = scope.unit.isCpp && isConstant(node);
  for (const written of node.fields('declarator')) {
    const declarator = readDeclarator(written, base, scope);
    const { name, function: head } = declarator;
    if (!name) continue;
    if (head && isPrototype(node, head, scope)) {
      declareFunction(node, declarator, scope);
      continue;
    }
    const { type } = declarator;
    const initializer = written.field('value') ?? node.field('value');
    if (head) {
      const args = (head.field('parameters')?.children ?? []).map((parameter) => misreadArgument(parameter, scope));
      scope.unit.file.call(makeCall('construct', type, args, CallFlag.Implicit), name, node);
    }
    // The name is in scope in its own initializer, as in `T *p = malloc(sizeof *p)`.
    bindNames(name, type, isConst, scope);
    const value = head ? type : lowerInitializer(initializer, type, name, scope, !declarator.reference);
    if (isAuto) bindNames(name, value, isConst, scope);
    else if (isConst && value.op === 'literal') bindNames(name, x.literal(value.name, type), isConst, scope);
  }
}

function lowerRangeLoop(node: SyntaxNode, scope: Scope): void {
  const [initializer, range, body] = [node.field('initializer'), node.field('right'), node.field('body')];
  if (initializer) lower(initializer, scope);
  const element = range ? x.element(lower(range, scope)) : x.unknown;
  const declarator = readDeclarator(node.field('declarator'), lowerType(node.field('type'), scope), scope);
  const declared = decayed(declarator, scope);
  if (declarator.name) bindNames(declarator.name, declared === x.unknown ? element : declared, isConstant(node), scope);
  if (body) lower(body, scope);
}

export function lowerLambda(node: SyntaxNode, outer: Scope): Expr {
  const returns: Expr[] = [];
  const { scope } = bindTemplate(node.field('template_parameters'), { ...outer, returns });
  for (const capture of node.field('captures')?.childrenOfType('lambda_capture_initializer') ?? []) {
    const [name, value] = [capture.field('left'), capture.field('right')];
    if (name && value) scope.locals.bind(name.text, { value: lower(value, outer) });
  }
  const [head, body] = [node.field('declarator'), node.field('body')];
  const parameters = head ? readParameters(head, scope) : [];
  const declared = head?.child('trailing_return_type')?.children[0];
  if (body) lower(body, withParameters(scope, parameters));
  return signatureOf(parameters, declared ? lowerType(declared, scope) : x.inferred(returns[0] ?? x.unknown));
}
