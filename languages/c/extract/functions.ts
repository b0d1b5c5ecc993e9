/** Functions, methods, prototypes and the tests that macros define. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  Space,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { CallFlag, CONVERSION, CTrait, definitionsScope, specializationsName } from '../model.js';
import type { MacroHead } from '../preprocess/masking.js';
import { hasKeyword, headerFlags, type Qualifier, qualifierOf, type Template } from './declarations.js';
import { lower, recordCall } from './expressions.js';
import { lowerLocals } from './statements.js';
import {
  type Declarator,
  isConstant,
  lastName,
  lowerName,
  lowerType,
  type Parameter,
  readDeclarator,
  readParameters,
  signatureOf,
  spellingOf,
  spellParameters,
} from './types.js';
import { blockIn, type Scope } from './unit.js';

const TEST_MACRO = /(?:^|_)TEST(?:_|$)|^SCENARIO|^Test$/;
const FIXTURE_MACRO = /_[FP]$|TYPED_TEST|_METHOD$|_FIXTURE$/;
const TEST_FUNCTION = /^test(?:_|[A-Z])|_test$/;
/** Run by the runtime, or by syntax that spells no call. */
const ENTRY = /^(?:w?main|w?WinMain|DllMain|LLVMFuzzerTestOneInput)$|^~|^operator\b/;

interface DeclaredFunction {
  readonly declaration: DeclarationDraft;
  readonly parameters: readonly Parameter[];
  /** The scope that its parameters and body are read in. */
  readonly scope: Scope;
  readonly symbol: SymbolDraft | undefined;
}

function memberScope(scope: Scope, qualifier: Qualifier): Scope {
  const self = x.self(qualifier.expr);
  const around = qualifier.places.slice(1).reduceRight((places, place) => places.inside(place), scope.places);
  // The class may have been reached by `using namespace`, and its own namespace is then searched too.
  const places = around.inside(x.custom('namespaceOf', [qualifier.expr])).inside(x.custom('inside', [qualifier.expr]));
  return { ...scope, places, self, className: qualifier.name };
}

function traitsOf(node: SyntaxNode, declarator: SyntaxNode, scope: Scope): number {
  const isStatic = hasKeyword(node, 'static');
  let traits = 0;
  if (scope.kind === 'type') traits |= isStatic ? Trait.Static : 0;
  else if (isStatic || (scope.isHidden && !scope.self)) traits |= CTrait.Internal;
  if (!scope.unit.isCpp) return traits;
  if (isConstant(declarator)) traits |= CTrait.Const;
  if (node.child('virtual') ?? declarator.child('virtual_specifier')) traits |= CTrait.Virtual;
  if (node.child('explicit_function_specifier')) traits |= CTrait.Explicit;
  if (node.child('pure_virtual_clause') ?? node.field('default_value')) traits |= Trait.Abstract;
  return traits;
}

/** Declares a definition or a prototype. Only what has no definition elsewhere gets a symbol. */
export function declareFunction(
  node: SyntaxNode,
  declarator: Declarator,
  outer: Scope,
  template?: Template,
): DeclaredFunction | undefined {
  const { unit } = outer;
  const { name: fullName, function: head } = declarator;
  if (!fullName || !head) return undefined;
  const qualifier = qualifierOf(fullName, outer);
  const scope = qualifier ? memberScope(outer, qualifier) : outer;
  const nameNode = lastName(fullName);
  const spelled = spellingOf(nameNode);
  const isMember = outer.kind === 'type' || qualifier !== undefined;
  const isConstructor = isMember && spelled === scope.className;
  const parameters = readParameters(head, scope);
  const trailing = head.child('trailing_return_type')?.children[0];
  const returns = trailing ? lowerType(trailing, withParameters(scope, parameters)) : declarator.type;

  let traits = traitsOf(node, head, outer);
  const isDefined = node.type === 'function_definition' || traits & Trait.Abstract;
  if (!isDefined) traits |= CTrait.Prototype;
  // A macro that opens a default, such as `__weak`, is masked, so it shows only in the file's own text.
  if (isDefined && /\b_*weak\b/i.test(unit.file.text.slice(unit.startOf(node), nameNode.start)))
    traits |= CTrait.Secondary;
  const overload = unit.isCpp ? spellParameters(parameters) + (traits & CTrait.Const ? 'const' : '') : '';
  const isTest = unit.file.isTest && !isMember && parameters.length <= 1 && TEST_FUNCTION.test(spelled);

  let flags = outer.kind === 'type' || traits & CTrait.Internal ? headerFlags(outer) : SymbolFlag.Exported;
  if (ENTRY.test(spelled) || node.child('delete_method_clause') || node.child('default_method_clause'))
    flags |= SymbolFlag.Entry;
  if (traits & Trait.Abstract) flags |= SymbolFlag.Abstract;
  if (head.child('virtual_specifier')) flags |= SymbolFlag.Override;
  const symbol = isDefined
    ? unit.symbol({
        name: spelled,
        kind: isConstructor ? 'constructor' : isMember ? 'method' : isTest ? 'test' : 'function',
        node: template?.node ?? node,
        nameNode,
        body: node.child('field_initializer_list') ?? node.field('body'),
        owner: qualifier?.path,
        overload,
        flags,
      })
    : undefined;
  const isSpecialization = nameNode.parent?.type === 'template_function';
  const isConversion = nameNode.type === 'operator_cast';
  const declaration = unit.declare(
    {
      scope: qualifier ? definitionsScope(qualifier.name) : outer.kind === 'block' ? outer.namespace : outer.key,
      // Overloading chooses among primary templates only.
      name: isConstructor
        ? CONSTRUCTOR
        : isConversion
          ? CONVERSION
          : isSpecialization
            ? specializationsName(spelled)
            : spelled,
      form: 'function',
      traits,
      type: signatureOf(parameters, returns, template?.parameters),
      supertypes: qualifier ? [qualifier.expr] : [],
      tag: isConversion ? spelled + overload : overload,
      symbol,
    },
    node.start,
  );
  return { declaration, parameters, scope, symbol };
}

