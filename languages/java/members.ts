/** Methods, constructors and fields. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type DeclarationOptions,
  type Expr,
  isTestAnnotation,
  JvmTrait,
  jvm,
  Names,
  ParameterFlag,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lower } from './expressions.js';
import { Modifiers } from './modifiers.js';
import type { Scope } from './scope.js';
import { lowerStatement } from './statements.js';
import { erasedText, lowerType, lowerTypeParameters, withDimensions } from './types.js';

/** Methods that the runtime calls by name. */
const ENTRY_METHODS = new Set([
  'main',
  'premain',
  'agentmain',
  'readObject',
  'writeObject',
  'readResolve',
  'writeReplace',
]);
const CONSTANT_OPERATIONS = new Set(['literal', 'concat', 'arithmetic', 'name', 'member', 'firstCertain']);

export interface Parameter {
  readonly node: SyntaxNode;
  readonly nameNode: SyntaxNode;
  /** For a variable-arity parameter, the array. */
  readonly type: Expr;
  /** Only for a variable-arity parameter. */
  readonly element: Expr | undefined;
}

export function declareMember(scope: Scope, options: Omit<DeclarationOptions, 'scope'>): DeclarationDraft {
  const { file, owner } = scope;
  return file.declare({
    ...options,
    scope: owner?.declaration.members ?? file.path,
    space: options.form === 'variable' ? Names.Field : Names.Method,
    tag: file.isPrelude ? (owner?.declaration.tag ?? '') : '',
  });
}

function parameterNodes(list: SyntaxNode | undefined): SyntaxNode[] {
  return list?.children.filter(({ type }) => type === 'formal_parameter' || type === 'spread_parameter') ?? [];
}

function typeNodeOf(parameter: SyntaxNode): SyntaxNode | undefined {
  return parameter.field('type') ?? parameter.children.find(({ type }) => type !== 'modifiers');
}

export function lowerParameters(list: SyntaxNode | undefined, scope: Scope): Parameter[] {
  return parameterNodes(list).map((node) => {
    const nameNode = (node.child('variable_declarator') ?? node).field('name') ?? node;
    const written = withDimensions(lowerType(typeNodeOf(node), scope), node.field('dimensions'), scope);
    const element = node.type === 'spread_parameter' ? written : undefined;
    return { node, nameNode, type: element ? scope.unit.arrayOf(element) : written, element };
  });
}

function overloadText(list: SyntaxNode | undefined): string {
  const types = parameterNodes(list).map((node) => {
    const suffix = node.type === 'spread_parameter' ? '...' : (node.field('dimensions')?.text ?? '');
    return erasedText(typeNodeOf(node)) + suffix;
  });
  return `(${types.join(',')})`;
}

/** A variable-arity method also takes an array in that place, and then competes as a method of fixed arity. */
export function declareFunction(
  scope: Scope,
  options: Omit<DeclarationOptions, 'scope' | 'form'>,
  parameters: readonly Parameter[],
  returns: Expr,
  typeParameters: readonly Expr[] = [],
): DeclarationDraft {
  const declare = (list: readonly Expr[]) =>
    declareMember(scope, { ...options, form: 'function', type: x.signature(list, returns, typeParameters) });
  const fixed = parameters.map(({ nameNode, type }) => x.parameter(nameNode.text, type));
  const declaration = declare(fixed);
  const last = parameters.at(-1);
  if (last?.element)
    declare([...fixed.slice(0, -1), x.parameter(last.nameNode.text, last.element, ParameterFlag.Rest)]);
  return declaration;
}

function isTest(name: string, overload: string, modifiers: Modifiers, { file, owner }: Scope): boolean {
  if (modifiers.annotationNames.some(isTestAnnotation)) return true;
  // JUnit 3 goes by name.
  const mayBeTestCase = file.isTest && (owner?.declaration.supertypes.length ?? 0) > 0;
  return mayBeTestCase && name.startsWith('test') && overload === '()' && modifiers.has('public');
}

