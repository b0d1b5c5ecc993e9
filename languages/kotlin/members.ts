/** Functions, constructors and properties, and the twins by which Java knows them. */
import {
  CONSTRUCTOR,
  capitalized,
  type DeclarationDraft,
  type DeclarationOptions,
  type Expr,
  isTestAnnotation,
  JvmTrait,
  jvm,
  Names,
  ParameterFlag,
  packageScope,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { lower } from './expressions.js';
import { lowerAnnotation, Modifiers } from './modifiers.js';
import { kotlin } from './names.js';
import type { Scope } from './scope.js';
import { lowerBlock, lowerStatement } from './statements.js';
import { after, isTypeNode, nameOf, symbolWithDoc, typesAround } from './syntax.js';
import { declaredType, erasedText, lowerType, lowerTypeParameters } from './types.js';

type Member = Omit<DeclarationOptions, 'scope'> & { readonly scope?: string | undefined };

interface Parameter {
  readonly node: SyntaxNode;
  readonly name: string;
  /** As the body sees it: an array, for a `vararg`. */
  readonly type: Expr;
  readonly expr: Expr;
  readonly fallback: SyntaxNode | undefined;
}

export function declareMember({ file, owner, unit }: Scope, member: Member): DeclarationDraft {
  return file.declare({
    space: member.form === 'variable' ? Names.Field : Names.Method,
    ...member,
    scope: member.scope ?? owner?.declaration.members ?? packageScope(unit.packageName),
    tag: file.isPrelude && unit.packageName !== 'kotlin' ? (owner?.declaration.tag ?? unit.packageName) : '',
  });
}

/** Declares what Java calls. The top level is in the file's class, and a companion's statics are in its owner too. */
function declareForJava(scope: Scope, member: Member, isStatic: boolean, isInPlace = false): void {
  const { owner, unit, file } = scope;
  if (file.isPrelude || (member.traits ?? 0) & (Trait.Private | JvmTrait.JavaOnly)) return;
  const traits = ((member.traits ?? 0) & ~JvmTrait.KotlinOnly) | JvmTrait.JavaOnly;
  if (owner && !isInPlace) declareMember(scope, { ...member, traits });
  const home = owner ? owner.isCompanion && isStatic && owner.declaration.scope : unit.facadeScope();
  if (home) declareMember(scope, { ...member, scope: home, traits: traits | Trait.Static });
}

export function lowerParameters(list: SyntaxNode | undefined, scope: Scope): Parameter[] {
  const nodes = list?.children.filter(({ type }) => type === 'parameter' || type === 'class_parameter') ?? [];
  return nodes.map((node) => {
    const isOwn = node.type === 'class_parameter';
    const modifiers = isOwn ? node.child('modifiers') : node.previous?.type === 'parameter_modifiers' && node.previous;
    const words = modifiers ? modifiers.children : [];
    if (!isOwn) for (const word of words) if (word.type === 'annotation') lowerAnnotation(word, scope);
    const isVararg = words.some(({ text }) => text === 'vararg');
    const fallback = isOwn ? after(node, '=') : node.next?.type === '=' ? node.next.next : undefined;
    const name = nameOf(node.child('simple_identifier'));
    const type = declaredType(node, scope) ?? x.unknown;
    const flags = (isVararg ? ParameterFlag.Rest : 0) | (fallback ? ParameterFlag.Optional : 0);
    return {
      node,
      name,
      type: isVararg ? scope.unit.arrayOf(type) : type,
      expr: x.parameter(name, type, flags),
      fallback,
    };
  });
}

function bindParameters(parameters: readonly Parameter[], declaration: DeclarationDraft, scope: Scope): void {
  for (const [position, { name, type, fallback }] of parameters.entries()) {
    lower(fallback, scope, type);
    scope.bind(name, x.argument(declaration, position, name, type));
  }
}

function overloadText(list: SyntaxNode | undefined, receiver?: SyntaxNode): string {
  const types = list?.childrenOfType('parameter').map((parameter) => parameter.children.find(isTypeNode)) ?? [];
  return `(${(receiver ? [receiver, ...types] : types).map(erasedText).join(',')})`;
}

/** Lowers a body, and gives what it returns if it is one expression. */
export function lowerBody(body: SyntaxNode | undefined, scope: Scope): Expr {
  const expression = after(body, '=');
  if (expression) return lower(expression, scope, scope.context.returns);
  lowerBlock(body, scope);
  return x.nothing;
}

export function lowerFunction(node: SyntaxNode, outer: Scope, isLocal: boolean): void {
  const { file, owner } = outer;
  const nameNode = node.child('simple_identifier');
  const list = node.child('function_value_parameters');
  if (!nameNode || !list) return;
  const name = nameOf(nameNode);
  const body = node.child('function_body');
  const modifiers = new Modifiers(node);
  const annotations = modifiers.annotationNames;
  const [receiverNode, resultNode] = typesAround(node, list);
  const isAbstract = owner !== undefined && !body && !modifiers.has('external');
  const overload = overloadText(list, receiverNode);
  const symbol = symbolWithDoc(file, node, {
    name,
    kind: annotations.some(isTestAnnotation) ? 'test' : owner && !isLocal ? 'method' : 'function',
    nameNode,
    signature: modifiers.signature(outer, body?.start),
    overload,
    flags:
      (isLocal ? 0 : modifiers.flags(outer)) |
      (isAbstract ? SymbolFlag.Abstract : 0) |
      (name === 'main' ? SymbolFlag.Entry : 0),
  });
  modifiers.lowerAnnotations(outer, symbol);

  const header = outer.child();
  const key = `${owner?.declaration.members ?? file.path}.${name}${overload}${node.child('type_parameters')?.text}`;
  const typeParameters = lowerTypeParameters(node, header, `${owner?.declaration.tag ?? ''}.${name}`, key);
  const receiver = receiverNode && lowerType(receiverNode, header);
  const parameters = lowerParameters(list, header);
  const written = resultNode && lowerType(resultNode, header);
  const isSuspending = modifiers.has('suspend') && !isLocal;
  const jvmName = modifiers.jvmName() ?? (isSuspending ? name : undefined);
  const traits =
    modifiers.traits |
    (isAbstract ? Trait.Abstract : 0) |
    (receiver ? JvmTrait.Extension : 0) |
    (annotations.includes('JvmStatic') ? Trait.Static : 0) |
    (jvmName ? JvmTrait.KotlinOnly : 0);
  // Local overloads share a scope, so that they compete.
  const twin = isLocal ? outer.locals.get(`${name}()`) : undefined;
  const home = isLocal ? (twin?.args[0]?.name ?? file.localScope()) : undefined;
  const declaration = declareMember(outer, { scope: home, name, form: 'function', traits, symbol });
  if (isLocal) outer.locals.bind(`${name}()`, x.declared(declaration));

  const scope = (receiver ? header.withReceiver(receiver, name) : header).child({ returns: written ?? x.unknown });
  bindParameters(parameters, declaration, scope);
  const value = lowerBody(body, scope);
  const all = parameters.map(({ expr }) => expr);
  if (receiver) all.unshift(x.parameter('this', receiver, ParameterFlag.Receiver));
  // Nothing uses what a test returns, and keeping its body out of the summary keeps edits local.
  const returns = written ?? (value === x.nothing || symbol.kind === 'test' ? x.nothing : x.inferred(value));
  declaration.type = x.signature(all, returns, typeParameters);
  const type = isSuspending ? x.signature([...all, x.parameter('continuation')], x.unknown) : declaration.type;
  const forJava = { name: jvmName ?? name, form: 'function', traits, type, symbol } as const;
  if (!isLocal) declareForJava(outer, forJava, annotations.includes('JvmStatic'), !jvmName);
}

export function lowerConstructor(node: SyntaxNode, outer: Scope): void {
  const { file, owner } = outer;
  const list = node.child('function_value_parameters');
  const modifiers = new Modifiers(node);
  const symbol = symbolWithDoc(file, node, {
    name: 'constructor',
    kind: 'constructor',
    nameNode: node.child('constructor'),
    signature: modifiers.signature(outer, list?.end),
    overload: overloadText(list),
    flags: modifiers.flags(outer),
  });
  modifiers.lowerAnnotations(outer, symbol);
  const scope = outer.child();
  const parameters = lowerParameters(list, scope);
  const type = x.signature(
    parameters.map(({ expr }) => expr),
    x.nothing,
  );
  const declaration = declareMember(outer, {
    name: CONSTRUCTOR,
    form: 'function',
    traits: modifiers.traits,
    type,
    symbol,
  });
  bindParameters(parameters, declaration, scope);
  const call = node.child('constructor_delegation_call');
  const made = call?.child('this') ? owner?.self : owner?.declaration.supertypes[0];
  if (call) lowerConstruction(made ?? x.unknown, call, call, scope);
  lowerBlock(node, scope);
}

/** Gives the scopes that see the parameters: that of initializers, and that of arguments to the superclass. */
export function lowerPrimaryConstructor(node: SyntaxNode, scope: Scope, isData: boolean) {
  const header = node.child('primary_constructor');
  const initializers = scope.child();
  const parameters = lowerParameters(header, scope);
  if (header) {
    const type = x.signature(
      parameters.map(({ expr }) => expr),
      x.nothing,
    );
    const { traits } = new Modifiers(header);
    bindParameters(
      parameters,
      declareMember(scope, { name: CONSTRUCTOR, form: 'function', traits, type }),
      initializers,
    );
  }
  for (const [position, { node: parameter, name, type }] of parameters.entries()) {
    if (!parameter.child('binding_pattern_kind')) continue;
    const modifiers = new Modifiers(parameter);
    const nameNode = parameter.child('simple_identifier');
    const signature = modifiers.signature(scope);
    const symbol = symbolWithDoc(scope.file, parameter, {
      name,
      kind: 'field',
      nameNode,
      signature,
      flags: modifiers.flags(scope),
    });
    declareProperty(parameter, symbol, type, scope);
    if (isData)
      declareMember(scope, { name: `component${position + 1}`, form: 'function', type: x.signature([], type), symbol });
  }
  if (isData) {
    const changes = parameters.map(({ name, type }) => x.parameter(name, type, ParameterFlag.Optional));
    declareMember(scope, {
      name: 'copy',
      form: 'function',
      type: x.signature(changes, scope.owner?.self ?? x.unknown),
    });
  }
  return {
    initializers,
    parameters: initializers.child({ receivers: kotlin.list(scope.context.receivers.args.slice(1)) }),
  };
}

function declareProperty(node: SyntaxNode, symbol: SymbolDraft, type: Expr, scope: Scope): void {
  const { name } = symbol;
  const modifiers = new Modifiers(node);
  const { traits, annotationNames } = modifiers;
  modifiers.lowerAnnotations(scope, symbol);
  const isField = modifiers.has('const', 'lateinit') || annotationNames.includes('JvmField');
  const field = { name, form: 'variable', traits: traits | (isField ? 0 : JvmTrait.KotlinOnly), type, symbol } as const;
  declareMember(scope, field);
  if (isField) declareForJava(scope, field, true, true);
  if (isField && !modifiers.has('lateinit')) return;
  const isStatic = annotationNames.includes('JvmStatic');
  const isFlag = /^is[A-Z]/.test(name);
  const getter = modifiers.jvmName('get:') ?? (isFlag ? name : `get${capitalized(name)}`);
  declareForJava(scope, { name: getter, form: 'function', traits, type: x.signature([], type), symbol }, isStatic);
  if (node.child('binding_pattern_kind')?.text !== 'var') return;
  const setter = modifiers.jvmName('set:') ?? `set${isFlag ? name.slice(2) : capitalized(name)}`;
  const signature = x.signature([x.parameter(name, type)], x.nothing);
  declareForJava(scope, { name: setter, form: 'function', traits, type: signature, symbol }, isStatic);
}

/** An accessor on its own line is the property's sibling in the tree. */
function accessorsOf(property: SyntaxNode): SyntaxNode[] {
  const isAccessor = ({ type }: SyntaxNode) => type === 'getter' || type === 'setter';
  const accessors = property.children.filter(isAccessor);
  for (let next = property.next; next && (next.isComment || isAccessor(next)); next = next.next) {
    if (!next.isComment) accessors.push(next);
  }
  return accessors;
}

/** The value of a property or a local variable, by its initializer or its delegate. */
export function lowerInitializer(node: SyntaxNode, scope: Scope, expected: Expr | undefined): Expr | undefined {
  const delegate = node.child('property_delegate');
  // `Lazy<T>` and its kin all have the value as their last type argument.
  if (delegate) return x.index(lower(delegate.children[0], scope));
  const initializer = after(node, '=');
  return initializer && lower(initializer, scope, expected);
}

export function lowerProperty(node: SyntaxNode, outer: Scope, initializers: Scope): void {
  const variable = node.child('variable_declaration');
  if (!variable) {
    lowerStatement(node, outer);
    return;
  }
  const nameNode = variable.child('simple_identifier');
  const name = nameOf(nameNode);
  const modifiers = new Modifiers(node);
  const accessors = accessorsOf(node);
  const isConstant = modifiers.has('const');
  const symbol = symbolWithDoc(outer.file, node, {
    name,
    kind: isConstant ? 'constant' : outer.owner ? 'field' : 'variable',
    nameNode,
    signature: modifiers.signature(outer, isConstant ? node.end : variable.end),
    flags: modifiers.flags(outer),
  });
  symbol.end = Math.max(symbol.end, accessors.at(-1)?.end ?? 0);

  const header = outer.child();
  const typeParameters = lowerTypeParameters(node, header, `.${name}`, `${outer.file.path}.${name}`);
  const [receiverNode] = typesAround(node, variable);
  const receiver = receiverNode && lowerType(receiverNode, header);
  const written = declaredType(variable, header);
  let value = lowerInitializer(node, initializers.child(), written);
  for (const accessor of accessors) {
    const scope = (receiver ? header.withReceiver(receiver, name) : header).child({ returns: written ?? x.unknown });
    for (const held of ['field', nameOf(accessor.child('parameter_with_optional_type')?.children[0])]) {
      scope.bind(held, written ?? value ?? x.unknown);
    }
    const result = lowerBody(accessor.child('function_body'), scope);
    if (accessor.type === 'getter') value ??= result;
  }
  const isFixed = node.child('binding_pattern_kind')?.text === 'val';
  let type = written ?? x.inferred(value ?? x.unknown);
  if (value && isFixed && (isConstant || value.op === 'literal')) type = written ? jvm.constant(written, value) : value;
  if (!receiver) {
    declareProperty(node, symbol, type, outer);
    return;
  }
  modifiers.lowerAnnotations(outer, symbol);
  const getter = x.signature([x.parameter('this', receiver, ParameterFlag.Receiver)], type, typeParameters);
  const member = { form: 'function', traits: modifiers.traits | JvmTrait.Extension, type: getter, symbol } as const;
  declareMember(outer, { ...member, name, space: Names.Field });
  declareForJava(outer, { ...member, name: `get${capitalized(name)}` }, false);
}
