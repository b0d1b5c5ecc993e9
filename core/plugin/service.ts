/** Services are how one plugin uses another: through a public token, whose provider anyone can replace. */
import type { Graph } from '../graph/graph.js';
import type { Project } from '../project/project.js';
import type { KeyValueStore } from '../store/key-value.js';
import type { Derivation } from './derived.js';
import type { Host } from './tool.js';

/** Names a service and gives it a type. Two tokens with the same name are the same service. */
export interface Service<Api = unknown> {
  readonly name: string;
  /** Never set: it only carries the type. */
  readonly api?: Api;
}

export function defineService<Api>(name: string): Service<Api> {
  return { name };
}

/** A plugin, or one of its contributions. */
export interface Dependent {
  /** If no plugin provides one of these, it is left out at load, with a warning. */
  readonly requires?: readonly Service[];
}

export interface ServiceUser {
  /** The service, working on the caller's snapshot. Do not keep it past the call. */
  use<Api>(service: Service<Api>): Promise<Api>;
  /** Undefined if no plugin provides it. */
  useIfPresent<Api>(service: Service<Api>): Promise<Api | undefined>;
}

/**
 * What the caller has. A derivation has no `project`, and a command or a link pass has no graph or stores either:
 * reading one of them then throws. A provider that uses its own service gets the one that it replaced, to wrap it.
 */
export interface ServiceContext extends ServiceUser {
  /** The caller's snapshot. */
  readonly graph: Graph;
  readonly project: Project;
  readonly host: Host;
  /** The two stores of the providing plugin. */
  readonly notes: KeyValueStore;
  readonly cache: KeyValueStore;
  /** As `Project.derive`. It is always current if the caller is a derivation. */
  derive<Value>(derivation: Derivation<Value>, options?: { isCurrent?: boolean }): Promise<Value>;
}

export interface ServiceProvider<Api = unknown> extends Dependent {
  readonly service: Service<Api>;
  /** Called for each use, so keep what is costly in a derivation or the cache. Of several providers the last wins. */
  create(context: ServiceContext): Api | Promise<Api>;
}

export function provide<Api>(
  service: Service<Api>,
  create: ServiceProvider<NoInfer<Api>>['create'],
  { requires }: Dependent = {},
): ServiceProvider<Api> {
  return { service, create, requires };
}
