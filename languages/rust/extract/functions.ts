/** Functions, methods and closures. */
import {
  type DeclarationDraft,
  type DeclarationOptions,
  type Expr,
  Locals,
  ParameterFlag,
  SELF,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { RustTrait } from '../vocabulary.js';
import { type Attributes, type ItemOptions, itemSymbol, marksTest, NO_ATTRIBUTES } from './attributes.js';
import { blockKey, builtin, type Context, nameOf, withLocals } from './context.js';
import { lowerExpression } from './expressions.js';
import { visibilityOf } from './imports.js';
import { bindPattern } from './patterns.js';
import { lowerGenerics, lowerType } from './types.js';

/** Where functions and constants are declared: a module, an impl or a trait. */
export interface Owner {
  readonly kind: 'function' | 'method';
  readonly symbol: Pick<ItemOptions, 'owner' | 'overload' | 'flags'>;
  declare(node: SyntaxNode, context: Context, options: Omit<DeclarationOptions, 'scope'>): DeclarationDraft;
}

export const freeOwner: Owner = {
  kind: 'function',
  symbol: {},
  declare: (node, context, options) =>
    context.file.declare({
      ...options,
      scope: context.place.key,
      tag: context.cfg,
      traits: visibilityOf(node, context),
    }),
};

export function futureOf(output: Expr, context: Context): Expr {
  return builtin(context, 'Future', [output]);
}

function lowerParameters(list: SyntaxNode | undefined, declaration: DeclarationDraft, context: Context): Expr[] {
  const parameters: Expr[] = [];
  let position = 0;
  for (const node of list?.children ?? []) {
    const pattern = node.field('pattern');
    if (node.type === 'self_parameter' || pattern?.type === 'self') {
      const type = pattern ? lowerType(node.field('type'), context) : (context.types.get(SELF) ?? x.unknown);
      context.locals.bind('self', type);
      declaration.traits |= RustTrait.Method;
      parameters.push(x.parameter('self', type, ParameterFlag.Receiver));
    } else if (node.type === 'variadic_parameter') {
      parameters.push(x.parameter('', x.unknown, ParameterFlag.Rest));
    } else if (node.type !== 'attribute_item') {
      const name = pattern?.type === 'identifier' ? nameOf(pattern) : '_';
      const type = lowerType(pattern ? node.field('type') : node, context);
      if (node.field('type')?.type === 'reference_type') declaration.traits |= RustTrait.TakesReference;
      bindPattern(pattern, x.argument(declaration, position++, name, type), context);
      // A parameter under `cfg` may be absent.
      parameters.push(x.parameter(name, type, node.previous?.type === 'attribute_item' ? ParameterFlag.Optional : 0));
    }
  }
  return parameters;
}

export function lowerFunction(node: SyntaxNode, attributes: Attributes, outer: Context, owner: Owner): void {
  const kind = marksTest(attributes) ? 'test' : owner.kind;
  const symbol = itemSymbol(node, attributes, outer, { kind, ...owner.symbol });
  const { name } = symbol;
  const body = node.field('body');
  const modifiers = node.child('function_modifiers');
  const isMain = name === 'main' && kind === 'function' && outer.place.key === outer.file.path;
  if (isMain || (body && modifiers?.child('extern_modifier'))) symbol.flags |= SymbolFlag.Entry;

  const label = owner.kind === 'method' ? `${outer.label}.${name}` : name;
  const { context, variables } = lowerGenerics(node, label, { ...outer, symbol, locals: new Locals() });
  const declaration = owner.declare(node, outer, { name, form: 'function', symbol });
  if (!body && owner.kind === 'method') {
    symbol.flags |= SymbolFlag.Abstract;
    declaration.traits |= Trait.Abstract;
  }
  const parameters = lowerParameters(node.field('parameters'), declaration, context);
  const written = node.field('return_type');
  const returns = written ? lowerType(written, context) : x.nothing;
  const result = modifiers?.child('async') ? futureOf(returns, context) : returns;
  declaration.type = x.signature(parameters, result, variables);
  const tail = lowerExpression(body, { ...context, returns }, returns);
  if (written) context.file.holds(declaration, tail);
}

/** What stands for a closure in the call that gives its parameters their types. */
export function closureStandIn(node: SyntaxNode): Expr {
  const count = node.field('parameters')?.children.length ?? 0;
  return x.signature(new Array<Expr>(count).fill(x.parameter('')), x.unknown);
}

export function lowerClosure(node: SyntaxNode, outer: Context, expected: Expr = x.unknown): Expr {
  const declared = lowerType(node.field('return_type'), outer);
  const context = { ...withLocals(outer), returns: declared };
  // `_` is a token, not a named child.
  const nodes = node
    .field('parameters')
    ?.allChildren.filter((one) => (one.isNamed && !one.isComment) || one.type === '_');
  const parameters = (nodes ?? []).map((parameter, position) => {
    const isTyped = parameter.type === 'parameter';
    const wanted = expected === x.unknown ? expected : x.parameterOf(expected, position);
    const type = isTyped ? lowerType(parameter.field('type'), context) : wanted;
    bindPattern(isTyped ? parameter.field('pattern') : parameter, type, context);
    return x.parameter('', type);
  });
  const body = lowerExpression(node.field('body'), context, declared);
  const returns = declared === x.unknown ? body : declared;
  return x.signature(parameters, node.child('async') ? futureOf(returns, context) : returns);
}

/** `let name = |..| ..` is a symbol, so that calls of it are edges. */
export function lowerNamedClosure(statement: SyntaxNode, closure: SyntaxNode, context: Context): Expr {
  const options = { kind: 'function', nameNode: statement.field('pattern'), body: closure.field('body') };
  const symbol = itemSymbol(statement, NO_ATTRIBUTES, context, options);
  const type = lowerClosure(closure, { ...context, symbol });
  const scope = blockKey({ ...context, label: `${context.label}.${symbol.name}` });
  return x.declared(context.file.declare({ scope, name: symbol.name, form: 'function', type, symbol }));
}
