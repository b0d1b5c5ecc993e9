/** `spangraph/plugin`: what every plugin needs. Manifests, settings, commands, executors, errors and small helpers. */

export { failureOf, type Reply, readArguments } from '../../core/answer/run-tool.js';
export type { Configuration, ConfigureOptions } from '../../core/config/configure.js';
export { coreSettings } from '../../core/config/core-settings.js';
export { findProject } from '../../core/config/find-project.js';
export type { ExtractedFile, SourceBytes } from '../../core/extract/extracted.js';
export { cleanLabel } from '../../core/extract/outline.js';
export { defaultWorkerCount } from '../../core/index/worker-count.js';
export { type Command, type CommandContext, defineCommand, type IndexStep } from '../../core/plugin/command.js';
export type { Executor, RunningExecutor } from '../../core/plugin/derived.js';
export { resolveModuleUrl } from '../../core/plugin/discovery.js';
export {
  API_VERSION,
  type ContributionKinds,
  type Contributions,
  definePlugin,
  type Plugin,
} from '../../core/plugin/manifest.js';
export {
  jsonSchemaOf,
  Parameter,
  type ParameterSpec,
  type Parameters,
  parameter,
  readParameter,
  type ValuesOf,
} from '../../core/plugin/parameter.js';
export { CONTRIBUTION_KINDS, type Registry, type RegistrySpec } from '../../core/plugin/registry.js';
export {
  type Dependent,
  defineService,
  provide,
  type Service,
  type ServiceContext,
  type ServiceProvider,
  type ServiceUser,
} from '../../core/plugin/service.js';
export { defineSetting, flagOf, type Setting, Settings, variableOf } from '../../core/plugin/setting.js';
export { isInTestSourceSet } from '../../core/plugin/tests.js';
export {
  type Kind,
  type KindTrait,
  type Relation,
  type RelationTrait,
  relationsWith,
  type Vocabulary,
} from '../../core/plugin/vocabulary.js';
export { startExtractor } from '../../core/plugin/worker-side.js';
export type { OpenOptions } from '../../core/project/project.js';
export { relativeInside, resolveInside } from '../../core/scan/boundary.js';
export { decodeText } from '../../core/scan/decode.js';
export { append, cached, chunks, compareText, groupBy, wordSet } from '../../core/util/collections.js';
export { counted } from '../../core/util/counted.js';
export { errorCode, Interruption, messageOf, UsageError, UserError } from '../../core/util/errors.js';
export { contentHash, digest, hashText } from '../../core/util/hash.js';
export { literally } from '../../core/util/literally.js';
export { nearWords, suggest } from '../../core/util/near.js';
export {
  extensionOf,
  fileNameOf,
  folderOf,
  foldersAbove,
  isInside,
  joinPath,
  sharedDepth,
} from '../../core/util/paths.js';
export { findProgram } from '../../core/util/programs.js';
export { VERSION } from '../../core/util/version.js';
export * from './deprecated.js';
export { bind } from './http/bind.js';
export { Guard } from './http/guard.js';
export { Refusal, sendJson } from './http/replies.js';
export { httpSettings, inheritedSetting } from './http/settings.js';
export * from './moved.js';
