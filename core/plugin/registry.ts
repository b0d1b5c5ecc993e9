/** The loaded plugins and what they contribute. Where two give the same name, the later one wins. */
import { messageOf, UserError } from '../util/errors.js';
import type { Framework } from './language.js';
import { API_VERSION, type ContributionKinds, type Contributions, type Plugin } from './manifest.js';
import { type Dropped, lacksService, missingService, providedServices } from './requirements.js';
import type { Dependent } from './service.js';
import { problemWithWords, Vocabulary } from './vocabulary.js';

/** The function that each kind of contribution must have. */
const REQUIRED_HOOK: Record<keyof ContributionKinds, string> = {
  languages: 'load',
  readers: 'load',
  frameworks: 'extract',
  linkPasses: 'run',
  derivations: 'compute',
  annotations: 'load',
  backends: 'start',
  tools: 'run',
  toolExtensions: 'extend',
  prompts: 'render',
  resources: 'read',
  exporters: 'export',
  commands: 'run',
  indexSteps: 'run',
  executors: 'start',
  settings: '',
  provides: 'create',
};
export const CONTRIBUTION_KINDS = Object.keys(REQUIRED_HOOK) as (keyof ContributionKinds)[];
const INDEXING_KINDS = [
  'languages',
  'readers',
  'frameworks',
  'linkPasses',
  'derivations',
  'executors',
  'provides',
] as const;

export interface PluginSpec {
  readonly url: string;
  readonly options?: unknown;
  /** A hash of its code. Built-ins have none, as the build's covers them. */
  readonly version?: string;
}

/** Enough to load the same plugins in a worker. */
export interface RegistrySpec {
  readonly root: string;
  readonly plugins: readonly PluginSpec[];
  /** The frameworks that are switched off. */
  readonly disabled?: readonly string[];
}

export interface LoadedPlugin {
  readonly spec: PluginSpec;
  readonly manifest: Plugin;
  readonly configured: Contributions;
}

function checkRequires(name: string, { requires = [] }: Dependent): void {
  if (!Array.isArray(requires) || requires.some((service) => typeof service?.name !== 'string'))
    throw new UserError(`plugin ${name}: requires must be an array of service tokens`);
}

function checkContributions(name: string, contributions: Contributions & Dependent): void {
  checkRequires(name, contributions);
  for (const kind of CONTRIBUTION_KINDS) {
    const items: unknown = contributions[kind] ?? [];
    if (!Array.isArray(items)) throw new UserError(`plugin ${name}: ${kind} must be an array`);
    const hook = REQUIRED_HOOK[kind];
    const isDeclarative = (item: Framework | undefined) =>
      kind === 'frameworks' && (item?.preludes || item?.policy || item?.wrappers);
    if (hook && items.some((item) => typeof item?.[hook] !== 'function' && !isDeclarative(item))) {
      throw new UserError(`plugin ${name}: each of its ${kind} needs a ${hook} function`);
    }
    for (const item of items) checkRequires(name, item);
  }
  if (contributions.provides?.some(({ service }) => typeof service?.name !== 'string'))
    throw new UserError(`plugin ${name}: each of its provides needs a service token`);
}

/** Imports a plugin and checks its shape. `label` names it in errors. */
export async function importPlugin(url: string, label = url): Promise<Plugin> {
  const module = await import(url).catch((error: unknown) => {
    throw new UserError(`plugin ${label} failed to load: ${messageOf(error).split('\n')[0]}`);
  });
  const manifest: Partial<Plugin> | undefined = module.default;
  if (typeof manifest?.name !== 'string') {
    throw new UserError(`plugin ${label} must default-export definePlugin({ name, apiVersion, ... })`);
  }
  if (manifest.apiVersion !== API_VERSION) {
    throw new UserError(
      `plugin ${manifest.name} is written for API version ${manifest.apiVersion}, but this is version ${API_VERSION}; install a matching release`,
    );
  }
  checkContributions(manifest.name, manifest);
  const problem = problemWithWords(manifest);
  if (problem) throw new UserError(`plugin ${manifest.name}: ${problem}`);
  return manifest as Plugin;
}

