/** `spangraph/language`: for languages and readers, which turn a file into facts and say how its names are linked. */

export { commentsAbove, commentText } from '../../core/extract/comments.js';
export type {
  DeclarationDraft,
  DeclarationOptions,
  Range,
  SymbolDraft,
  SymbolOptions,
} from '../../core/extract/drafts.js';
export { type FileBuilder, SkipFile } from '../../core/extract/file-builder.js';
export { Locals } from '../../core/extract/locals.js';
export { CALLABLE_KINDS } from '../../core/extract/outline.js';
export type { Snippet, TemplateOptions, TemplateScope } from '../../core/extract/template.js';
export { CALL, CONSTRUCTOR, type DeclarationForm, Trait } from '../../core/facts/declaration.js';
export { type Expr, ParameterFlag, SELF, Space, showsValue, x } from '../../core/facts/expr.js';
export { FILE_SLOT, type Finding, NO_SLOT, type Reference, SymbolFlag } from '../../core/facts/facts.js';
export { type Argument, argumentsOf, type CallChoice, chooseFor, resultOfChoice } from '../../core/link/calls.js';
export { applyArguments, bindingsOf, Inference, inhabitant } from '../../core/link/generics.js';
export { directSupertypes } from '../../core/link/lineage.js';
export { declarationOf } from '../../core/link/link-file.js';
export type { Linker } from '../../core/link/linker.js';
export { MANY_OVERLOADS } from '../../core/link/overload-index.js';
export { chooseOverload, Fit } from '../../core/link/overloads.js';
export { overriddenBy } from '../../core/link/overrides.js';
export type { ImpliedLink, LinkPolicy, ManifestSplitter, MemberQuery } from '../../core/link/policy.js';
export {
  type Pairing,
  pairArguments,
  parametersOf,
  receiverParameter,
  returnOf,
  takesArguments,
  typeOfParameter,
  typeParametersOf,
} from '../../core/link/signatures.js';
export type { Meaning, TextRule, Tracing } from '../../core/link/tracing.js';
export {
  type Bindings,
  BUILTIN,
  type Callable,
  type External,
  type ExternalName,
  external,
  type FunctionValue,
  type Instance,
  instanceOf,
  intersectionOf,
  isFound,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  MISSING,
  mapUnion,
  NO_BINDINGS,
  NOTHING,
  operand,
  optionsOf,
  type ScopeValue,
  sameType,
  sameValue,
  scopeOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from '../../core/link/values.js';
export type { FileCategory, Language, LanguageImplementation } from '../../core/plugin/language.js';
export type { TestFile, TestRunner, TestSurroundings } from '../../core/plugin/tests.js';
export type { Grammar } from '../../core/syntax/grammar.js';
export type { LineIndex } from '../../core/syntax/lines.js';
export type { SyntaxNode } from '../../core/syntax/tree.js';
export { evaluatePassed, PASSED, passedTo, publishConstruction } from './constructor-arguments.js';
export { argumentOf, boundExtensions, isApplicable, withLeadingNamesDropped } from './jvm/calls.js';
export { chooseAmong, firstCandidate, selectionOf } from './jvm/choice.js';
export {
  fit,
  fitLambda,
  fitSubtype,
  functionOf,
  isOurs,
  isType,
  isUntyped,
  primitiveOf,
  ROOT_COST,
  typeArgumentsClash,
  unboxed,
} from './jvm/fit.js';
export { externalIn, guessFromWildcards, isCertain, isOwnPackage, nearestTwin, standardType } from './jvm/lookup.js';
export {
  buildCall,
  capitalized,
  type Deferred,
  declareTypeParameters,
  isCapitalized,
  isRootPackage,
  isTestAnnotation,
  labelled,
  spellsQualifiedType,
  untypedParameters,
} from './jvm/lowering.js';
export {
  FUNCTION_MEMBER,
  functionOfAnyArity,
  JvmTrait,
  jvm,
  Names,
  PACKAGE_MARKER,
  packageScope,
} from './jvm/names.js';
export { commonOperations, impliedLinks, jvmPolicy, markOpaque, ownPackageOf } from './jvm/policy.js';
export { jvmTestRunner } from './jvm/tests.js';
export { jvmTracing } from './jvm/tracing.js';
export { type Enclosing, JvmUnit, type TypeBinding } from './jvm/unit.js';
export { firstValue } from './operands.js';
export { applyPatches, type Patch } from './patches.js';
export { pagesOfPdf } from './pdf.js';
export { blank, slugOf } from './prose.js';
export { THIS_MEMBER, topScopeOf } from './scripts.js';
export { pathFrom, testNamesIn } from './test-runners.js';
export { declareExtension, extensionMember } from './typed/extensions.js';
export { fitTyped, simpleNameOf } from './typed/fit.js';
export {
  callOfForeign,
  doubted,
  hidesMembers,
  isPreludeType,
  lookUp,
  narrowedTo,
  preludeOperation,
  preludeType,
  typedOperations,
  typedTracing,
  withOwnParameters,
} from './typed/lookup.js';
export { TypedTrait, typed } from './typed/names.js';
export { decideOverload, parameterTypes } from './typed/overloads.js';
export { haveSameParameters, overrideLinks } from './typed/overrides.js';
export { LexicalScope } from './typed/scope.js';
export { anyOf, type FlowKey, type Outcome, VariableFlow } from './variable-flow.js';
