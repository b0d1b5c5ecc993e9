/** Lowers expressions to the values that they have, recording the calls and the uses in them. */
import { type Expr, jvm, type LexicalScope, Space, type SyntaxNode, typed, x } from 'spangraph/language';
import { lowerInvocation, lowerLambda, lowerNew } from './calls.js';
import { CALL_NAME, core } from './names.js';
import { lowerCondition, lowerElement, lowerStatement, lowerSwitch } from './statements.js';
import { after, before, operandsIn, type Run, splitAtCascades, stringContent } from './syntax.js';
import { firstType, recordOf, typeArguments } from './types.js';

const [BOOL, STRING, INT, DOUBLE] = [core('bool'), core('String'), core('int'), core('double')];

/** A value on its way along a chain of selectors. `name` is set while it is a name whose use is not yet recorded. */
interface Link {
  readonly value: Expr;
  readonly name?: SyntaxNode | undefined;
}

function used({ value, name }: Link, scope: LexicalScope): Expr {
  if (name) scope.file.reference('references', value.op === 'apply' ? (value.args[0] as Expr) : value, name);
  return value;
}

function lowerOperator(sign: string, receiver: Expr, args: readonly Expr[], at: SyntaxNode, scope: LexicalScope): Expr {
  return scope.file.call(x.call(x.member(receiver, sign), args), at);
}

/** `isTarget` says that the selector is the last on the left of an assignment. */
function select(link: Link, selector: SyntaxNode, scope: LexicalScope, expected: Expr, isTarget: boolean): Link {
  const node = selector.type === 'selector' ? selector.children[0] : selector;
  if (!node) return { value: used(link, scope) };
  if (node.type === 'type_arguments') return { ...link, value: x.apply(link.value, typeArguments(node, scope)) };
  const list = node.child('arguments');
  if (list) {
    const callee = link.name ? link.value : typed.held(link.value, CALL_NAME);
    const applied = x.apply(callee, typeArguments(node.child('type_arguments'), scope));
    return { value: lowerInvocation(applied, list, link.name ?? list, scope, expected) };
  }
  const receiver = used(link, scope);
  const index = node.child('index_selector');
  if (index) {
    const key = lower(index.children, scope);
    return {
      value: lowerOperator(isTarget ? '[]=' : '[]', receiver, isTarget ? [key, x.unknown] : [key], index, scope),
    };
  }
  const name = node.child('identifier');
  if (!name) return { value: receiver };
  return { value: isTarget ? assigned(x.member(receiver, name.text)) : x.member(receiver, name.text), name };
}

/** The setter of a name, if it has one, else the variable. */
function assigned(variable: Expr): Expr {
  return x.custom('assigned', [variable], variable.name);
}

function lowerSelectors(start: Link, selectors: Run, scope: LexicalScope, expected: Expr, isTarget: boolean): Expr {
  let link = start;
  for (const selector of selectors) {
    const isLast = selector === selectors.at(-1);
    link = select(link, selector, scope, isLast ? expected : x.unknown, isLast && isTarget);
  }
  return used(link, scope);
}

function lowerCascade(parts: Run, receiver: Expr, scope: LexicalScope): void {
  const end = parts.findIndex(({ type }) => !/selector$|^argument_part$/.test(type));
  const target = lowerSelectors({ value: receiver }, end < 0 ? parts : parts.slice(0, end), scope, x.unknown, end >= 0);
  if (end >= 0) lower(parts.slice(end), scope, target);
}

function startOf(node: SyntaxNode, scope: LexicalScope, expected: Expr): Link {
  if (node.type === 'dot_shorthand') {
    const name = node.child('identifier') ?? node;
    return { value: x.member(x.typeOf(expected), name.text.replace('.', '')), name };
  }
  if (!node.type.startsWith('identifier')) return { value: lowerPrimary(node, scope, expected) };
  const { text } = node;
  const local = scope.bound(text) ?? scope.bound(text, Space.Type);
  return local && local.op !== 'declared' ? { value: local } : { value: scope.name(text), name: node };
}

/** Lowers one expression, given as a node with the selectors and cascades after it. */
export function lower(run: Run, scope: LexicalScope, expected: Expr = x.unknown, isTarget = false): Expr {
  const [first, ...rest] = run;
  if (!first) return x.unknown;
  // The grammar hangs the cascades of `() => a..b()` on the lambda.
  if (first.type === 'function_expression') return lowerLambda(first, rest, scope, expected);
  const [selectors = [], ...cascades] = splitAtCascades(rest);
  let start = startOf(first, scope, selectors.length === 0 || first.type === 'dot_shorthand' ? expected : x.unknown);
  if (isTarget && start.name && selectors.length === 0) start = { ...start, value: assigned(start.value) };
  const value = lowerSelectors(start, selectors, scope, expected, isTarget);
  for (const parts of cascades) lowerCascade(parts, value, scope);
  return value;
}

/** Lowers every expression and statement among some siblings. */
export function lowerAll(nodes: Run, scope: LexicalScope): Expr[] {
  return operandsIn(nodes).map((run) => lower(run, scope));
}

