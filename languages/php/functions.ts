/** Functions, methods and closures. */
import {
  anyOf,
  CONSTRUCTOR,
  type Expr,
  ParameterFlag,
  Space,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import type { Context } from './context.js';
import { lower, lowerArguments } from './expressions.js';
import { arrayOf, lastSegment } from './names.js';
import { Op } from './operations.js';
import { DocComment } from './phpdoc.js';
import { walk } from './statements.js';
import { isVague, lowerType, refined } from './types.js';

function attributesOf(node: SyntaxNode): SyntaxNode[] {
  return node.field('attributes')?.children.flatMap((group) => group.children) ?? [];
}

function hasAttribute(node: SyntaxNode, name: string): boolean {
  return attributesOf(node).some(({ children }) => lastSegment(children[0]?.text ?? '') === name);
}

function isPrivate(node: SyntaxNode): boolean {
  return node.child('visibility_modifier')?.text === 'private';
}

/** Makes the symbol of a definition, and records its attributes. */
export function defineSymbol(context: Context, node: SyntaxNode, nameNode: SyntaxNode, kind: string): SymbolDraft {
  const { file } = context;
  const body = node.field('body');
  const start = node.field('attributes')?.end ?? node.start;
  const signature = file.text.slice(start, Math.min(body?.start ?? node.end, start + 1000)).replace(/;$/, '');
  const flags = isPrivate(node) ? 0 : SymbolFlag.Exported;
  const symbol = file.symbol({ name: nameNode.text, kind, node, nameNode, signature, flags });
  for (const attribute of attributesOf(node)) {
    const [name] = attribute.children;
    if (!name) continue;
    const type = context.className(name.text);
    const args = attribute.field('parameters');
    const made = file.call(x.call(type, lowerArguments(context, type, args)), name, attribute);
    file.decorate(symbol, args ? made : type, attribute);
  }
  return symbol;
}

/** Declares a property. It is published as `$name`, which no method can be called. */
export function declareProperty(context: Context, name: string, type: Expr, symbol?: SymbolDraft): void {
  const { owner } = context;
  if (!owner) return;
  if (type !== x.unknown && type.op !== 'inferred') owner.typedProperties.add(name);
  context.file.declare({ scope: owner.declaration.members, name, form: 'variable', type, symbol });
}

/** Binds the parameters in `body`, each to what `boundValue` makes of its declared type. */
function bindParameters(
  body: Context,
  node: SyntaxNode,
  doc: DocComment,
  boundValue: (position: number, name: string, type: Expr) => Expr,
): Expr[] {
  const documented = doc.typed('param');
  return (node.field('parameters')?.children ?? []).flatMap((parameter, position) => {
    const nameNode = parameter.field('name');
    if (!nameNode) return [];
    const name = nameNode.text.replace('&', '');
    const declared = lowerType(body, parameter.field('type'));
    const type = refined(declared, documented.find(({ variable }) => variable === name)?.type);
    const fallback = parameter.field('default_value');
    const isRest = parameter.type === 'variadic_parameter';
    lower(body, fallback);
    body.flow.assign(name, boundValue(position, name.slice(1), isRest ? arrayOf(type) : type));
    if (parameter.type === 'property_promotion_parameter') {
      const symbol = defineSymbol(body, parameter, nameNode, 'field');
      symbol.owner = body.owner?.declaration.name ?? '';
      declareProperty(body, name, type, symbol);
    }
    if (isRest)
      return [ParameterFlag.Rest, ParameterFlag.NamedRest].map((flag) => x.parameter(name.slice(1), type, flag));
    return [x.parameter(name.slice(1), type, fallback ? ParameterFlag.Optional : 0)];
  });
}

/** Walks a body, and gives what calling it returns. */
function walkBody(body: Context, node: SyntaxNode, doc: DocComment, overridden?: Expr): Expr {
  const declared = refined(lowerType(body, node.field('return_type')), doc.typed('return')[0]?.type);
  if (node.type === 'arrow_function') body.returns.push(lower(body, node.field('body')));
  else walk(body, node.field('body'));
  const inferred = x.inferred(body.yields.length > 0 ? arrayOf(anyOf(body.yields)) : anyOf(body.returns));
  const fallbacks = overridden ? [x.returnOf(overridden), inferred] : [inferred];
  return isVague(declared) ? x.custom(Op.MostTelling, [declared, ...fallbacks]) : declared;
}

export function lowerClosure(context: Context, node: SyntaxNode, typeAt: (position: number) => Expr): Expr {
  const body = context.closure();
  const doc = new DocComment(body, node);
  const parameters = bindParameters(body, node, doc, (at, _, type) => (type === x.unknown ? typeAt(at) : type));
  return x.signature(parameters, walkBody(body, node, doc));
}

function kindOf({ owner, file }: Context, node: SyntaxNode, name: string, doc: DocComment): string {
  if (!owner) return 'function';
  if (name === '__construct') return 'constructor';
  const isMarked = name.startsWith('test') || doc.texts('test').length > 0 || hasAttribute(node, 'Test');
  return file.isTest && isMarked && !isPrivate(node) ? 'test' : 'method';
}

export function walkFunction(context: Context, node: SyntaxNode): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  const { file } = context;
  const name = nameNode.text;
  const body = context.inside(node.type === 'method_declaration' ? context.owner : undefined);
  const doc = new DocComment(body, node);
  const symbol = defineSymbol(context, node, nameNode, kindOf(body, node, name, doc));
  const isAbstract = !node.field('body');
  if (isAbstract) symbol.flags |= SymbolFlag.Abstract;
  if (hasAttribute(node, 'Override')) symbol.flags |= SymbolFlag.Override;
  // The interpreter calls magic methods by itself.
  if (symbol.kind === 'method' && name.startsWith('__')) symbol.flags |= SymbolFlag.Entry;

  const declaration = file.declare({
    scope: body.owner?.declaration.members ?? context.names.scope,
    name: symbol.kind === 'constructor' ? CONSTRUCTOR : name,
    form: 'function',
    space: Space.Value,
    traits:
      (node.child('static_modifier') ? Trait.Static : 0) |
      (isAbstract ? Trait.Abstract : 0) |
      (isPrivate(node) ? Trait.Private : 0),
    symbol,
  });
  const templates = doc.declareTemplates(name);
  // A method without a doc comment of its own has that of the one it overrides.
  const { owner } = body;
  const overridden =
    owner?.declaration.supertypes[0] && symbol.kind === 'method' ? x.member(x.super(owner.self), name) : undefined;
  const parameters = bindParameters(body, node, doc, (at, bare, type) => {
    const inherited = overridden && isVague(type) && x.custom(Op.MostTelling, [type, x.parameterOf(overridden, at)]);
    return x.argument(declaration, at, bare, inherited || type);
  });
  declaration.type = x.signature(parameters, walkBody(body, node, doc, overridden), templates);
}
