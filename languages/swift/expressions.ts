/** Lowers expressions to the values that they have, recording the calls and the uses in them. */
import {
  type Expr,
  functionOfAnyArity,
  jvm,
  type LexicalScope,
  Space,
  type SyntaxNode,
  typed,
  x,
} from 'spangraph/language';
import { lowerClosure, lowerInvocation } from './calls.js';
import { CALL_NAME, CALLED, SUBSCRIPT, swift } from './names.js';
import { lowerStatement } from './statements.js';
import { isTypeNode, nameOf, splitAtCommas, tokensOf, typeIn } from './syntax.js';
import { lowerType, namedType, tupleOf } from './types.js';

const [BOOL, STRING] = [swift.standard('Bool'), swift.standard('String')];
const INFIX =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|infix|ternary)_expression$|^bitwise_operation$/;

/** What follows a primary expression: `.name`, arguments, or `!`. */
type Suffixes = readonly SyntaxNode[];

/** A value on its way along a chain. While `name` is set, its use is not yet recorded, and `select` gives it. */
interface Link {
  readonly select: (space: number) => Expr;
  readonly name?: SyntaxNode | undefined;
}

function linkOf(value: Expr): Link {
  return { select: () => value };
}

function used({ select, name }: Link, scope: LexicalScope): Expr {
  const value = select(Space.Value);
  if (name) scope.file.reference('references', value, name);
  return value;
}

/** `$name` and `_name` are the projection and the storage of a property wrapper, whose types are the wrapper's affair. */
function memberLink(receiver: Expr, name: SyntaxNode, scope: LexicalScope): Link {
  const text = nameOf(name);
  if (text === 'self') return linkOf(receiver);
  if (name.type === 'integer_literal') return linkOf(x.part(swift.unwrapped(receiver), Number(text) || 0));
  if (!text.startsWith('$')) return { select: (space) => x.member(receiver, text, space), name };
  scope.file.reference('references', x.member(receiver, text.slice(1)), name);
  return linkOf(x.unknown);
}

function nameLink(node: SyntaxNode, scope: LexicalScope): Link {
  const name = nameOf(node);
  const local = scope.bound(name);
  if (local) {
    const isDefinition = local.op === 'declared' || (local.op === 'member' && local.args[0]?.op === 'scope');
    return { select: () => local, name: isDefinition ? node : undefined };
  }
  const type = scope.bound(name, Space.Type);
  if (type) return linkOf(x.typeOf(x.instance(type)));
  return name.startsWith('$')
    ? memberLink(scope.context.self, node, scope)
    : { select: (space) => scope.name(name, space), name: node };
}

function isSubscript(suffix: SyntaxNode): boolean {
  return suffix.text.startsWith('[');
}

function lowerSuffixes(start: Link, suffixes: Suffixes, scope: LexicalScope, expected: Expr): Expr {
  let link = start;
  for (let at = 0; at < suffixes.length; at++) {
    const suffix = suffixes[at] as SyntaxNode;
    const name = suffix.field('suffix');
    if (name) {
      const receiver = used(link, scope);
      link = memberLink(suffix.previous?.type === '?' ? swift.unwrapped(receiver) : receiver, name, scope);
    } else if (suffix.type !== 'call_suffix' || suffix.children[0]?.children[0]?.field('reference_specifier')) {
      link = linkOf(swift.unwrapped(used(link, scope)));
    } else if (isSubscript(suffix)) {
      link = linkOf(
        lowerInvocation(x.member(used(link, scope), SUBSCRIPT, CALLED), [suffix], suffix, scope, x.unknown),
      );
    } else {
      // `f(a) { ... }` is one call, which the grammar sometimes reads as two.
      const parts = suffixes[at + 1]?.text.startsWith('{') ? [suffix, suffixes[++at] as SyntaxNode] : [suffix];
      const callee = link.name ? link.select(CALLED) : typed.held(link.select(CALLED), CALL_NAME);
      link = linkOf(
        lowerInvocation(callee, parts, link.name ?? suffix, scope, at === suffixes.length - 1 ? expected : x.unknown),
      );
    }
  }
  return used(link, scope);
}

/** The grammar hangs the suffixes of `a + b.c()` on the whole sum, so they are handed down to its last operand. */
function lowerInfix(node: SyntaxNode, suffixes: Suffixes, scope: LexicalScope, expected: Expr): Expr {
  const tokens = tokensOf(node);
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (node.type === 'ternary_expression') {
    lower(first, scope);
    return jvm.common([lower(node.field('if_true'), scope, expected), lower(last, scope, expected, suffixes)]);
  }
  const left = lower(first, scope, node.type === 'nil_coalescing_expression' ? expected : x.unknown);
  const right = lower(last, scope, left, suffixes);
  if (node.type === 'nil_coalescing_expression') return x.firstKnown([swift.unwrapped(left), right]);
  if (node.type === 'range_expression') return swift.standard('Range', [left]);
  if (node.type === 'infix_expression') return x.unknown;
  return /^(additive|multiplicative|bitwise)/.test(node.type) ? x.custom('arithmetic', [left, right]) : BOOL;
}