export function configurePlugin(manifest: Plugin, spec: PluginSpec, root: string): LoadedPlugin {
  const configured = (spec.options !== undefined && manifest.configure?.(spec.options, { root })) || {};
  checkContributions(manifest.name, configured);
  return { spec, manifest, configured };
}

function nameOf(item: object): string | undefined {
  const { name, format, flag } = item as Record<string, string | undefined>;
  return name ?? format ?? flag;
}

export class Registry {
  /** Those whose requirements are met. */
  readonly plugins: readonly LoadedPlugin[];
  private readonly services: ReadonlySet<string>;
  readonly vocabulary: Vocabulary;
  private readonly owners = new Map<object, string>();
  private readonly byKind = new Map<string, readonly object[]>();

  constructor(
    readonly root: string,
    private readonly candidates: readonly LoadedPlugin[],
    /** The names of the frameworks, or bundles of them, that are switched off. */
    private readonly disabled: readonly string[] = [],
  ) {
    this.services = providedServices(candidates);
    this.plugins = candidates.filter(({ manifest }) => !missingService(manifest, this.services));
    this.vocabulary = new Vocabulary(this.plugins.map(({ manifest }) => manifest));
  }

  static async load({ root, plugins, disabled }: RegistrySpec): Promise<Registry> {
    const load = async (spec: PluginSpec) => configurePlugin(await importPlugin(spec.url), spec, root);
    return new Registry(root, await Promise.all(plugins.map(load)), disabled);
  }

  all<Kind extends keyof ContributionKinds>(kind: Kind): readonly ContributionKinds[Kind][] {
    if (!this.byKind.has(kind)) {
      const named = new Map<unknown, object>();
      for (const { manifest, configured } of this.plugins) {
        for (const item of [...(manifest[kind] ?? []), ...(configured[kind] ?? [])]) {
          if (missingService(item as Dependent, this.services)) continue;
          named.set(nameOf(item) ?? item, item);
          this.owners.set(item, manifest.name);
        }
      }
      const isOff = ({ name, bundle }: Framework) =>
        this.disabled.includes(name) || (bundle && (named.has(bundle) || this.disabled.includes(bundle)));
      const items = [...named.values()];
      this.byKind.set(kind, kind === 'frameworks' ? items.filter((item) => !isOff(item as Framework)) : items);
    }
    return this.byKind.get(kind) as readonly ContributionKinds[Kind][];
  }

  /** What is left out because a service is missing. A contribution without a name is listed under its plugin's. */
  get dropped(): Dropped[] {
    return this.candidates.flatMap(({ manifest, configured }) => {
      const items = CONTRIBUTION_KINDS.flatMap((kind) => [...(manifest[kind] ?? []), ...(configured[kind] ?? [])]);
      const ofPlugin = missingService(manifest, this.services);
      if (ofPlugin) {
        const entries = [...(manifest.tools ?? []), ...(manifest.commands ?? [])];
        return [`plugin ${manifest.name}`, ...entries.map(({ name }) => name)].map((name) => ({
          name,
          service: ofPlugin,
        }));
      }
      return items.flatMap((item) => {
        const service = missingService(item as Dependent, this.services);
        return service ? { name: nameOf(item) ?? `a part of plugin ${manifest.name}`, service } : [];
      });
    });
  }

  /** Throws if a tool, command or format of this name was left out for want of a service. */
  refuseDropped(name: string): void {
    const dropped = this.dropped.find((one) => one.name === name);
    if (dropped) throw new UserError(lacksService(name, dropped.service));
  }

  /** The name of the plugin behind a contribution that `all` gave. */
  ownerOf(contribution: object): string {
    return this.owners.get(contribution) ?? 'core';
  }

  /** Every relation, with its meaning. */
  get relations(): Record<string, string> {
    return Object.fromEntries([...this.vocabulary.relations].map(([name, { meaning }]) => [name, meaning]));
  }

  /** The plugins that workers need, so that they start without importing the rest. */
  get spec(): RegistrySpec {
    const isNeeded = ({ manifest, configured }: LoadedPlugin) =>
      manifest.relations ||
      manifest.kinds ||
      manifest.excludes ||
      INDEXING_KINDS.some((kind) => manifest[kind] ?? configured[kind]);
    return { root: this.root, plugins: this.plugins.filter(isNeeded).map(({ spec }) => spec), disabled: this.disabled };
  }
}
