/** Lowers expressions to the values they have, recording the members and types that they use. */
import { type Expr, jvm, type SyntaxNode, x } from 'spangraph/language';
import { lowerArguments, lowerCreation, lowerInvocation, lowerLambda } from './calls.js';
import { csharp, INDEXER, Use } from './names.js';
import type { Scope } from './scope.js';
import { bindTarget, lowerPattern, lowerQuery, lowerStatement, lowerSwitch } from './statements.js';
import { lastIdentifier, lowerSimpleName, lowerType, nameOf, tupleOf, typeExpr } from './types.js';

const BOOLEAN_OPERATORS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const MAX_LITERAL = 2000;

/** What follows the `=` of a declarator or a parameter. */
export function initializerOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.child('=') && node.children.at(-1);
}

export interface Named {
  readonly at: SyntaxNode;
  /** Without and with its type arguments. */
  readonly bare: Expr;
  readonly applied: Expr;
  readonly isLocal: boolean;
}

/** A name, `a.name` or `a?.name`, with its receiver lowered and its own use left for the caller to record. */
export function lowerNamed(node: SyntaxNode, scope: Scope): Named | undefined {
  const isSimple = node.type === 'identifier' || node.type === 'generic_name';
  const isConditional = node.type === 'conditional_access_expression';
  const access = isConditional ? node.child('member_binding_expression') : node;
  const name = isSimple
    ? node
    : isConditional || node.type === 'member_access_expression'
      ? access?.field('name')
      : undefined;
  if (!name) return undefined;
  const at = lastIdentifier(name);
  const local = isSimple ? scope.locals.get(nameOf(name)) : undefined;
  if (local) return { at, bare: local, applied: local, isLocal: true };
  const receiver = isSimple ? undefined : lower(node.field('expression') ?? node.field('condition'), scope);
  const [bare, applied] = lowerSimpleName(name, scope, Use.Value, receiver);
  return { at, bare, applied, isLocal: bare.op === 'typeVariable' };
}

function lowerElementAccess(receiver: Expr, list: SyntaxNode | undefined, scope: Scope): Expr {
  const args = lowerArguments(list, scope).map((one) => ('standIn' in one ? one.lower(x.unknown) : one));
  if (list?.children[0]?.child('range_expression')) return receiver;
  const indexer = scope.member(receiver, INDEXER);
  if (list) scope.file.reference('references', indexer, list);
  return x.firstKnown([x.call(x.member(receiver, INDEXER), args), x.index(receiver)]);
}

/** The `{ Name = value, item }` after a construction, or an array's items. */
export function lowerInitializer(node: SyntaxNode | undefined, made: Expr, scope: Scope): Expr[] {
  return (node?.children ?? []).map((item) => {
    const isAssignment = item.type === 'assignment_expression' || item.type === 'with_initializer';
    const name = isAssignment ? item.children[0] : undefined;
    if (name?.type === 'element_binding_expression') {
      const key = name.children.map((argument) => lower(argument.children.at(-1), scope));
      return lower(item.children.at(-1), scope, x.call(x.member(made, INDEXER), key));
    }
    if (name?.type !== 'identifier') return lower(item, scope, made === x.unknown ? made : x.element(made));
    const member = scope.member(made, nameOf(name));
    scope.file.reference('references', member, name);
    return lower(item.children.at(-1), scope, member);
  });
}

function lowerAnonymousObject(node: SyntaxNode, scope: Scope): Expr {
  const values = node.children.filter((child) => child.next?.type !== '=');
  return x.shape(
    values.map((value) =>
      x.named(nameOf(value.previous?.type === '=' ? value.previous.previous : value), lower(value, scope)),
    ),
  );
}

function lowerBinary(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const operator = node.field('operator')?.type ?? '';
  const left = lower(node.field('left'), scope, operator === '??' ? expected : x.unknown);
  const right = lower(node.field('right'), scope, operator === '??' ? left : x.unknown);
  if (operator === '??') return jvm.common([csharp.unwrapped(left), right]);
  if (BOOLEAN_OPERATORS.has(operator)) return scope.system('Boolean');
  const string = scope.system('String');
  if (operator === '+' && (left.args[0] === string || right.args[0] === string)) {
    return x.concat([...(left.op === 'concat' ? left.args.slice(1) : [left]), right], string);
  }
  // A literal is converted to the type of the other operand.
  return jvm.constant(
    left.op === 'literal' ? (right.op === 'literal' ? (left.args[0] as Expr) : right) : left,
    x.unknown,
  );
}

function lowerAssignment(node: SyntaxNode, scope: Scope): Expr {
  const [left, right] = [node.field('left'), node.field('right')];
  if (left?.type === 'tuple_expression' && left.descendants('declaration_expression').length > 0) {
    bindTarget(left, lower(right, scope), scope);
    return x.unknown;
  }
  const target = left?.text === '_' ? x.unknown : lower(left, scope);
  const value = lower(right, scope, target);
  // A method group that is assigned, or added to an event, runs when that is raised.
  const isNamed = right?.type === 'identifier' || right?.type === 'member_access_expression';
  if (isNamed && target.name && left?.text.endsWith(target.name) && /^\+?=$/.test(node.field('operator')?.type ?? ''))
    scope.file.holds(target, value);
  return target;
}