/** `\.name` reads a member of what the expected function or key path takes. */
function lowerKeyPath(node: SyntaxNode, suffixes: Suffixes, scope: LexicalScope, expected: Expr): Expr {
  const written = node.children[0];
  const root = written ? x.instance(scope.name(nameOf(written), Space.Type)) : x.parameterOf(expected, 0);
  return functionOfAnyArity(lowerSuffixes(linkOf(root), suffixes, scope, x.unknown));
}

/** `suffixes` are those that the nodes around this one apply to it. */
export function lower(
  node: SyntaxNode | undefined,
  scope: LexicalScope,
  expected = x.unknown,
  suffixes: Suffixes = [],
): Expr {
  if (!node) return x.unknown;
  const finish = (link: Link) => lowerSuffixes(link, suffixes, scope, expected);
  const last = node.children.at(-1);
  if (INFIX.test(node.type)) return lowerInfix(node, suffixes, scope, expected);
  switch (node.type) {
    case 'call_expression':
    case 'navigation_expression':
    case 'postfix_expression':
      return last && last !== node.children[0]
        ? lower(node.children[0], scope, expected, [last, ...suffixes])
        : lower(last, scope);
    case 'try_expression':
    case 'await_expression':
    case 'directly_assignable_expression':
      return lower(last, scope, expected, suffixes);
    case 'prefix_expression': {
      const [sign, target] = [node.field('operation')?.text, node.field('target')];
      if (sign === '.' && target?.type === 'simple_identifier')
        return finish(memberLink(swift.implied(expected), target, scope));
      const value = lower(target, scope, expected, suffixes);
      return sign === '!' ? BOOL : value;
    }
    case 'key_path_expression':
      return lowerKeyPath(node, suffixes, scope, expected);
    case 'simple_identifier':
      return finish(nameLink(node, scope));
    case 'array_literal':
    case 'dictionary_literal': {
      const value = lowerCollection(node, scope, expected);
      // `[Item]()` makes an empty array.
      const isType = suffixes[0]?.text.startsWith('(');
      return finish(linkOf(isType ? x.typeOf(swift.standard(value.name, value.args.map(x.instance))) : value));
    }
    default:
      return finish(linkOf(lowerPrimary(node, scope, suffixes.length > 0 ? x.unknown : expected)));
  }
}

function lowerCollection(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const common = (field: string, wanted: Expr) => {
    const values = tokensOf(node).filter(({ fieldName }) => fieldName === field);
    return jvm.common(values.map((value) => lower(value, scope, wanted)).slice(0, 8));
  };
  const isTyped = expected !== x.unknown;
  // The elements of an option set have its own type.
  const element = isTyped ? x.firstKnown([x.element(expected), expected]) : expected;
  if (node.type === 'array_literal') return swift.standard('Array', [common('element', element)]);
  const [key, value] = [0, 1].map((at) => (isTyped ? x.part(element, at) : expected)) as [Expr, Expr];
  return swift.standard('Dictionary', [common('key', key), common('value', value)]);
}

function lowerString(node: SyntaxNode, scope: LexicalScope): Expr {
  const parts = node.children.filter(({ type }) => type.includes('interpolat'));
  for (const part of parts) lower(part.field('value') ?? part.children.at(-1), scope);
  return x.literal(parts.length > 0 ? '' : node.text.slice(1, -1).slice(0, 200), STRING);
}

function lowerPrimary(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  switch (node.type) {
    case 'self_expression':
      return scope.context.self;
    case 'super_expression':
      return x.super(scope.context.self);
    case 'nil':
      return x.nothing;
    case 'boolean_literal':
      return x.literal(node.text, BOOL);
    case 'integer_literal':
    case 'hex_literal':
    case 'bin_literal':
    case 'oct_literal':
      return x.literal(node.text, swift.standard('Int'));
    case 'real_literal':
      return x.literal(node.text, swift.standard('Double'));
    case 'line_string_literal':
    case 'multi_line_string_literal':
    case 'raw_string_literal':
      return lowerString(node, scope);
    case 'lambda_literal':
      return lowerClosure(node, scope, expected);
    case 'tuple_expression': {
      const parts = splitAtCommas(tokensOf(node).slice(1, -1));
      const wanted = (at: number) => (parts.length > 1 && expected !== x.unknown ? x.part(expected, at) : expected);
      return tupleOf(
        parts.map((part, at) => [part.length > 1 ? part[0]?.text : undefined, lower(part.at(-1), scope, wanted(at))]),
      );
    }
    case 'constructor_expression': {
      const [type, suffix] = node.children;
      if (!type || !suffix) return x.unknown;
      return lowerInvocation(namedType(type, scope), [suffix], type, scope, expected);
    }
    case 'as_expression': {
      const type = lowerType(typeIn(node), scope);
      lower(node.field('expr'), scope, type);
      return node.child('as_operator')?.text === 'as?' ? swift.standard('Optional', [type]) : type;
    }
    case 'check_expression':
      lower(node.field('target'), scope);
      lowerType(typeIn(node), scope);
      return BOOL;
    case 'assignment':
      lower(node.field('result'), scope, lower(node.field('target'), scope));
      return x.nothing;
    default:
      return isTypeNode(node) ? x.typeOf(lowerType(node, scope)) : lowerStatement(node, scope, expected);
  }
}
