/** Creates a service for the one who asks for it. */
import type { Graph } from '../graph/graph.js';
import type { Registry } from '../plugin/registry.js';
import { lacksService } from '../plugin/requirements.js';
import type { Service, ServiceContext, ServiceProvider, ServiceUser } from '../plugin/service.js';
import type { Host } from '../plugin/tool.js';
import type { KeyValueStore } from '../store/key-value.js';
import { UserError } from '../util/errors.js';
import type { Project } from './project.js';

/** A derivation has no project, and a command or a link pass has only the registry. */
export interface Caller {
  readonly registry: Registry;
  readonly host?: Host;
  readonly project?: Project;
  readonly graph?: Graph | undefined;
  readonly derive?: ServiceContext['derive'] | undefined;
  notes?(plugin: string): KeyValueStore;
  cache?(plugin: string): KeyValueStore;
}

/** `waiting` holds the providers that are being created. They are skipped, so that none ends up using itself. */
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
  const plugin = caller.registry.ownerOf(provider);
  const given = <Part>(part: Part | undefined, what: string): Part => {
    if (part) return part;
    throw new UserError(
      `the ${provider.service.name} service of plugin ${plugin} needs ${what}, and its caller has none`,
    );
  };
  return {
    ...servicesFor(caller, [...waiting, provider]),
    host: caller.host ?? {},
    derive: (derivation, options) => given(caller.derive, 'a graph')(derivation, options),
    get graph() {
      return given(caller.graph, 'a graph');
    },
    get project() {
      return given(caller.project, 'an open project');
    },
    get notes() {
      return given(caller.notes, 'an open project')(plugin);
    },
    get cache() {
      return given(caller.cache, 'an open project')(plugin);
    },
  };
}
