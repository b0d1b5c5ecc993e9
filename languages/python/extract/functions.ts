/** Function definitions: their symbols, their signatures and their bodies. */
import {
  anyOf,
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  ParameterFlag,
  passedTo,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { companion, PythonTrait } from '../vocabulary.js';
import { Annotations } from './annotations.js';
import {
  type Decorator,
  isAccessor,
  isWrapper,
  makesProperty,
  placeOf,
  readDecorators,
  recordDecorators,
} from './decorators.js';
import { visibilityOf } from './exports.js';
import { type Parameter, readParameters } from './parameters.js';
import { preludeType, Scope } from './scope.js';
import { walkBody } from './statements.js';
import { definitionSymbol } from './symbols.js';
import { lastName, subscriptsOf } from './syntax.js';
import { fixtureName, isTestFunction, requestFixtures } from './tests.js';

const IMPLICIT_CLASS_METHODS = new Set(['__init_subclass__', '__class_getitem__']);
/** Code tests for the odd platform first, unless the test reads like one of these. */
const USUALLY_TRUE = /version_info\s*>|TYPE_CHECKING|PY3|posix|linux|!=|^not |^_*(HAS|HAVE|has|have)_/;

/** What the head of a `def` says. */
interface Head {
  readonly name: string;
  readonly node: SyntaxNode;
  /** The definition with its decorators. */
  readonly outer: SyntaxNode;
  readonly decorators: readonly Decorator[];
  readonly parameters: readonly Parameter[];
  /** What its first parameter is given. */
  readonly receives: 'instance' | 'class' | undefined;
  readonly isProperty: boolean;
  has(decorator: string): boolean;
}

function readHead(scope: Scope, node: SyntaxNode, outer: SyntaxNode, name: string): Head {
  const decorators = readDecorators(scope, outer);
  const has = (wanted: string) => decorators.some((decorator) => decorator.name === wanted);
  const parameters = readParameters(scope, node.field('parameters'));
  const first = parameters[0];
  const isBound = scope.owner && first && first.flags <= ParameterFlag.Optional && !has('staticmethod');
  const isOfClass =
    has('classmethod') || has('classproperty') || IMPLICIT_CLASS_METHODS.has(name) || name === '__new__';
  const receives = isBound ? (isOfClass ? 'class' : 'instance') : undefined;
  const isProperty = scope.kind === 'class' && decorators.some((one) => makesProperty(one) || isAccessor(one));
  return { name, node, outer, decorators, parameters, receives, isProperty, has };
}

function kindOf(scope: Scope, { name, isProperty, decorators }: Head): string {
  if (isProperty) return 'property';
  if (isTestFunction(scope, name, decorators)) return 'test';
  if (scope.kind !== 'class') return 'function';
  return name === '__init__' || name === '__new__' ? 'constructor' : 'method';
}

/** Overloads and their implementation are one symbol, which the last of them describes. */
function symbolOf(scope: Scope, head: Head): SymbolDraft {
  const { name, has } = head;
  const flags =
    visibilityOf(scope, name) |
    (has('abstractmethod') || (scope.owner?.declaration.traits ?? 0) & Trait.Interface ? SymbolFlag.Abstract : 0) |
    (has('override') ? SymbolFlag.Override : 0) |
    (fixtureName(name, head.decorators) ? SymbolFlag.Entry | SymbolFlag.Test : 0);
  const symbol = definitionSymbol(scope, head.node, head.outer, kindOf(scope, head), flags);
  const accessor = head.decorators.find(isAccessor);
  if (accessor) symbol.overload = `(${accessor.name})`;
  const previous = scope.functions.get(name);
  if (!previous?.isOverload || !follows(head.outer, previous.node)) return symbol;
  scope.file.symbols.pop();
  return Object.assign(previous.symbol, symbol, {
    start: previous.symbol.start,
    doc: symbol.doc || previous.symbol.doc,
  });
}

function follows(node: SyntaxNode, earlier: SyntaxNode): boolean {
  let before = node.previous;
  while (before?.isComment) before = before.previous;
  return before === earlier;
}

/** The types of the parameters, as the body sees the first and as callers see the others. */
function readTypes(scope: Scope, head: Head, annotations: Annotations): Expr[] {
  const self = scope.owner?.self;
  return head.parameters.map(({ annotation }, position) => {
    if (position > 0 || !head.receives || !self) return annotations.read(annotation);
    const written = annotation?.children[0];
    const isWrapped = head.receives === 'class' && written && /^type$/i.test(lastName(written));
    const name = (isWrapped ? subscriptsOf(written)[0] : written)?.text.replace(/['"]/g, '');
    if (name && !scope.typeVariable(name) && name !== 'Self') return annotations.read(annotation);
    if (name) annotations.selfName = name;
    return head.receives === 'class' ? x.typeOf(self) : self;
  });
}

/** What a call gives, from what the body returns or yields. */
function resultOf(head: Head, returns: Expr, isGenerator: boolean): Expr {
  if (head.has('contextmanager')) return preludeType('ContextManager', x.element(returns));
  if (head.has('asynccontextmanager')) return preludeType('AsyncContextManager', x.element(returns));
  return head.node.child('async') && !isGenerator ? preludeType('Awaitable', returns) : returns;
}

function inferredReturn(head: Head, { yields, returns }: Scope): Expr {
  const generator = head.node.child('async') ? 'AsyncGenerator' : 'Generator';
  if (yields.length > 0) return x.inferred(preludeType(generator, anyOf(yields)));
  return x.inferred(anyOf(returns));
}

/** What an unannotated parameter holds: anything, of which its default is one example. */
function valueOfParameter({ flags, fallback, annotation }: Parameter, type: Expr): Expr {
  if (flags & ParameterFlag.Rest) return preludeType('tuple', type);
  if (flags & ParameterFlag.NamedRest) return preludeType('dict', preludeType('str'), type);
  const isTelling = !annotation && fallback && fallback !== x.nothing && fallback.op !== 'literal';
  return isTelling ? x.union([x.inferred(fallback), x.unknown]) : type;
}

/** Publishes the function under each name that reaches it. The first declaration is its own. */
function declareFunction(scope: Scope, head: Head, symbol: SymbolDraft): DeclarationDraft[] {
  const { name, decorators, has } = head;
  const { file } = scope;
  const previous = scope.functions.get(name);
  const place =
    previous?.isOverload && previous.declarations[0] ? previous.declarations[0] : placeOf(scope, name, decorators);
  const fixture = fixtureName(name, decorators);
  const traits =
    (head.receives === 'class' || has('staticmethod') ? Trait.Static : 0) |
    (symbol.flags & SymbolFlag.Abstract ? Trait.Abstract : 0) |
    (symbol.kind === 'constructor' ? Trait.Private : 0) |
    (decorators.some(isWrapper) ? PythonTrait.Wrapped : 0) |
    (fixture ? PythonTrait.Fixture : 0);
  const declare = (as: string, form: 'function' | 'variable' = 'function') =>
    file.declare({ scope: place.scope, tag: place.tag, name: as, form, traits, symbol });

  if (decorators.some(isAccessor)) return has('setter') ? [declare(companion.setter(name))] : [];
  if (head.isProperty) return [declare(name, 'variable')];
  // Callers see the overloads, and not the implementation behind them.
  if (previous?.symbol === symbol && !has('overload')) return [];
  const declarations = [declare(name)];
  if (fixture && fixture !== name) declarations.push(declare(fixture));
  if (symbol.kind === 'constructor' && (name === '__init__' || !scope.owner?.hasInitializer)) {
    declarations.push(declare(CONSTRUCTOR));
  }
  return declarations;
}

/** A second definition in a block replaces the first. Of those in two branches, the one for the usual case wins. */
function replaces(later: SyntaxNode, earlier: SyntaxNode): boolean {
  if (later.parent === earlier.parent) return true;
  const condition = earlier.parent?.parent?.field('condition');
  return condition !== undefined && !USUALLY_TRUE.test(condition.text);
}

function bindName(scope: Scope, head: Head, symbol: SymbolDraft, declarations: DeclarationDraft[]): void {
  const { name, outer, decorators } = head;
  const previous = scope.functions.get(name);
  const own = declarations[0];
  if (decorators.some(isAccessor)) return;
  if (previous && !previous.isOverload && scope.kind !== 'function' && replaces(outer, previous.node)) {
    for (const replaced of previous.declarations) replaced.space = 0;
  }
  scope.functions.set(name, { symbol, declarations, node: outer, isOverload: head.has('overload') });
  if (!own) return;
  scope.define(name, x.declared(own), symbol);
  if (head.isProperty || !decorators.some(isWrapper) || scope.file.isPrelude) return;
  const type = decorators.reduceRight((inner, { value }) => x.call(value, [inner]), x.declared(own));
  scope.file.declare({ scope: own.scope, name: companion.decorated(name), form: 'variable', type });
}

export function walkFunction(scope: Scope, node: SyntaxNode, outer: SyntaxNode): void {
  const name = node.field('name')?.text;
  if (!name) return;
  const head = readHead(scope, node, outer, name);
  const symbol = symbolOf(scope, head);
  const overload = scope.functions.get(name)?.declarations[0];
  const declarations = declareFunction(scope, head, symbol);
  const own = declarations[0] ?? overload;
  recordDecorators(scope, head.decorators, symbol, own ? x.declared(own) : x.unknown);

  const body = new Scope(scope.module, 'function', `${own?.scope ?? scope.key}.${name}()${symbol.overload}`, scope);
  // Annotations see the names of a class body, which the function's own scope does not.
  const annotations = new Annotations(scope, body);
  annotations.declareParameters(node.field('type_parameters'), name);
  const types = readTypes(scope, head, annotations);
  const annotation = node.field('return_type');
  const declared = annotations.read(annotation);
  bindName(scope, head, symbol, declarations);

  const queue = scope.kind === 'class' && name === '__init__' ? scope.initializers : scope.deferred;
  queue.push(() => {
    bindParameters(body, head, types, symbol, own);
    if (annotation) body.sent = x.parameterOf(x.member(declared, node.child('async') ? 'asend' : 'send'), 0);
    walkBody(body, node.field('body'));
    const isInferred = !annotation && symbol.kind !== 'constructor';
    const returns = resultOf(head, isInferred ? inferredReturn(head, body) : declared, isGenerator(head, body));
    if (own && annotation) for (const value of body.returns) scope.file.holds(own, value);
    const typeParameters = [...annotations.typeParameters.values()];
    for (const declaration of declarations) {
      const parameters = parameterList(head, types, declaration.name);
      declaration.type = declaration.form === 'variable' ? returns : x.signature(parameters, returns, typeParameters);
    }
  });
}

function isGenerator({ node }: Head, body: Scope): boolean {
  return body.yields.length > 0 || /^Async(Generator|Iterator)$/.test(lastName(node.field('return_type')));
}

/** A class method's `cls` is never passed, but for `__new__` called by that name. */
function parameterList(head: Head, types: readonly Expr[], declaredAs: string): Expr[] {
  const parameters = head.parameters.map(({ name, flags }, position) => {
    const isReceiver = position === 0 && head.receives === 'instance';
    return x.parameter(name, types[position], isReceiver ? ParameterFlag.Receiver : flags);
  });
  return head.receives === 'class' && declaredAs !== '__new__' ? parameters.slice(1) : parameters;
}

function bindParameters(body: Scope, head: Head, types: Expr[], symbol: SymbolDraft, own?: DeclarationDraft): void {
  const fixtures = own && requestFixtures(body, own, head.decorators, head.parameters.slice(head.receives ? 1 : 0));
  for (const [position, parameter] of head.parameters.entries()) {
    const { name, annotation, flags } = parameter;
    const type = types[position] ?? x.unknown;
    if (position === 0 && head.receives) {
      body.method = { symbol, receiver: type };
      body.flow.assign(name, type);
      continue;
    }
    const held = (type === x.unknown && fixtures?.get(name)) || valueOfParameter(parameter, type);
    const constructed = head.name === '__init__' && !annotation && body.parent?.owner?.declaration;
    const value = held === x.unknown && constructed ? passedTo(constructed, name) : held;
    const isMany = flags & (ParameterFlag.Rest | ParameterFlag.NamedRest);
    if (annotation && type !== x.unknown && !isMany) body.annotations.set(name, type);
    body.flow.assign(
      name,
      own ? x.argument(own, head.receives === 'class' ? position - 1 : position, name, value) : value,
    );
  }
}
