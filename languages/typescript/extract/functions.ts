/** Functions in all their forms: signatures, parameters and bodies. */
import {
  type DeclarationDraft,
  type Expr,
  ParameterFlag,
  type SymbolDraft,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { Op, UNCHECKED } from '../names.js';
import { prototypeOf } from './assignments.js';
import { readDecorators } from './classes.js';
import type { Context, Fields, Frame, SymbolParts } from './context.js';
import { lower } from './expressions.js';
import { documentedSignature, documentedType } from './jsdoc.js';
import { readStatements } from './statements.js';
import { bindTypeParameters, lowerReturnType, lowerType, restParameters } from './types.js';
import { bindPattern, widened } from './variables.js';

export interface FunctionOptions {
  /** The function type that its place asks for. */
  readonly expected?: Expr | undefined;
  /** What `this` is. An arrow function keeps that of its surroundings. */
  readonly self?: Expr | undefined;
  readonly fields?: Fields | undefined;
  /** Called for each parameter, as a constructor makes properties of some. */
  onParameter?(node: SyntaxNode, type: Expr, value: Expr): void;
}

export interface FunctionSite extends SymbolParts, FunctionOptions {
  readonly scope: string;
  /** The name that it is looked up by, if that is not the symbol's. */
  readonly key?: string;
  readonly traits?: number;
  /** The declared type of the variable or field that holds it. */
  readonly annotation?: Expr | undefined;
}

interface Parameter {
  readonly node: SyntaxNode;
  readonly pattern: SyntaxNode;
  readonly initial: SyntaxNode | undefined;
  readonly isRest: boolean;
}

function parameterOf(node: SyntaxNode): Parameter {
  const outer = node.field('pattern') ?? node.field('left') ?? node;
  const isRest = outer.type === 'rest_pattern';
  const initial = node.field('value') ?? node.field('right');
  return { node, pattern: (isRest && outer.children[0]) || outer, initial, isRest };
}

export function parameterNodes(node: SyntaxNode): readonly SyntaxNode[] {
  return node.field('parameters')?.children ?? node.fields('parameter');
}

function readParameters(
  node: SyntaxNode,
  inner: Context,
  options: FunctionOptions,
  documented: ReadonlyMap<string, Expr> | undefined,
  declaration: DeclarationDraft | undefined,
): Expr[] {
  const parameters: Expr[] = [];
  for (const { node: parameter, pattern, initial, isRest } of parameterNodes(node).map(parameterOf)) {
    const typeNode = parameter.field('type');
    if (pattern.type === 'this') {
      inner.self = lowerType(typeNode, inner);
      continue;
    }
    const position = parameters.length;
    const name = pattern.type === 'identifier' ? pattern.text : `#${position}`;
    const declared = typeNode
      ? lowerType(typeNode, inner)
      : (documented?.get(name) ?? documentedType(parameter, inner));
    const given = initial && lower(initial, inner, declared);
    const fallback = given && widened(given);
    const hints: Expr[] = [];
    if (!declared && options.expected) {
      const wanted = x.parameterOf(options.expected, position);
      hints.push(isRest ? inner.source.builtin('Array', wanted) : wanted);
    }
    if (!declared && fallback && fallback !== x.nothing) hints.push(x.inferred(x.custom(Op.TypeOnly, [fallback])));
    const type = declared ?? x.firstKnown(hints);
    for (const decorator of parameter.childrenOfType('decorator')) lower(decorator.children[0], inner);
    const known = given?.op === 'literal' ? x.typed(type, given) : type;
    const value = declaration && !isRest ? x.argument(declaration, position, name, known) : type;
    options.onParameter?.(parameter, type, value);

    if (isRest) parameters.push(...restParameters(name, type));
    else {
      const isOptional = initial || parameter.type === 'optional_parameter' || type === x.nothing;
      // What a callback learns from its callee can teach that callee nothing, and is costly to work out again.
      const shown = declared || declaration ? type : x.unknown;
      parameters.push(x.parameter(name, shown, isOptional ? ParameterFlag.Optional : 0));
    }
    bindPattern(pattern, value, inner, true);
  }
  return parameters;
}

function inferredReturn(node: SyntaxNode, frame: Frame, context: Context): Expr {
  const { source } = context;
  const isAsync = node.child('async') !== undefined;
  if (node.child('*'))
    return source.builtin(isAsync ? 'AsyncIterator' : 'Iterator', x.inferred(x.union(frame.yielded)));
  const returned = frame.returned.length > 0 ? x.inferred(x.union(frame.returned)) : x.nothing;
  return isAsync ? source.builtin('Promise', x.await(returned)) : returned;
}

/** Reads a function or a function type, and gives its signature. */
export function lowerFunction(
  node: SyntaxNode,
  context: Context,
  options: FunctionOptions & { readonly name?: string; readonly span?: SyntaxNode } = {},
  declaration?: DeclarationDraft,
): Expr {
  const inner = options.name ? context.inside(options.name) : context.child();
  const body = node.field('body');
  inner.functionValues = inner.values;
  inner.surface = undefined;
  if (body && (node.type !== 'arrow_function' || options.fields)) {
    inner.self = options.self ?? x.unknown;
    inner.fields = options.fields;
  }
  const ownName = node.type === 'function_expression' ? node.field('name') : undefined;
  if (ownName && declaration) inner.values.bind(ownName.text, { value: x.declared(declaration) });
  else if (ownName) inner.values.bind(ownName.text, { value: x.unknown });

  const documented = documentedSignature(options.span ?? node, inner);
  const typeParameters = documented?.typeParameters ?? bindTypeParameters(node, inner);
  const parameters = readParameters(node, inner, options, documented?.parameters, body && declaration);
  const returnNode = node.field('return_type') ?? node.field('type');
  const declared = returnNode ? lowerReturnType(returnNode, parameters, inner) : documented?.returns;
  if (!body) return x.signature(parameters, declared ?? x.unknown, typeParameters);

  const wanted = declared ?? (options.expected && x.returnOf(options.expected));
  const frame: Frame = { returned: [], yielded: [], expected: wanted && x.await(wanted) };
  inner.frame = frame;
  if (body.type === 'statement_block') readStatements(body.children, inner);
  else frame.returned.push(lower(body, inner, frame.expected));
  if (declared && declaration) for (const value of frame.returned) context.file.holds(declaration, value);
  return x.signature(parameters, declared ?? inferredReturn(node, frame, context), typeParameters);
}

/** Overload signatures and their implementation are one symbol. */
function symbolFor(node: SyntaxNode, site: FunctionSite, context: Context, overload?: SymbolDraft): SymbolDraft {
  if (!overload) return context.symbol({ ...site, body: node.field('body') });
  overload.end = site.span.end;
  return overload;
}

/** In JavaScript, a function with a capital is a constructor by convention. */
function constructorOptions(node: SyntaxNode, site: FunctionSite, members: string, context: Context): FunctionOptions {
  const mayConstruct = !context.source.isTyped && !site.self && node.type !== 'arrow_function';
  if (!mayConstruct || !/^[A-Z]/.test(site.name)) return {};
  const { fields, self } = prototypeOf(members, site.name, context);
  return { fields, self };
}

/** Reads a function that has a name: makes its symbol and its declaration. */
export function defineFunction(node: SyntaxNode, context: Context, site: FunctionSite): DeclarationDraft {
  const { file, source, openOverload } = context;
  const { scope, annotation, traits = 0, key: name = site.name } = site;
  const hasBody = node.field('body') !== undefined;
  const isOverload = openOverload?.scope === scope && openOverload.name === name && openOverload.traits === traits;
  const symbol = symbolFor(node, site, context, isOverload ? openOverload.symbol : undefined);
  readDecorators(site.decorators ?? node.childrenOfType('decorator'), symbol, context);

  // Callers see only the overload signatures, never that of the implementation.
  const isHidden = isOverload && hasBody;
  const members = `${scope}.${name}`;
  const form = annotation ? 'variable' : 'function';
  const tag = source.isChecked ? '' : UNCHECKED;
  const declaration = isHidden
    ? openOverload
    : file.declare({ scope, name, form, symbol, traits, tag, members: annotation ? '' : members });
  const options = {
    ...site,
    expected: annotation ?? site.expected,
    ...constructorOptions(node, site, members, context),
  };
  const signature = lowerFunction(node, context, options, declaration);
  if (!isHidden) declaration.type = annotation ? x.custom(Op.Annotated, [annotation, signature]) : signature;
  context.openOverload = hasBody ? undefined : declaration;
  return declaration;
}