export function lowerMethod(node: SyntaxNode, outer: Scope): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  const { file, owner } = outer;
  const name = nameNode.text;
  const body = node.field('body');
  const modifiers = new Modifiers(node);
  const isConstructor = node.type.endsWith('constructor_declaration');
  const isCompact = node.type === 'compact_constructor_declaration';
  const list = (isCompact ? node.closest('record_declaration') : node)?.field('parameters');
  const overload = overloadText(list);
  const isAbstract = !body && !modifiers.has('native', 'static', 'default');
  const symbol = file.symbol({
    name,
    kind: isConstructor ? 'constructor' : isTest(name, overload, modifiers, outer) ? 'test' : 'method',
    node,
    nameNode,
    signature: modifiers.signature(body?.start ?? node.end),
    overload,
    flags:
      modifiers.flags(outer) |
      (isAbstract ? SymbolFlag.Abstract : 0) |
      (ENTRY_METHODS.has(name) ? SymbolFlag.Entry : 0),
  });
  modifiers.lowerAnnotations(outer, symbol);

  const header = outer.child();
  const key = `${owner?.declaration.members}.${name}${overload}`;
  const typeParameters = lowerTypeParameters(node, header, `${owner?.declaration.tag}.${name}`, key);
  const returns = isConstructor
    ? x.nothing
    : withDimensions(lowerType(node.field('type'), header), node.field('dimensions'), header);
  const parameters = lowerParameters(list, header);
  const isShared =
    file.isPrelude || modifiers.has('public', 'protected') || (owner?.declaration.traits ?? 0) & Trait.Interface;
  const traits = modifiers.traits | (isAbstract ? Trait.Abstract : 0) | (isShared ? 0 : JvmTrait.PackagePrivate);
  const options = { name: isConstructor ? CONSTRUCTOR : name, traits, symbol };
  const declaration = declareFunction(header, options, parameters, returns, typeParameters);
  for (const thrown of node.child('throws')?.children ?? []) lowerType(thrown, header);

  const scope = header.child({ returns: { expected: returns, values: [] } });
  for (const [position, parameter] of parameters.entries()) {
    const { text } = parameter.nameNode;
    if (!isCompact && parameter.node.child('modifiers')) new Modifiers(parameter.node).lowerAnnotations(header);
    scope.locals.bind(text, x.argument(declaration, position, text, parameter.type));
  }
  if (body) lowerStatement(body, scope);
  lower(node.field('value'), scope);
}

export function lowerFields(node: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  const modifiers = new Modifiers(node);
  const written = lowerType(node.field('type'), scope);
  const isInInterface = node.type === 'constant_declaration';
  const isFinal = isInInterface || modifiers.has('final');
  const traits = modifiers.traits | (isInInterface ? Trait.Static : 0);
  const declarators = node.fields('declarator');
  const head = modifiers.signature(declarators[0]?.start ?? node.end);
  const symbols = declarators.flatMap((declarator, position) => {
    const nameNode = declarator.field('name');
    if (!nameNode) return [];
    const name = nameNode.text;
    const initializer = declarator.field('value');
    const shown = initializer && isFinal && initializer.end - initializer.start < 80 ? declarator.text : name;
    const symbol = file.symbol({
      name,
      kind: isFinal && traits & Trait.Static ? 'constant' : 'field',
      node: position === 0 ? node : declarator,
      nameNode,
      signature: head + shown,
      flags: modifiers.flags(scope) | (name === 'serialVersionUID' ? SymbolFlag.Entry : 0),
    });
    if (position < declarators.length - 1) symbol.end = declarator.end;
    let type = withDimensions(written, declarator.field('dimensions'), scope);
    const value = lower(initializer, scope.child(), type);
    if (isFinal && CONSTANT_OPERATIONS.has(value.op)) type = jvm.constant(type, value);
    const field = declareMember(scope, { name, form: 'variable', traits, type, symbol });
    if (type.op !== 'constant') file.holds(field, value);
    return [symbol];
  });
  modifiers.lowerAnnotations(scope, ...symbols);
}
