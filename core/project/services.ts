/** Creates a service for the one who asks for it. */
import type { Graph } from '../graph/graph.js';
import type { Registry } from '../plugin/registry.js';
import { lacksService } from '../plugin/requirements.js';
import type { Service, ServiceContext, ServiceProvider, ServiceUser } from '../plugin/service.js';
import type { Host } from '../plugin/tool.js';
import type { KeyValueStore } from '../store/key-value.js';
import { UserError } from '../util/errors.js';
import type { Project } from './project.js';

export interface Caller {
  readonly registry: Registry;
  readonly project: Project | undefined;
  readonly graph: Graph | undefined;
  readonly host: Host;
  notes(plugin: string): KeyValueStore;
  cache(plugin: string): KeyValueStore;
  readonly derive: ServiceContext['derive'];
}

/** `waiting` holds the providers that this use is for. They are passed over, so that none waits for itself. */
export function servicesFor(caller: Caller, waiting: readonly ServiceProvider[] = []): ServiceUser {
  const providerOf = ({ name }: Service): ServiceProvider | undefined =>
    caller.registry.all('provides').findLast((one) => one.service.name === name && !waiting.includes(one));
  const use = async <Api>(service: Service<Api>): Promise<Api> => {
    const provider = providerOf(service);
    if (!provider) throw new UserError(lacksService('this', service.name));
    return (await provider.create(contextOf(provider, caller, waiting))) as Api;
  };
  return { use, useIfPresent: async (service) => providerOf(service) && use(service) };
}

function contextOf(provider: ServiceProvider, caller: Caller, waiting: readonly ServiceProvider[]): ServiceContext {
  const { name } = provider.service;
  const plugin = caller.registry.ownerOf(provider);
  return {
    ...servicesFor(caller, [...waiting, provider]),
    host: caller.host,
    notes: caller.notes(plugin),
    cache: caller.cache(plugin),
    derive: caller.derive,
    get graph(): Graph {
      if (!caller.graph) throw new UserError(`the ${name} service of plugin ${plugin} needs a graph, and got none`);
      return caller.graph;
    },
    get project(): Project {
      if (!caller.project) throw new UserError(`a derivation cannot use the ${name} service of plugin ${plugin}`);
      return caller.project;
    },
  };
}
