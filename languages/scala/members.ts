/** Methods, values and their parameters. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  isTestAnnotation,
  type LexicalScope,
  ParameterFlag,
  type SymbolDraft,
  SymbolFlag,
  type SymbolOptions,
  type SyntaxNode,
  Trait,
  typed,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { lowerExpression } from './expressions.js';
import { CONVERSIONS_FROM, CONVERSIONS_TO, NO_PARAMETERS, scala } from './names.js';
import { bindPattern } from './patterns.js';
import { accessQualifier, hasModifier, isImplicitList, isName, nameOf, simpleNameOf, traitsOf } from './syntax.js';
import { lowerType, lowerTypeParameters, namedType } from './types.js';

export interface ParameterList {
  readonly nodes: readonly SyntaxNode[];
  readonly parameters: readonly Expr[];
  /** Each parameter as the body sees it, where a repeated one is a sequence. */
  readonly values: readonly Expr[];
  readonly isImplicit: boolean;
}

function annotationNames(node: SyntaxNode): string[] {
  return node.childrenOfType('annotation').map((annotation) => simpleNameOf(annotation.field('name')));
}

/** Adds the symbol of a definition, with what its modifiers and annotations say. */
export function define(options: SymbolOptions & { node: SyntaxNode }, scope: LexicalScope): SymbolDraft {
  const { node, name } = options;
  const symbol = scope.define(options, traitsOf(node) === 0);
  if (hasModifier(node, 'override')) symbol.flags |= SymbolFlag.Override;
  // The compiler passes implicits without naming them.
  const isUnnamed = hasModifier(node, 'implicit') || node.type === 'given_definition';
  if (isUnnamed || name === 'main' || annotationNames(node).includes('main')) symbol.flags |= SymbolFlag.Entry;
  for (const annotation of node.childrenOfType('annotation')) {
    const [at, lists] = [annotation.field('name'), annotation.childrenOfType('arguments')];
    const type = namedType(at, scope, 'references');
    const made = at && lists.length > 0 ? lowerConstruction(type, lists, at, scope.block(symbol)) : type;
    scope.file.decorate(symbol, made, annotation);
  }
  return symbol;
}

export function lowerParameters(list: SyntaxNode, scope: LexicalScope): ParameterList {
  const nodes = list.children.filter(({ type }) => type === 'parameter' || type === 'class_parameter');
  // A `using` clause may list bare types.
  for (const other of list.children) if (!nodes.includes(other)) lowerType(other, scope);
  const parameters = nodes.map((node) => {
    const [written, fallback] = [node.field('type'), node.field('default_value')];
    const type = lowerType(written, scope);
    if (fallback) lowerExpression(fallback, scope.block(), type);
    const isRest = written?.type === 'repeated_parameter_type';
    const flags = (fallback ? ParameterFlag.Optional : 0) | (isRest ? ParameterFlag.Rest : 0);
    return x.parameter(nameOf(node.field('name')), type, flags);
  });
  const values = parameters.map(({ flags, args }) =>
    flags & ParameterFlag.Rest ? scala.standard('Seq', args) : (args[0] as Expr),
  );
  return { nodes, parameters, values, isImplicit: isImplicitList(list) };
}

/** `owner` is given for the first list of a method, whose arguments link passes can follow. */
export function bindParameters({ parameters, values }: ParameterList, scope: LexicalScope, owner?: DeclarationDraft) {
  for (const [position, { name }] of parameters.entries()) {
    const value = values[position] as Expr;
    scope.bind(name, owner ? x.argument(owner, position, name, value) : typed.held(value));
  }
}

/**
 * A method with several lists gives a function that takes the next. Implicit lists are left out. The last type
 * parameters, as far as a list does not mention them, are left for the next list to infer.
 */
export function curried(all: readonly ParameterList[], returns: Expr, typeParameters: readonly Expr[]): Expr {
  const [first, ...rest] = all.filter(({ isImplicit }) => !isImplicit);
  if (!first || rest.length === 0) return x.signature(first?.parameters ?? [], returns, typeParameters);
  const words = new Set(first.nodes.flatMap((node) => node.field('type')?.text.split(/\W+/) ?? []));
  const count = typeParameters.findLastIndex(({ name }) => words.has(name.replace(/.*\./, ''))) + 1;
  const inner = curried(rest, returns, typeParameters.slice(count));
  return x.signature(first.parameters, inner, typeParameters.slice(0, count));
}