/** A scope for a body, with `declaration` as the owner of its parameters if it has one. */
export function withParameters(outer: Scope, parameters: readonly Parameter[], declaration?: DeclarationDraft): Scope {
  const scope = blockIn(outer);
  parameters.forEach(({ name, type, isConst }, position) => {
    if (name)
      scope.locals.bind(name, { value: declaration ? x.argument(declaration, position, name, type) : type, isConst });
  });
  return scope;
}

export function defineFunction(node: SyntaxNode, outer: Scope, template?: Template): void {
  const head = outer.unit.source.heads.get(node.start);
  if (head) {
    defineByMacro(node, head, outer);
    return;
  }
  const typeNode = node.field('type');
  const declarator = readDeclarator(node.field('declarator'), lowerType(typeNode, outer), outer);
  // What looks like a function inside a body is a macro that heads a block.
  const isBlock = outer.kind === 'block' && !typeNode;
  const declared = isBlock ? undefined : declareFunction(node, declarator, outer, template);
  const body = node.field('body') ?? node.child('try_statement');
  if (!declared) {
    if (body) lower(body, blockIn(outer));
    return;
  }
  const { declaration, parameters } = declared;
  const infersResult = typeNode?.type === 'placeholder_type_specifier' && declaration.type.args[0] === x.unknown;
  const returns: Expr[] | undefined = infersResult ? [] : undefined;
  const isConstMethod = (declaration.traits & CTrait.Const) !== 0;
  const scope = withParameters({ ...declared.scope, returns, isConstMethod }, parameters, declaration);
  for (const child of node.children) {
    if (child.type === 'declaration') lowerLocals(child, scope);
    else if (child.type === 'field_initializer_list') lowerMemberInitializers(child, scope);
  }
  if (body) lower(body, scope);
  if (returns?.[0]) declaration.type = signatureOf(parameters, x.inferred(returns[0]), template?.parameters);
}

/** Each names a base class, whose constructor it runs, or a field. */
export function lowerMemberInitializers(list: SyntaxNode, scope: Scope): void {
  for (const initializer of list.children) {
    const [name, args] = [initializer.children[0], initializer.children.at(-1)];
    if (!name || !args || name === args) continue;
    const target = lowerName(name, Space.Value | Space.Type, scope);
    scope.unit.file.reference('references', target, lastName(name));
    recordCall('construct', x.instance(target), args, lastName(name), scope, CallFlag.Implicit);
  }
}

/** `TEST(Suite, name) { ... }`, `TEST_CASE("title") { ... }`, or any other function that a macro heads. */
function defineByMacro(node: SyntaxNode, { macro, args }: MacroHead, outer: Scope): void {
  const { unit } = outer;
  const isTest = TEST_MACRO.test(macro.text);
  const title = args.find((tokens) => tokens[0]?.kind === 'string')?.[0];
  const words = args.flatMap((tokens) => (tokens.length === 1 && tokens[0]?.kind === 'word' ? tokens : []));
  const isBoost = macro.text.startsWith('BOOST_');
  const named = words.slice(0, isTest && !isBoost ? 2 : 1);
  const name = isTest && title ? title.text.slice(1, -1) : (named.at(-1) ?? macro).text;
  const owner = !title && named.length > 1 ? named[0]?.text : undefined;
  const body = node.field('body');
  const kind = isTest ? 'test' : 'function';
  unit.symbol({ name, kind, node, nameNode: macro, body, owner, flags: SymbolFlag.Entry });
  unit.file.reference(
    'references',
    x.custom('tentative', [unit.name(macro.text, Space.Value, outer, macro.start)]),
    macro,
  );

  let scope = blockIn(outer);
  const hasFixture = isTest && (isBoost ? macro.text.includes('FIXTURE') : FIXTURE_MACRO.test(macro.text));
  const fixture = hasFixture ? words[isBoost ? 1 : 0] : undefined;
  if (fixture && unit.isCpp) {
    const type = unit.name(fixture.text, Space.Type, outer, fixture.start);
    unit.file.reference('references', type, fixture);
    const self = x.self(type);
    scope = { ...scope, self, places: scope.places.inside(self) };
  }
  // The other words may be the names of parameters, which hide global names.
  if (!isTest) for (const word of words.slice(1)) scope.locals.bind(word.text, { value: x.unknown });
  if (body) lower(body, scope);
}
