/**
 * Names whose home is `spangraph/tool`, `/language`, `/framework` or `/backend`. Released plugins import them from
 * `spangraph/plugin`, so they stay here too. Add nothing to this list.
 */

export {
  type Answer,
  Image,
  type Labels,
  Line,
  line,
  OnlyIn,
  onlyJson,
  onlyText,
  Section,
  type SectionOptions,
  section,
} from '../../core/answer/answer.js';
export { findSymbol, matchSymbols, projectPath } from '../../core/answer/find-symbol.js';
export { gapsNote } from '../../core/answer/gaps.js';
export { estimateTokens } from '../../core/answer/tokens.js';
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
export { CALL, CONSTRUCTOR, type DeclarationForm, Trait } from '../../core/facts/declaration.js';
export { type Expr, ParameterFlag, SELF, Space, x } from '../../core/facts/expr.js';
export { FILE_SLOT, type Finding, NO_SLOT, type Reference, SymbolFlag } from '../../core/facts/facts.js';
export type { Graph, Located, PossibleSite } from '../../core/graph/graph.js';
export { type Confidence, type Edge, edgesOf, Site, sortSites } from '../../core/graph/site.js';
export { GraphSymbol, type IndexedFile } from '../../core/graph/symbol.js';
export type { Topology } from '../../core/graph/topology.js';
export type { SyncResult } from '../../core/index/indexer.js';
export { type Argument, argumentsOf, type CallChoice, chooseFor, resultOfChoice } from '../../core/link/calls.js';
export { applyArguments, bindingsOf, Inference, inhabitant } from '../../core/link/generics.js';
export { directSupertypes } from '../../core/link/lineage.js';
export { type BrokenReference, declarationOf, type PackageUse } from '../../core/link/link-file.js';
export type { Linker } from '../../core/link/linker.js';
export { chooseOverload, Fit } from '../../core/link/overloads.js';
export { overriddenBy } from '../../core/link/overrides.js';
export type { ImpliedLink, LinkPolicy, MemberQuery } from '../../core/link/policy.js';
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
export type { BackendContext, CodeSpan, RunningBackend, SemanticBackend } from '../../core/plugin/backend.js';
export type {
  Annotation,
  Derivation,
  DerivationContext,
  LinkPass,
  PassContext,
  PassEdge,
  PassEndpoint,
  PassNode,
  PassResult,
  SymbolAnnotations,
} from '../../core/plugin/derived.js';
export type { FileCategory, Framework, Language, LanguageImplementation } from '../../core/plugin/language.js';
export { symbolParameter } from '../../core/plugin/parameter.js';
export {
  DEFAULT_BUDGET,
  defineTool,
  type Exporter,
  type Host,
  type Prompt,
  parametersOfTool,
  type Resource,
  type Tool,
  type ToolContext,
  type ToolExtension,
} from '../../core/plugin/tool.js';
export type { Difference } from '../../core/project/engine.js';
export type { Project } from '../../core/project/project.js';
export type { Workspace } from '../../core/project/workspace.js';
export { git, gitBytes, resolveCommit, tryGit } from '../../core/scan/git.js';
export { STAGED } from '../../core/scan/git-tree.js';
export { headCommit } from '../../core/scan/head.js';
export { matcherOf } from '../../core/scan/ignore-rules.js';
export { Field, kindCode, type Posting, Postings, termHash } from '../../core/search/postings.js';
export { type Word, wordsOf } from '../../core/search/words.js';
export type { KeyValueStore } from '../../core/store/key-value.js';
export { nodeKey, ownerOfKey } from '../../core/store/node-rows.js';
export type { Grammar } from '../../core/syntax/grammar.js';
export type { LineIndex } from '../../core/syntax/lines.js';
export type { SyntaxNode } from '../../core/syntax/tree.js';
export { positionOf } from '../../core/util/binary.js';
export { type ArgumentKey, Call, FrameworkFile, isInPackage, type Refiner } from '../framework/file.js';
export {
  type Action,
  type Dialect,
  defineFramework,
  type FrameworkSpec,
  type GroupOptions,
  group,
  holds,
  type MountOptions,
  mount,
  prefix,
  type RequestOptions,
  type RouteOptions,
  type RouterKind,
  request,
  route,
  type Statement,
  sharedRouter,
  type Text,
  unnamedRouter,
} from '../framework/http.js';
export { HOLE } from '../framework/tracing/terms.js';
