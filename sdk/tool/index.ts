/** `spangraph/tool`: for tools, exporters and derivations, which read the graph and give answers. */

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
export { findSymbol, type Lookup, lookUpSymbol, matchSymbols, projectPath } from '../../core/answer/find-symbol.js';
export { gapsNote } from '../../core/answer/gaps.js';
export { estimateTokens } from '../../core/answer/tokens.js';
export { CALLABLE_KINDS } from '../../core/extract/outline.js';
export { FILE_SLOT, SymbolFlag } from '../../core/facts/facts.js';
export type { Graph, Located, PossibleSite } from '../../core/graph/graph.js';
export type { Signature, SymbolParameter } from '../../core/graph/signature.js';
export { type Confidence, type Edge, edgesOf, Site, sortSites } from '../../core/graph/site.js';
export { GraphSymbol, type IndexedFile } from '../../core/graph/symbol.js';
export type { Topology } from '../../core/graph/topology.js';
export type { SyncResult } from '../../core/index/indexer.js';
export type { BrokenReference, PackageUse } from '../../core/link/link-file.js';
export type { Annotation, Derivation, DerivationContext, SymbolAnnotations } from '../../core/plugin/derived.js';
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
export { STAGED, sparseAbsences } from '../../core/scan/git-tree.js';
export { headCommit } from '../../core/scan/head.js';
export { matcherOf } from '../../core/scan/ignore-rules.js';
export type { Sample } from '../../core/scan/sample.js';
export { withoutSecrets } from '../../core/scan/secrets.js';
export { NOT_CHECKED_OUT } from '../../core/scan/tree.js';
export { Field, kindCode, type Posting, Postings, termHash } from '../../core/search/postings.js';
export { termsIn, type Word, wordsOf } from '../../core/search/words.js';
export type { KeyValueStore, OwnedEntry } from '../../core/store/key-value.js';
export { nodeKey, ownerOfKey } from '../../core/store/node-rows.js';
export { positionOf } from '../../core/util/binary.js';
export { isInPackage } from '../framework/file.js';
export {
  type Account,
  accountFor,
  filesNaming,
  nearnessTo,
  type Texts,
  textsOf,
} from './accounting/account.js';
export { closingLine, excerpt, lineList, type Tally, tallyOf, unreadNote, writtenFields } from './accounting/fields.js';
export { isOpen, type LineClass, type NamedLine } from './accounting/file-lines.js';
export { writtenName } from './accounting/spellings.js';
export { graphAge, storedAge } from './age.js';
export { askInBatches, type BatchJob, batchesOf } from './batches.js';
export {
  communityJson,
  communityMembers,
  communitySize,
  isAttached,
  noSuchCommunity,
  symbolsOf,
} from './community-fields.js';
export { coverageOf, WEAK_COVERAGE } from './coverage.js';
export { type SharedFolder, writeFile, writeFolder } from './export/files.js';
export { type PossibleEdge, possibleEdges } from './export/possible.js';
export { type ExportContext, joined, type LinkRow, type NodeRow, nodeLinkText, Rows } from './export/rows.js';
export { exerciserFields, FIRST_TESTS, isInTests, reachedJson, reachedList, testLine } from './impact-fields.js';
export { currentIfQuick, lagNote } from './lag.js';
export {
  dispatchingSites,
  foreignSupertypes,
  isByShape,
  isThrough,
  overriddenMethods,
  ownerOf,
  relatives,
  withMembers,
} from './lineage.js';
export * as markdown from './markdown.js';
export { builtProject } from './notes/built-project.js';
export {
  contentOf,
  membersOf,
  type Note,
  NoteKind,
  ownLines,
  type PlacedNotes,
  type Subject,
  subjectOf,
} from './notes/content-notes.js';
export { isMedia, mediaIn, sizeOfMedia } from './notes/media.js';
export {
  findPath,
  type Hop,
  MAX_SEARCHED,
  type PathOptions,
  type PathSearch,
  type Surroundings,
  standsFor,
  surroundingsOf,
} from './paths.js';
export { quotesFor } from './quotes.js';
export { relationsNamed } from './relation-groups.js';
export { isObject, objectIn, oneLine } from './replies.js';
export * from './services/communities.js';
export * from './services/documents.js';
export { type ChartStep, type FlowChart, type FlowCharts, flowChartService } from './services/flow-charts.js';
export * from './services/flows.js';
export * from './services/history.js';
export * from './services/impact.js';
export * from './services/models.js';
export * from './services/report.js';
export * from './services/routes.js';
export * from './services/search.js';
export * from './services/server.js';
export * from './services/viewer.js';
export { callerJson, distinctSites, generatedNote, headline, passive, siteFields, siteList } from './site-lists.js';
export { SourceFile, shorten } from './source-file.js';
export { type Buckets, bucket, bucketsOf, canonicalOrder, isShapeEdge } from './topology.js';
export { linkedSites, NO_USES, type Uses, usesOf } from './uses.js';
