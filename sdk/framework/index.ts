/** `spangraph/framework`: for frameworks and link passes, which say what a library means. */

export type { Piece } from '../../core/extract/compiled.js';
export type { DeclarationDraft, Range, SymbolDraft, SymbolOptions } from '../../core/extract/drafts.js';
export type { FileBuilder } from '../../core/extract/file-builder.js';
export type { Snippet, TemplateOptions, TemplateScope } from '../../core/extract/template.js';
export { CALL, CONSTRUCTOR, type DeclarationForm, Trait } from '../../core/facts/declaration.js';
export { type Expr, ParameterFlag, SELF, Space, x } from '../../core/facts/expr.js';
export { FILE_SLOT, type Finding, NO_SLOT, type Reference, SymbolFlag } from '../../core/facts/facts.js';
export { type Argument, argumentsOf, type CallChoice, chooseFor } from '../../core/link/calls.js';
export type { PolicyExtension } from '../../core/link/extension.js';
export { inhabitant } from '../../core/link/generics.js';
export { declarationOf } from '../../core/link/link-file.js';
export type { Linker } from '../../core/link/linker.js';
export type { ImpliedLink, MemberQuery } from '../../core/link/policy.js';
export { pairArguments } from '../../core/link/signatures.js';
export {
  type Bindings,
  BUILTIN,
  type Callable,
  type External,
  type ExternalName,
  external,
  type FunctionValue,
  hasSymbol,
  type Instance,
  instanceOf,
  intersectionOf,
  isFound,
  isGuess,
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
export type {
  FindingOptions,
  LinkPass,
  PassBrokenSite,
  PassContext,
  PassEdge,
  PassEndpoint,
  PassNode,
  PassPossibleSite,
  PassResult,
  PassSymbol,
} from '../../core/plugin/derived.js';
export type { Framework, Prelude } from '../../core/plugin/language.js';
export type { SyntaxNode } from '../../core/syntax/tree.js';
export { ancestryOf, asPreludeType, eachKnown, isDeclared } from './ancestry.js';
export {
  fieldOf,
  inChain,
  isMethodName,
  itemsOf,
  mayBePath,
  methodIn,
  showsSlash,
  textOf,
  textsOf,
  VERBS,
} from './arguments.js';
export { type Channel, defineChannel, type Found, type Place } from './channel.js';
export { type ArgumentKey, Call, FrameworkFile, isInPackage, type Refiner } from './file.js';
export {
  type Action,
  clientsChannel,
  type Dialect,
  defineFramework,
  type FrameworkSpec,
  type GroupOptions,
  group,
  type HttpFinding,
  holds,
  type MountOptions,
  mount,
  prefix,
  type RecordedStatement,
  type RequestOptions,
  type RouteOptions,
  type RouterKind,
  request,
  requestsChannel,
  route,
  routesChannel,
  type SettingsOptions,
  type Statement,
  settings,
  sharedRouter,
  spansChannel,
  type Text,
  unnamedRouter,
} from './http.js';
export { camelCase, pascalCase, plural, singular, snakeCase } from './inflection.js';
export { type InlineHandler, inlineHandler, spelling } from './inline.js';
export {
  type Bus,
  defineKeys,
  type KeyFinding,
  type KeyOptions,
  type KeyStatement,
  type KeysSpec,
  keysChannel,
  type QueueOptions,
  queues,
  type ReceiveOptions,
  receives,
  sends,
  storeHandler,
} from './keys.js';
export { lazyFramework, lazyFrameworks } from './lazy.js';
export { type LentMember, lend, lentMember } from './lending.js';
export {
  endOfNext,
  type Islands,
  isElement,
  type MarkupAttribute,
  type MarkupElement,
  type MarkupNode,
  parseMarkup,
  partOf,
} from './markup.js';
export { type NamesOptions, names, namesPath } from './names.js';
export { nearestTo } from './nearest.js';
export { type PathReader, readPaths } from './paths.js';
export { columnOf, columnsOf, nearestDefinitions, TABLES } from './schema.js';
export {
  bindThis,
  declareBeside,
  importsAny,
  moduleAtPath,
  type Property,
  propertiesOf,
  propertyOf,
  SCRIPT_LANGUAGES,
  scriptPrelude,
} from './scripts.js';
export { BRACES, DOUBLE_BRACES, groupsOf, indexOutside, inside, splitOutside, trimmed, wholeOf } from './snippets.js';
export {
  argumentOf,
  type Choices,
  derive,
  End,
  HOLE,
  isCall,
  NO_CHOICES,
  OPEN,
  receiverOf,
  type Term,
  type Traced,
  writtenField,
  writtenItems,
} from './tracing/terms.js';
export { type OpenTracing, Tracer } from './tracing/tracer.js';
export {
  declareTemplate,
  RENDERS,
  type Rendering,
  renders,
  templateMember,
  templateVariable,
  viewPolicy,
} from './views.js';
export { type Entry, splitWord, type Word, Written, wordsMatching } from './written.js';
