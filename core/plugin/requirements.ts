/** Works out which services exist, and so which plugins and contributions must be left out. */
import { groupBy } from '../util/collections.js';
import type { LoadedPlugin } from './registry.js';
import type { Dependent } from './service.js';

/** A plugin or a contribution that was left out. */
export interface Dropped {
  readonly name: string;
  /** The service that it lacks. */
  readonly service: string;
}

export function missingService(dependent: Dependent, services: ReadonlySet<string>): string | undefined {
  return dependent.requires?.find(({ name }) => !services.has(name))?.name;
}

/** A provider counts once all that it and its plugin require is there, so a ring of requirements provides nothing. */
export function providedServices(plugins: readonly LoadedPlugin[]): Set<string> {
  const services = new Set<string>();
  for (let known = -1; known < services.size; ) {
    known = services.size;
    for (const { manifest, configured } of plugins) {
      for (const provider of [...(manifest.provides ?? []), ...(configured.provides ?? [])]) {
        if (!missingService(manifest, services) && !missingService(provider, services))
          services.add(provider.service.name);
      }
    }
  }
  return services;
}

/** One line for each missing service. */
export function droppedWarnings(dropped: readonly Dropped[]): string[] {
  return [...groupBy(dropped, ({ service }) => service)].map(
    ([service, group]) =>
      `no plugin provides the ${service} service, which turns off ${[...new Set(group.map(({ name }) => name))].join(', ')}`,
  );
}

export function lacksService(user: string, service: string): string {
  return `${user} needs the ${service} service, which no plugin provides; spangraph plugins lists those that are off`;
}
