/** Functions, initializers, subscripts, properties and enum cases. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  type LexicalScope,
  ParameterFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lower } from './expressions.js';
import { define, hasAttribute, hasModifier, traitsOf } from './modifiers.js';
import { ASYNC, SUBSCRIPT, swift } from './names.js';
import { bindPattern } from './patterns.js';
import { lowerStatements } from './statements.js';
import { isTypeNode, nameOf, splitAtCommas, tokensOf, typeIn } from './syntax.js';
import { lowerType, lowerTypeParameters } from './types.js';

const ACCESSORS = /^(computed_property|computed_(getter|setter|modify)|willset_didset_block|(will|did)set_clause)$/;

/** A parameter with a label is declared under that label, and only a named argument fills it. */
function lowerParameter(node: SyntaxNode, isSubscript: boolean, scope: LexicalScope) {
  const names = node.childrenOfType('simple_identifier').map(nameOf);
  const name = names.at(-1) ?? '';
  const label = isSubscript && names.length < 2 ? '_' : (names[0] ?? '_');
  const type = lowerType(typeIn(node), scope);
  const hasDefault = node.next?.type === '=';
  if (hasDefault) lower(node.next?.next, scope, type);
  const isRest = node.child('...') !== undefined;
  const flags =
    (hasDefault ? ParameterFlag.Optional : 0) |
    (isRest ? ParameterFlag.Rest : 0) |
    (label === '_' ? 0 : ParameterFlag.NamedOnly);
  const value = isRest ? swift.standard('Array', [type]) : type;
  return { name, value, parameter: x.parameter(label === '_' ? name : label, type, flags) };
}

/** Lowers getters, setters and observers, in which `newValue` and `oldValue` have the property's type. */
function lowerAccessors(node: SyntaxNode, type: Expr, outer: LexicalScope): void {
  const scope = outer.block(undefined, type);
  for (const name of ['newValue', 'oldValue', nameOf(node.child('simple_identifier'))]) scope.bind(name, type);
  for (const inner of node.children) if (ACCESSORS.test(inner.type)) lowerAccessors(inner, type, scope);
  lowerStatements(node.child('statements'), scope, type);
}

function kindOf(node: SyntaxNode, name: string, { context, file }: LexicalScope): string {
  if (node.type === 'init_declaration') return 'constructor';
  const isTestCase = file.isTest && context.holder && name.startsWith('test') && !node.child('parameter');
  if (isTestCase || hasAttribute(node, /^Test$/)) return 'test';
  return context.holder ? 'method' : 'function';
}

/** Inside a static member, `self` is the type. */
function insideMember(node: SyntaxNode, scope: LexicalScope): LexicalScope {
  if (!(traitsOf(node) & Trait.Static)) return scope;
  const self = x.typeOf(scope.context.self);
  const inner = scope.child({ self });
  inner.open(self);
  return inner;
}

/** A local function may be called above its definition, and may have overloads. */
export function bindLocalFunction(node: SyntaxNode, scope: LexicalScope): void {
  const name = nameOf(node.field('name'));
  scope.bind(name, x.member(x.scope(scope.home), name));
}

export function lowerFunction(node: SyntaxNode, outer: LexicalScope): void {
  const nameNode = node.child('subscript') ?? node.child('deinit') ?? node.field('name');
  const name = nameOf(nameNode);
  const body = node.field('body') ?? node.child('computed_property');
  const kind = kindOf(node, name, outer);
  const symbol = define({ name, kind, node, nameNode, body }, outer);
  const isRequirement = node.parent?.type === 'protocol_body';
  const traits = traitsOf(node) | (isRequirement ? Trait.Abstract : 0) | (node.child('async') ? ASYNC : 0);
  const declaration = outer.declare({
    name: kind === 'constructor' ? CONSTRUCTOR : name,
    form: 'function',
    traits,
    symbol,
  });

  const head = insideMember(node, outer.block(symbol));
  const typeParameters = lowerTypeParameters(node, head, outer.keyFor(name));
  const parameters = node.childrenOfType('parameter').map((one) => lowerParameter(one, name === SUBSCRIPT, head));
  const written = node.children.find(isTypeNode);
  const returns = written ? lowerType(written, head) : x.nothing;
  declaration.type = x.signature(
    parameters.map(({ parameter }) => parameter),
    returns,
    typeParameters,
  );
  const scope = head.block(undefined, returns);
  for (const [at, { name, value }] of parameters.entries()) scope.bind(name, x.argument(declaration, at, name, value));
  if (body?.type === 'computed_property') lowerAccessors(body, returns, scope);
  else lowerStatements(body?.child('statements'), scope, returns);
}

