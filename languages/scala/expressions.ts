/** Lowers expressions to the values that they have, recording the calls and the uses in them. */
import {
  type Expr,
  isRootPackage,
  jvm,
  type LexicalScope,
  packageScope,
  type SyntaxNode,
  typed,
  untypedParameters,
  x,
} from 'spangraph/language';
import { lowerCall, lowerInfix, lowerNew, lowerUpdate } from './calls.js';
import { lowerDefinitions } from './definitions.js';
import { lambdaOf, placeholderName } from './lambdas.js';
import { CallStyle, STRING, scala, TERM, tupleOf } from './names.js';
import { bindPattern, lowerCases } from './patterns.js';
import { isName, nameOf, stringContent } from './syntax.js';
import { lowerType, rootOf, typeArguments } from './types.js';

/** What may be called. While `name` is set, it is a name whose use is not yet recorded. */
interface Callee {
  readonly value: Expr;
  readonly name?: SyntaxNode | undefined;
}

/** Whether a name is bound to a parameter or a local value, rather than to a definition or an import. */
export function isLocal({ op }: Expr): boolean {
  return op === 'held' || op === 'argument';
}

function lowerName(node: SyntaxNode, scope: LexicalScope): Callee {
  const name = nameOf(node);
  if (name === 'super') return { value: x.super(scope.context.self) };
  if (name === '_root_') return { value: x.scope(packageScope('')) };
  const bound = scope.bound(name);
  // In an anonymous class, an inherited method may hide a local.
  const mayBeHidden = node.fieldName === 'function' && scope.name(name, TERM) !== bound;
  if (bound && isLocal(bound) && !mayBeHidden) return { value: bound };
  const startsPath = node.fieldName === 'value' && (name === 'scala' || isRootPackage(name));
  return startsPath ? { value: rootOf(node, scope) } : { value: scope.name(name, TERM), name: node };
}

export function lowerCallee(node: SyntaxNode, scope: LexicalScope): Callee {
  const [first, last] = [node.children[0], node.children.at(-1)];
  if (isName(node)) return lowerName(node, scope);
  if (node.type === 'generic_function' && first) {
    const args = typeArguments(last, scope);
    if (first.text === 'super') return { value: args[0] ?? x.unknown };
    const { value, name } = lowerCallee(first, scope);
    return { value: x.apply(value, args), name };
  }
  if (node.type !== 'field_expression' && node.type !== 'postfix_expression') return { value: lower(node, scope) };
  // `f _` is the method as a function, and `Outer.this` the receiver of an outer class.
  if (last?.text === '_') return { value: lower(first, scope) };
  if (last?.text === 'this') return { value: scope.bound(`${first?.text}.this`) ?? x.unknown };
  return { value: x.member(lower(first, scope), nameOf(last), TERM), name: last };
}

/** A name without arguments calls a method, or reads anything else. Only the linker can tell which. */
function used({ value, name }: Callee, scope: LexicalScope): Expr {
  if (!name) return value;
  scope.file.reference('references', scala.read(value.op === 'apply' ? (value.args[0] as Expr) : value), name);
  return scope.file.call(scala.call(value, [], CallStyle.Bare), name);
}

function lowerAssignment(node: SyntaxNode, scope: LexicalScope): void {
  const [target, value] = [node.field('left'), node.field('right')];
  if (!target || !value) return;
  if (target.type === 'call_expression') {
    lowerUpdate(target, value, scope);
    return;
  }
  const { value: variable, name } = lowerCallee(target, scope);
  const given = lowerExpression(value, scope, variable);
  if (!name) return;
  scope.file.reference('references', scala.read(variable), name);
  const setter = `${nameOf(name)}_=`;
  const callee = variable.op === 'member' ? x.member(variable.args[0] as Expr, setter) : scope.name(setter, TERM);
  scope.file.call(scala.call(callee, [given], CallStyle.Implied), name);
}

/** Each generator is a call of `flatMap`, `map` or `foreach`, whose function takes the pattern. */
function lowerFor(node: SyntaxNode, outer: LexicalScope): Expr {
  const scope = outer.block();
  const enumerators = node.child('enumerators')?.children ?? [];
  const last = enumerators.findLast((enumerator) => enumerator.child('<-'));
  const generators: { callee: Expr; at: SyntaxNode }[] = [];
  for (const enumerator of enumerators) {
    const [pattern, source] = enumerator.children.filter(({ type }) => type !== 'guard');
    const at = enumerator.child('<-');
    let value = source ? lowerExpression(source, scope) : x.unknown;
    if (at) {
      const callee = x.member(value, !node.child('yield') ? 'foreach' : enumerator === last ? 'map' : 'flatMap');
      generators.push({ callee, at });
      const probe = x.call(callee, [x.signature(untypedParameters(1), x.unknown)]);
      value = x.parameterOf(x.expected(probe, 0), 0);
    }
    bindPattern(pattern, value, scope);
    for (const guard of enumerator.childrenOfType('guard')) lower(guard, scope);
  }
  return generators.reduceRight(
    (inner, { callee, at }) =>
      scope.file.call(scala.call(callee, [x.signature(untypedParameters(1), inner)], CallStyle.Implied), at),
    lower(node.field('body'), scope),
  );
}

