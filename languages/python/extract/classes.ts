/** Class definitions. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  ParameterFlag,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { isSpecialName } from '../standard-names.js';
import { PythonTrait, Scopes } from '../vocabulary.js';
import { Annotations } from './annotations.js';
import { placeOf, readDecorators, recordDecorators } from './decorators.js';
import { visibilityOf } from './exports.js';
import { lower } from './expressions.js';
import { preludeType, Scope } from './scope.js';
import { walk } from './statements.js';
import { definitionSymbol } from './symbols.js';
import { lastName, subscriptsOf } from './syntax.js';
import { isTestClass } from './tests.js';

/** Bases that are no classes at run time, or bring no members. */
const MARKERS = new Set(['object', 'Generic', 'Protocol', 'ABC', 'TypedDict']);
const RECORD_DECORATORS = new Set(['dataclass', 'define', 'frozen', 'attrs', 's']);
const ENUM_BASE = /(Enum|^(Int)?Flag|Choices)$/;

function definesInitializer(body: SyntaxNode | undefined): boolean {
  return (body?.children ?? []).some(
    (child) => (child.field('definition') ?? child).field('name')?.text === '__init__',
  );
}

function readBases(scope: Scope, bases: readonly SyntaxNode[], annotations: Annotations): Expr[] {
  const isMarker = (base: SyntaxNode) => MARKERS.has(lastName(base)) && !scope.top.declared.get(lastName(base));
  // `Generic[...]` fixes the order of the type parameters, wherever it stands.
  for (const marker of bases.filter((base) => base.type === 'subscript' && isMarker(base))) {
    for (const item of subscriptsOf(marker)) annotations.noteParameter(lastName(item), annotations.read(item));
  }
  return bases.flatMap((base) => {
    if (isMarker(base)) return lastName(base) === 'TypedDict' ? [preludeType('dict')] : [];
    if (base.type !== 'subscript') return [x.instance(annotations.path(base, 'inherits'))];
    const args = subscriptsOf(base).map((item) => annotations.read(item));
    return [x.instance(x.apply(annotations.path(base.children[0], 'inherits'), args))];
  });
}

/** The constructor that a data class is given. Inherited fields come first in it, so its arity is not checked. */
function declareGeneratedConstructor({ file, key, annotations }: Scope): void {
  const parameters = [...annotations].map(([name, type]) => x.parameter(name, type, ParameterFlag.Optional));
  const type = x.signature(parameters, x.nothing);
  file.declare({ scope: key, name: CONSTRUCTOR, form: 'function', traits: PythonTrait.Wrapped, type });
}

/** Lets classes find a protocol by one of its methods. One with only special methods would fit too many. */
function publishProtocol(body: Scope, protocol: DeclarationDraft): void {
  const name = [...body.functions.keys()].find((method) => !isSpecialName(method));
  if (name) body.file.declare({ scope: Scopes.Protocols, name, form: 'alias', type: x.declared(protocol) });
}

/** In `class ListView(ListView)` the base is the import, which the class then replaces. */
function releaseImport({ file, key, declared, flow }: Scope, name: string): void {
  const index = file.declarations.findLastIndex(
    (one) => one.form === 'alias' && one.scope === key && one.name === name,
  );
  const [imported] = index < 0 ? [] : file.declarations.splice(index, 1);
  if (!imported) return;
  declared.delete(name);
  flow.assign(name, imported.type);
}

export function walkClass(scope: Scope, node: SyntaxNode, outer: SyntaxNode): void {
  const name = node.field('name')?.text;
  if (!name) return;
  const decorators = readDecorators(scope, outer);
  const list = node.field('superclasses')?.children ?? [];
  const bases = list.filter(({ type }) => type !== 'keyword_argument');
  const keywords = list.filter(({ type }) => type === 'keyword_argument');
  const baseNames = bases.map(lastName);
  const metaclass = lastName(keywords.find((keyword) => lastName(keyword.children[0]) === 'metaclass')?.field('value'));
  const isProtocol = baseNames.includes('Protocol') && !scope.top.declared.get('Protocol');
  const isEnum = baseNames.some((base) => ENUM_BASE.test(base));
  const holdsTests = isTestClass(scope, name, baseNames);

  if (baseNames.includes(name)) releaseImport(scope, name);
  const flags = visibilityOf(scope, name) | (holdsTests ? SymbolFlag.Test | SymbolFlag.Entry : 0);
  const symbol = definitionSymbol(scope, node, outer, isProtocol ? 'interface' : isEnum ? 'enum' : 'class', flags);
  const traits = (isProtocol ? Trait.Interface : 0) | (metaclass && metaclass !== 'ABCMeta' ? Trait.Open : 0);
  const declaration = scope.file.declare({ ...placeOf(scope, name, decorators), name, form: 'type', traits, symbol });
  const type = x.declared(declaration);
  recordDecorators(scope, decorators, symbol, type);

  const body = new Scope(scope.module, 'class', declaration.members, scope);
  const annotations = new Annotations(scope, body);
  annotations.declareParameters(node.field('type_parameters'), name);
  declaration.supertypes = readBases(scope, bases, annotations);
  declaration.typeParameters = [...annotations.typeParameters.values()];
  for (const keyword of keywords) lower(scope, keyword);

  const hasInitializer = definesInitializer(node.field('body'));
  body.owner = { declaration, self: x.self(type), isEnum, holdsTests, hasInitializer };
  // Bound early, for the annotations in its body that name it.
  scope.define(name, type, symbol);
  walk(body, node.field('body'));
  for (const broken of node.childrenOfType('ERROR')) walk(body, broken);
  for (const method of [...body.initializers, ...body.deferred]) scope.deferred.push(method);

  if (body.declared.has('__getattr__') || body.declared.has('__getattribute__')) declaration.traits |= Trait.Open;
  if ([...body.declared.values()].some((member) => member && member.flags & SymbolFlag.Abstract)) {
    symbol.flags |= SymbolFlag.Abstract;
  }
  if (isProtocol && !scope.file.isPrelude) publishProtocol(body, declaration);
  const isRecord = decorators.some((one) => RECORD_DECORATORS.has(one.name)) || baseNames.includes('NamedTuple');
  if (isRecord && !hasInitializer) declareGeneratedConstructor(body);
}