/** The compiler names a `given` after its type, if it has no name. */
export function givenName(node: SyntaxNode): string {
  return nameOf(node.field('name')) || `given_${simpleNameOf(node.field('return_type')).replace(/\W+/g, '_')}`;
}

function kindOf(node: SyntaxNode, name: string, { context }: LexicalScope): string {
  if (name === 'this') return 'constructor';
  if (node.type === 'given_definition') return 'object';
  if (annotationNames(node).some(isTestAnnotation)) return 'test';
  return context.holder ? 'method' : 'function';
}

function declareConversion(node: SyntaxNode, from: SyntaxNode, signature: Expr, { file }: LexicalScope): void {
  const entry = { form: 'function', type: signature } as const;
  file.declare({ ...entry, scope: CONVERSIONS_FROM, name: simpleNameOf(from.field('type')) });
  file.declare({ ...entry, scope: CONVERSIONS_TO, name: simpleNameOf(node.field('return_type')) });
}

export function lowerFunction(node: SyntaxNode, outer: LexicalScope): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const name = node.type === 'given_definition' ? givenName(node) : nameOf(nameNode);
  const kind = kindOf(node, name, outer);
  const end = node.child('=') ?? body;
  const symbol = define({ name, kind, node, nameNode, body: end, isTransparent: !nameNode }, outer);
  const written = node.childrenOfType('parameters');
  const traits = traitsOf(node) | (body ? 0 : Trait.Abstract) | (written.every(isImplicitList) ? NO_PARAMETERS : 0);
  const declaration = outer.declare({
    name: kind === 'constructor' ? CONSTRUCTOR : name,
    form: 'function',
    traits,
    symbol,
    tag: accessQualifier(node),
  });

  const head = outer.block(symbol);
  const typeParameters = lowerTypeParameters(node, head, outer.keyFor(name));
  const lists = written.map((list, position) => {
    const lowered = lowerParameters(list, head);
    bindParameters(lowered, head, position === 0 && !lowered.isImplicit ? declaration : undefined);
    return lowered;
  });
  const result = node.field('return_type');
  const returns = lowerType(result, head);
  const given = body ? lowerExpression(body, head.block(undefined, returns), returns) : x.unknown;
  const inferred = node.child('=') ? x.inferred(given) : x.nothing;
  declaration.type = curried(lists, result ? returns : inferred, typeParameters);
  const [first] = lists;
  if (hasModifier(node, 'implicit') && first?.nodes.length === 1 && !first.isImplicit) {
    declareConversion(node, first.nodes[0] as SyntaxNode, declaration.type, outer);
  }
}

export function lowerValue(node: SyntaxNode, outer: LexicalScope): void {
  const [pattern, annotation, value] = [node.field('pattern'), node.field('type'), node.field('value')];
  const names = pattern?.type === 'identifiers' ? pattern.children : pattern ? [pattern] : node.fields('name');
  const kind = outer.context.holder ? 'field' : 'variable';
  const defineAt = (nameNode: SyntaxNode) =>
    outer.isLocal ? undefined : define({ name: nameOf(nameNode), kind, node, nameNode, body: node.child('=') }, outer);
  const symbols = new Map(names.filter(isName).map((name) => [name, defineAt(name)]));
  const scope = outer.block([...symbols.values()][0]);
  const written = annotation && lowerType(annotation, scope);
  const given = value && value.type !== 'wildcard' ? lowerExpression(value, scope, written) : x.unknown;
  const bind = (nameNode: SyntaxNode, type: Expr) => {
    const name = nameOf(nameNode);
    if (outer.isLocal) return outer.bind(name, typed.held(type));
    const symbol = symbols.get(nameNode) ?? defineAt(nameNode);
    const traits = traitsOf(node) | (value ? 0 : Trait.Abstract);
    const declaration = outer.declare({
      name,
      form: 'variable',
      traits,
      symbol,
      type: written ? type : x.inferred(type),
    });
    if (written) outer.file.holds(declaration, given);
  };
  const type = written && outer.isLocal ? x.typed(written, given) : (written ?? given);
  for (const name of names) {
    if (isName(name)) bind(name, type);
    else bindPattern(name, type, scope, bind);
  }
}