/** A prefix other than the standard ones is a method of `StringContext`, which an extension adds. */
function lowerInterpolated(node: SyntaxNode, scope: LexicalScope): Expr {
  const parts = node.child('interpolated_string')?.childrenOfType('interpolation') ?? [];
  const args = parts.map(({ children: [part] }) => lower(part, scope));
  const at = node.field('interpolator');
  if (!at || /^(s|f|raw)$/.test(at.text)) return STRING;
  return scope.file.call(x.call(x.member(scala.standard('StringContext'), at.text), args), at);
}

function lowerTry(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const value = lower(node.field('body'), scope, expected);
  const handler = node.child('catch_clause');
  // A single case may stand directly in the clause.
  if (handler?.field('pattern')) lowerCases([handler], x.unknown, scope, expected);
  else lower(handler, scope);
  lower(node.child('finally_clause'), scope);
  return value;
}

/** Lowers a whole expression, such as an argument or a statement. It is a function if a `_` stands in it. */
export function lowerExpression(node: SyntaxNode, scope: LexicalScope, expected = x.unknown): Expr {
  return lambdaOf(node, scope)?.lower(expected) ?? lower(node, scope, expected);
}

/** Lowers an expression, or a part of one. */
export function lower(node: SyntaxNode | undefined, scope: LexicalScope, expected = x.unknown): Expr {
  if (!node) return x.unknown;
  const { children } = node;
  switch (node.type) {
    case 'identifier':
    case 'operator_identifier':
    case 'field_expression':
    case 'postfix_expression':
    case 'generic_function':
      return used(lowerCallee(node, scope), scope);
    case 'call_expression':
      return lowerCall(node, scope, expected);
    case 'infix_expression':
      return lowerInfix(node, scope);
    case 'instance_expression':
      return lowerNew(node, scope);
    case 'prefix_expression': {
      const sign = node.allChildren[0] ?? node;
      const operand = lower(children.at(-1), scope);
      const call = scope.file.call(scala.call(x.member(operand, `unary_${sign.text}`), [], CallStyle.Implied), sign);
      return x.firstKnown([call, typed.held(operand)]);
    }
    case 'wildcard':
      return scope.bound(placeholderName(node)) ?? x.unknown;
    case 'block':
    case 'indented_block':
    case 'colon_argument':
    case 'parenthesized_expression':
    case 'lambda_expression':
    case 'case_block':
    case 'indented_cases':
      return lambdaOf(node, scope)?.lower(expected) ?? lowerDefinitions(children, scope.block(), expected);
    case 'tuple_expression':
      return tupleOf(children.map((part) => lowerExpression(part, scope)));
    case 'ascription_expression': {
      const type = children[1]?.type === 'annotation' ? undefined : lowerType(children[1], scope);
      const value = children[0] ? lower(children[0], scope, type) : x.unknown;
      return type ?? value;
    }
    case 'assignment_expression':
      // A patch turns the colon before a function with typed parameters into this sign.
      if (scope.file.text[node.child('=')?.start ?? 0] === ':') return lowerCall(node, scope, expected);
      lowerAssignment(node, scope);
      return x.nothing;
    case 'if_expression':
      for (const condition of node.fields('condition')) lower(condition, scope);
      return jvm.common(
        [...node.fields('consequence'), ...node.fields('alternative')].map((one) => lower(one, scope, expected)),
      );
    case 'match_expression':
      return lowerCases(node.field('body')?.children ?? [], lower(node.field('value'), scope), scope, expected);
    case 'for_expression':
      return lowerFor(node, scope);
    case 'try_expression':
      return lowerTry(node, scope, expected);
    case 'string':
      return x.literal(stringContent(node).slice(0, 200), STRING);
    case 'interpolated_string_expression':
      return lowerInterpolated(node, scope);
    case 'integer_literal':
      return scala.standard(/l$/i.test(node.text) ? 'Long' : 'Int');
    case 'floating_point_literal':
      return scala.standard(/f$/i.test(node.text) ? 'Float' : 'Double');
    case 'boolean_literal':
      return scala.standard('Boolean');
    case 'character_literal':
      return scala.standard('Char');
    case 'return_expression':
    case 'throw_expression':
    case 'while_expression':
    case 'null_literal':
    case 'unit':
      for (const child of children)
        lowerExpression(child, scope, node.type === 'return_expression' ? scope.context.returns : x.unknown);
      return x.nothing;
    default:
      lowerDefinitions(children, scope.block());
      return x.unknown;
  }
}
