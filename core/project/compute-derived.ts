/** Computes a derivation on a snapshot, unless the cache has it for that revision. */
import type { Graph } from '../graph/graph.js';
import { rankDerivation } from '../graph/page-rank.js';
import type { Derivation } from '../plugin/derived.js';
import type { Registry } from '../plugin/registry.js';
import type { KeyValueFile } from '../store/key-value.js';
import { servicesFor } from './services.js';

export interface Derived<Value = unknown> {
  readonly indexId: string;
  readonly revision: number;
  readonly value: Value;
}

export const DERIVED_OWNER = 'core:derived';

export function derivationsOf(registry: Registry): Derivation[] {
  return [rankDerivation, ...registry.all('derivations')];
}

export async function computeDerived(
  name: string,
  graph: Graph,
  sources: { readonly registry: Registry; readonly notes: KeyValueFile; readonly cache: KeyValueFile },
): Promise<Derived> {
  const { registry } = sources;
  const derivation = derivationsOf(registry).find((one) => one.name === name);
  if (!derivation) throw new Error(`no plugin contributes the derivation ${name}`);
  const { id: indexId, revision } = graph.meta;
  const notes = (plugin: string) => sources.notes.of(plugin);
  const cache = (plugin: string) => sources.cache.of(plugin);
  const store = cache(DERIVED_OWNER);
  const last = store.get<Derived>(name);
  if (last?.indexId === indexId && last.revision === revision) return last;
  const owner = registry.ownerOf(derivation);
  const derive = async <Other>(other: Derivation<Other>) =>
    (await computeDerived(other.name, graph, sources)).value as Other;
  const value = await derivation.compute({
    graph,
    root: registry.root,
    previous: last?.indexId === indexId ? last.value : undefined,
    cache: cache(owner),
    notes: notes(owner),
    derive,
    ...servicesFor({ registry, graph, notes, cache, derive }),
  });
  const derived = { indexId, revision, value };
  store.set(name, derived);
  return derived;
}