function lowerBinary(node: SyntaxNode, scope: LexicalScope): Expr {
  const [first = [], ...rest] = operandsIn(node.children);
  let value = lower(first, scope);
  let sign: SyntaxNode | undefined;
  for (const run of rest) {
    if (run[0]?.type.endsWith('_operator')) sign = run[0];
    else {
      const at = sign ?? run[0]?.previous ?? node;
      value = lowerOperator(at.text, value, [lower(run, scope)], at, scope);
    }
  }
  return value;
}

function lowerUnary(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const [sign, ...operand] = node.children;
  if (!sign?.type.endsWith('_operator')) return lower(node.children, scope, expected);
  const value = lower(operand, scope);
  if (sign.text === '-' || sign.text === '~')
    return lowerOperator(sign.text === '-' ? 'unary-' : '~', value, [], sign, scope);
  return sign.text === '!' ? BOOL : value;
}

function lowerCollection(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const written = typeArguments(node.child('type_arguments'), scope);
  const wanted = written[0] ?? (expected === x.unknown ? expected : x.element(expected));
  const runs = operandsIn(node.children.filter(({ type }) => type !== 'type_arguments' && type !== 'const_builtin'));
  const elements = runs.map((run) => lowerElement(run, scope, wanted));
  const common = (values: Expr[]) => jvm.common(values.slice(0, 8));
  if (node.type === 'list_literal') return core('List', [written[0] ?? common(elements)]);
  const isMap = written.length === 2 || (written.length === 0 && (runs.length === 0 || node.child('pair')));
  if (!isMap) return core('Set', [written[0] ?? common(elements)]);
  return core(
    'Map',
    written.length > 0 ? written : [0, 1].map((at) => common(elements.map((pair) => x.part(pair, at)))),
  );
}

function lowerString(node: SyntaxNode, scope: LexicalScope): Expr {
  const parts = node.childrenOfType('template_substitution');
  for (const part of parts) lower(part.children, scope);
  return parts.length > 0 ? STRING : x.literal(stringContent(node).slice(0, 200), STRING);
}

function lowerConditional(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const [whenTrue, whenFalse] = [scope.child(), scope.child()];
  const [condition = [], consequence = [], alternative = []] = operandsIn(node.children);
  lowerCondition(condition, scope, whenTrue, whenFalse);
  return jvm.common([lower(consequence, whenTrue, expected), lower(alternative, whenFalse, expected)]);
}

function lowerPrimary(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const { children } = node;
  switch (node.type) {
    case 'this':
      return scope.context.self;
    case 'super':
      return x.super(scope.context.self);
    case 'true':
    case 'false':
      return BOOL;
    case 'null_literal':
      return x.nothing;
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
      return INT;
    case 'decimal_floating_point_literal':
      return DOUBLE;
    case 'symbol_literal':
    case 'annotation':
    case 'label':
      return x.unknown;
    case 'string_literal':
      return lowerString(node, scope);
    case 'list_literal':
    case 'set_or_map_literal':
      return lowerCollection(node, scope, expected);
    case 'record_literal':
      return recordOf(
        node.childrenOfType('record_field').map((field) => {
          const label = field.child('label');
          return [label?.children[0]?.text, lower(field.children.slice(label ? 1 : 0), scope)];
        }),
      );
    case 'new_expression':
    case 'const_object_expression':
    case 'constructor_invocation':
      return lowerNew(node, scope, expected);
    case 'parenthesized_expression':
    case 'assignable_expression':
      return lower(children, scope, expected);
    case 'await_expression':
      return x.await(lower(children, scope));
    case 'unary_expression':
      return lowerUnary(node, scope, expected);
    case 'postfix_expression':
      return lower(
        children.filter(({ type }) => type !== 'postfix_operator'),
        scope,
      );
    case 'assignment_expression':
    case 'assignment_expression_without_cascade': {
      const target = lower(node.field('left')?.children ?? [], scope, x.unknown, true);
      const value = lower(node.fields('right'), scope, target);
      return node.field('operator')?.text === '=' ? value : x.firstKnown([target, value]);
    }
    case 'type_cast_expression':
      lower(before(node, 'type_cast'), scope);
      return firstType(node.child('type_cast')?.children ?? [], scope) ?? x.unknown;
    case 'type_test_expression':
    case 'logical_and_expression':
    case 'logical_or_expression':
      lowerCondition([node], scope, scope.child(), scope.child());
      return BOOL;
    case 'equality_expression': {
      const left = lower(before(node, 'equality_operator'), scope);
      lower(after(node, 'equality_operator'), scope, left);
      return BOOL;
    }
    case 'relational_expression':
    case 'additive_expression':
    case 'multiplicative_expression':
    case 'shift_expression':
    case 'bitwise_or_expression':
    case 'bitwise_and_expression':
    case 'bitwise_xor_expression':
      return lowerBinary(node, scope);
    case 'if_null_expression':
      return jvm.common(operandsIn(children).map((run) => lower(run, scope, expected)));
    case 'conditional_expression':
      return lowerConditional(node, scope, expected);
    case 'switch_expression':
    case 'switch_statement':
      return lowerSwitch(node, scope, expected);
    default:
      lowerStatement(node, scope);
      return x.nothing;
  }
}