function lowerString(node: SyntaxNode, scope: Scope): Expr {
  const string = scope.system('String');
  const text = (content: string) => x.literal(content.slice(0, MAX_LITERAL), string);
  if (node.type === 'string_literal') return text(node.text.slice(1, -1));
  if (node.type === 'verbatim_string_literal') return text(node.text.slice(2, -1).replaceAll('""', '"'));
  if (node.type === 'raw_string_literal') return text(node.child('raw_string_content')?.text ?? '');
  const parts = node.children.flatMap((part) => {
    if (part.type === 'interpolation') return [lower(part.children[1], scope)];
    return part.type === 'string_content' ? [text(part.text)] : [];
  });
  return x.concat(parts, string);
}

function numberType({ type, text }: SyntaxNode): string {
  const suffix = text.slice(-1).toLowerCase();
  if (type === 'integer_literal') return suffix === 'l' ? 'Int64' : suffix === 'u' ? 'UInt32' : 'Int32';
  return suffix === 'm' ? 'Decimal' : suffix === 'f' ? 'Single' : 'Double';
}

/** `expected` is the type that the context wants, which types lambdas, method groups and `new()`. */
export function lower(node: SyntaxNode | undefined, scope: Scope, expected: Expr = x.unknown): Expr {
  if (!node) return x.unknown;
  const named = lowerNamed(node, scope);
  if (named) {
    // A method group names the overload that suits the delegate.
    const target = expected === x.unknown ? named.bare : jvm.referenced(named.bare, expected, x.unknown);
    if (!named.isLocal || named.bare.args[0]?.op === 'scope') scope.file.reference('references', target, named.at);
    return named.applied;
  }
  const [first, last] = [node.children[0], node.children.at(-1)];
  switch (node.type) {
    case 'invocation_expression':
      return lowerInvocation(node, scope, expected);
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
      return lowerCreation(node, scope, expected);
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return lowerLambda(node, scope, expected);
    case 'this':
      return scope.owner?.self ?? x.unknown;
    case 'base':
      return x.super(scope.owner?.self ?? x.unknown);
    case 'predefined_type':
    case 'qualified_name':
    case 'alias_qualified_name':
      return typeExpr(node, scope, 'references');
    case 'string_literal':
    case 'verbatim_string_literal':
    case 'raw_string_literal':
    case 'interpolated_string_expression':
      return lowerString(node, scope);
    case 'integer_literal':
    case 'real_literal':
      return x.literal(node.text, scope.system(numberType(node)));
    case 'boolean_literal':
      return x.literal(node.text, scope.system('Boolean'));
    case 'character_literal':
      return x.literal(node.text.slice(1, -1), scope.system('Char'));
    case 'null_literal':
      return x.nothing;
    case 'default_expression':
      return first ? lowerType(first, scope) : x.nothing;
    case 'typeof_expression':
    case 'sizeof_expression':
      lowerType(first, scope);
      return scope.system(node.type === 'typeof_expression' ? 'Type' : 'Int32');
    case 'parenthesized_expression':
    case 'postfix_unary_expression':
    case 'prefix_unary_expression':
    case 'checked_expression':
    case 'ref_expression':
    case 'collection_element':
    case 'expression_element':
      return lower(first ?? node.child('this'), scope, expected);
    case 'await_expression':
      return x.await(lower(first, scope));
    case 'throw_expression':
      lower(first, scope);
      return x.nothing;
    case 'cast_expression':
    case 'as_expression':
    case 'is_expression': {
      const type = lowerType(node.field('type') ?? node.field('right'), scope);
      lower(node.field('value') ?? node.field('left'), scope, type);
      return node.type === 'is_expression' ? scope.system('Boolean') : type;
    }
    case 'is_pattern_expression':
      lowerPattern(node.field('pattern'), lower(node.field('expression'), scope), scope);
      return scope.system('Boolean');
    case 'declaration_expression':
      bindTarget(node, expected, scope);
      return scope.locals.get(nameOf(node.field('name'))) ?? x.unknown;
    case 'conditional_expression':
      lower(node.field('condition'), scope);
      return jvm.common(
        [node.field('consequence'), node.field('alternative')].map((one) => lower(one, scope, expected)),
      );
    case 'binary_expression':
      return lowerBinary(node, scope, expected);
    case 'assignment_expression':
      return lowerAssignment(node, scope);
    case 'element_access_expression':
    case 'conditional_access_expression':
      return lowerElementAccess(lower(node.field('expression') ?? node.field('condition'), scope), last, scope);
    case 'array_creation_expression':
    case 'stackalloc_expression': {
      const type = lowerType(first, scope);
      for (const size of first?.field('rank')?.children ?? []) lower(size, scope);
      lowerInitializer(node.child('initializer_expression'), type, scope);
      return type;
    }
    case 'implicit_array_creation_expression':
      return scope.arrayOf(jvm.common(lowerInitializer(last, x.unknown, scope).slice(0, 8)));
    case 'initializer_expression':
    case 'collection_expression':
      lowerInitializer(node, expected, scope);
      return expected;
    case 'with_expression': {
      const original = lower(node.allChildren[0], scope);
      for (const change of node.childrenOfType('with_initializer')) {
        const member = scope.member(original, nameOf(change.children[0]));
        scope.file.reference('references', member, change);
        lower(change.children[1], scope, member);
      }
      return original;
    }
    case 'anonymous_object_creation_expression':
      return lowerAnonymousObject(node, scope);
    case 'tuple_expression':
      return tupleOf(
        node.children.map((part) => ({ name: part.field('name'), value: lower(part.allChildren.at(-1), scope) })),
      );
    case 'switch_expression':
      return lowerSwitch(node, scope, expected);
    case 'query_expression':
      return lowerQuery(node, scope);
    default:
      for (const child of node.children) lowerStatement(child, scope);
      return x.unknown;
  }
}