/** The parts of one `name: Type = value { accessors }`, of which a declaration may list several. */
function bindingsOf(node: SyntaxNode) {
  const bindings = splitAtCommas(tokensOf(node));
  return bindings.map((tokens, position) => ({
    pattern: tokens.find(({ type }) => type === 'pattern'),
    value: tokens.find(({ fieldName }) => fieldName === 'value'),
    accessors: tokens.find(({ type }) => ACCESSORS.test(type)),
    // In `var a, b: Int` the type is that of both.
    annotation: (tokens.some(({ type }) => type === '=')
      ? tokens
      : bindings.slice(position, position + 20).flat()
    ).find(({ type }) => type === 'type_annotation'),
  }));
}

/** `@Environment(Store.self) var store` has the type that it names. */
function wrappedType(node: SyntaxNode, scope: LexicalScope): Expr {
  const name = /@Environment\((\w+)\.self\)/.exec(node.child('modifiers')?.text ?? '')?.[1];
  return name ? x.instance(scope.name(name)) : x.unknown;
}

export function lowerProperties(node: SyntaxNode, outer: LexicalScope): void {
  for (const { pattern, value, accessors, annotation } of bindingsOf(node)) {
    const nameNode = pattern?.field('bound_identifier');
    const name = nameOf(nameNode);
    const kind = outer.context.holder ? 'field' : 'variable';
    const body = accessors ?? value?.previous;
    const symbol = nameNode && !outer.isLocal ? define({ name, kind, node, nameNode, body }, outer) : undefined;
    const scope = symbol ? insideMember(node, outer.block(symbol)) : outer;
    const written = annotation && lowerType(typeIn(annotation), scope);
    const given = value ? lower(value, scope, written ?? x.nothing) : wrappedType(node, scope);
    if (accessors) lowerAccessors(accessors, written ?? given, scope);
    if (symbol) {
      const traits = traitsOf(node) | (node.type === 'protocol_property_declaration' ? Trait.Abstract : 0);
      const declaration = outer.declare({ name, form: 'variable', traits, symbol, type: written ?? x.inferred(given) });
      if (written) outer.file.holds(declaration, given);
    } else if (pattern) bindPattern(pattern, written ? x.typed(written, given) : given, outer, true);
  }
}

/** The parameters of the initializer that the compiler gives a struct: its stored properties that can still be set. */
export function memberwiseParameters(definitions: readonly SyntaxNode[], fields: readonly DeclarationDraft[]): Expr[] {
  const types = new Map(fields.filter(({ form }) => form === 'variable').map(({ name, type }) => [name, type]));
  const stored = definitions.filter((node) => node.type === 'property_declaration' && !hasModifier(node, 'static'));
  return stored.flatMap((node) => {
    const isConstant = node.child('value_binding_pattern')?.text === 'let';
    return bindingsOf(node).flatMap(({ pattern, value, accessors, annotation }) => {
      if (accessors?.type === 'computed_property' || (isConstant && value)) return [];
      const name = nameOf(pattern);
      // A property wrapper may have a default, and takes a type of its own.
      const isWrapped = hasAttribute(node, /^(?!ViewBuilder)[A-Z]/);
      const isOptional = value || isWrapped || (!isConstant && /[?!]$/.test(annotation?.text ?? ''));
      const flags = ParameterFlag.NamedOnly | (isOptional ? ParameterFlag.Optional : 0);
      return [x.parameter(name, isWrapped ? x.unknown : types.get(name), flags)];
    });
  });
}

/** A case with associated values is a static function that gives its enum. */
export function lowerEnumCases(node: SyntaxNode, outer: LexicalScope): void {
  const { self } = outer.context;
  for (const nameNode of node.fields('name')) {
    const name = nameOf(nameNode);
    const symbol = define({ name, kind: 'constant', node, nameNode }, outer);
    const traits = traitsOf(node) | Trait.Static;
    const list = nameNode.next?.type === 'enum_type_parameters' ? nameNode.next : undefined;
    const parameters = splitAtCommas(list ? tokensOf(list).slice(1, -1) : []).map((tokens) => {
      const label = tokens[0]?.type === 'simple_identifier' ? nameOf(tokens[0]) : '';
      const flags =
        (label ? ParameterFlag.NamedOnly : 0) | (tokens.some(({ type }) => type === '=') ? ParameterFlag.Optional : 0);
      return x.parameter(label, lowerType(tokens.find(isTypeNode), outer), flags);
    });
    outer.declare({
      name,
      form: list ? 'function' : 'variable',
      traits,
      symbol,
      type: list ? x.signature(parameters, self) : self,
    });
  }
}
