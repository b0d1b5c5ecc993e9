/** Function literals in all their forms: with an arrow, of cases, and with `_` for each parameter. */
import {
  type Expr,
  functionOfAnyArity,
  type LexicalScope,
  type SyntaxNode,
  typed,
  untypedParameters,
  x,
} from 'spangraph/language';
import { lowerDefinitions } from './definitions.js';
import { lower } from './expressions.js';
import { scala } from './names.js';
import { lowerCases } from './patterns.js';
import { nameOf, splitArgument } from './syntax.js';
import { lowerType } from './types.js';

const BLOCK = /^(indented_)?block$|^colon_argument$|^parenthesized_expression$/;
const CASES = /^(case_block|indented_cases)$/;
/** The expressions that a `_` inside them reaches out of. */
const PASSES_PLACEHOLDERS =
  /^(field|call|infix|prefix|postfix|instance|match|ascription|assignment|if)_expression$|^generic_function$/;
const LISTS = /^(arguments|parenthesized_expression|tuple_expression)$/;

export interface Lambda {
  /** What takes its place in a call until the type wanted of it is known. */
  readonly standIn: Expr;
  lower(expected: Expr): Expr;
}

/** The name under which a `_` is bound. */
export function placeholderName({ start }: SyntaxNode): string {
  return `_${start}`;
}

/** A `_` or a `_: Type` that is a whole argument, and so a parameter of the expression around its call. */
function barePlaceholder(node: SyntaxNode): SyntaxNode | undefined {
  const inner = node.type === 'ascription_expression' ? node.children[0] : node;
  return inner?.type === 'wildcard' ? inner : undefined;
}

function placeholdersIn(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'wildcard') return [node];
  if (LISTS.test(node.type)) return node.children.flatMap((part) => barePlaceholder(splitArgument(part).value) ?? []);
  return PASSES_PLACEHOLDERS.test(node.type) ? node.children.flatMap(placeholdersIn) : [];
}

interface Parameter {
  readonly name: string;
  readonly type?: SyntaxNode | undefined;
}

type Body = (scope: LexicalScope, expected: Expr) => Expr;

function withParameters(parameters: readonly Parameter[], lowerBody: Body, outer: LexicalScope): Lambda {
  const count = parameters.length;
  const lowerAs = (expected: Expr) => {
    const scope = outer.block();
    const declared = parameters.map(({ name, type }, position) => {
      const written = type && lowerType(type, scope);
      scope.bind(name, typed.held(written ?? typed.lambdaParameter(expected, position, count)));
      return x.parameter('', written);
    });
    return x.signature(declared, lowerBody(scope, expected === x.unknown ? expected : x.returnOf(expected)));
  };
  return { standIn: x.signature(untypedParameters(count), x.unknown), lower: lowerAs };
}

/** `more` are the statements after it in its block, which the grammar leaves out of its body. */
function withArrow(node: SyntaxNode, more: readonly SyntaxNode[], outer: LexicalScope): Lambda {
  const arrow = node.child('=>') ?? node.child('?=>') ?? node;
  const [head, annotation] = node.children.filter(({ end, type }) => end <= arrow.start && type !== 'type_parameters');
  const parameters =
    head?.type === 'bindings'
      ? head.children.map((binding) => ({ name: nameOf(binding.field('name')), type: binding.field('type') }))
      : [{ name: nameOf(head), type: annotation }];
  const body = [...node.children.filter(({ start }) => start >= arrow.end), ...more];
  return withParameters(parameters, (scope, expected) => lowerDefinitions(body, scope, expected), outer);
}

/** The function literal that an expression is, if it is one. */
export function lambdaOf(node: SyntaxNode, scope: LexicalScope): Lambda | undefined {
  if (node.type === 'lambda_expression' || (node.type === 'colon_argument' && node.child('=>'))) {
    return withArrow(node, [], scope);
  }
  if (CASES.test(node.type)) {
    const lowerAs = (expected: Expr) =>
      functionOfAnyArity(lowerCases(node.children, scala.subject(expected), scope, x.returnOf(expected)));
    return { standIn: functionOfAnyArity(x.unknown), lower: lowerAs };
  }
  if (BLOCK.test(node.type)) {
    const [first, ...more] = node.children;
    if (first?.type === 'lambda_expression') return withArrow(first, more, scope);
    return first && more.length === 0 ? lambdaOf(first, scope) : undefined;
  }
  const placeholders = barePlaceholder(node) ? [] : placeholdersIn(node);
  if (placeholders.length === 0) return undefined;
  const parameters = placeholders.map((placeholder) => ({ name: placeholderName(placeholder) }));
  return withParameters(parameters, (inner, expected) => lower(node, inner, expected), scope);
}
