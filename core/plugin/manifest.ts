import type { ZodType, z } from 'zod';
import type { SemanticBackend } from './backend.js';
import type { Command, IndexStep } from './command.js';
import type { Annotation, Derivation, Executor, LinkPass } from './derived.js';
import type { Framework, Language } from './language.js';
import type { Dependent, ServiceProvider } from './service.js';
import type { Setting } from './setting.js';
import type { Exporter, Prompt, Resource, Tool, ToolExtension } from './tool.js';
import type { Words } from './vocabulary.js';

export const API_VERSION = 1;

/** Each kind of contribution, by its key in a manifest. */
export interface ContributionKinds {
  languages: Language;
  readers: Language;
  frameworks: Framework;
  linkPasses: LinkPass;
  derivations: Derivation;
  annotations: Annotation;
  backends: SemanticBackend;
  tools: Tool;
  toolExtensions: ToolExtension;
  prompts: Prompt;
  resources: Resource;
  exporters: Exporter;
  commands: Command;
  indexSteps: IndexStep;
  executors: Executor;
  settings: Setting;
  provides: ServiceProvider;
}

export type Contributions = { readonly [Kind in keyof ContributionKinds]?: readonly ContributionKinds[Kind][] };

/** A plugin's default export. Keep it light: every start imports it, so load heavy code on first use. */
export interface Plugin extends Contributions, Words, Dependent {
  readonly name: string;
  readonly apiVersion: number;
  readonly description?: string;
  /** .gitignore-style patterns for what it writes into a project, which is left out of the index. */
  readonly excludes?: readonly string[];
  /**
   * The schemas of the notes that a team may share, by the start of their keys. `notes export` leaves out those that
   * start otherwise, and `notes import` checks each. Without this, all are shared and none is checked.
   */
  sharedNotes?(zod: typeof z): Readonly<Record<string, ZodType>>;
  /** The schema of its entry under `options` in the config. */
  options?(zod: typeof z): ZodType;
  /** Contributions that depend on those options. It is called only if the config has some. */
  configure?(options: unknown, context: { root: string }): Contributions;
}

export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
