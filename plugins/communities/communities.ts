/** The communities of a project, and the labels that people and models gave them. */
import { cleanLabel, type ServiceContext } from 'spangraph/plugin';
import {
  type Communities,
  type CommunityFinder,
  type CommunityLabels,
  type Derivation,
  FILE_SLOT,
  type KeyValueStore,
  nodeKey,
  noSuchCommunity,
  ownerOfKey,
  positionOf,
} from 'spangraph/tool';
import type { Partition } from './partition.js';
import { matchSketches, type Sketch } from './sketch.js';

const LABEL_PREFIX = 'label:';

export const partitionDerivation: Derivation<Partition> = {
  name: 'communities',
  compute: async (context) => (await import('./partition.js')).computePartition(context),
};

interface SavedLabel {
  readonly label: string;
  readonly sketch: Sketch;
}

/** For each community, the note that holds its label: the one under its identity, or else one that resembles it. */
function labelNotes(notes: KeyValueStore, { list }: Partition): ([string, SavedLabel] | undefined)[] {
  const saved = new Map(notes.entries<SavedLabel>(LABEL_PREFIX));
  const keys = list.map(({ identity }) => LABEL_PREFIX + identity);
  const strays = [...saved].filter(([key]) => !keys.includes(key));
  const matches = matchSketches(
    list.map(({ sketch }, id) => (saved.has(keys[id] as string) ? [] : sketch)),
    strays.map(([, { sketch }]) => sketch),
  );
  return keys.map((key, id) => {
    const own = saved.get(key);
    return own ? [key, own] : strays[matches[id] as number];
  });
}

async function find({ graph, notes, derive }: ServiceContext, options?: { isCurrent?: boolean }): Promise<Communities> {
  const partition = await derive(partitionDerivation, options);
  const { keys, ids, revision } = partition;
  const labels = labelNotes(notes, partition);
  const idOf = (key: number): number | undefined => ids[positionOf(keys, key)];
  const exists = (key: number): boolean => revision === graph.meta.revision || graph.symbol(key) !== undefined;
  return {
    revision,
    list: partition.list.map(({ sketch: _, keyMembers, ...found }, id) => ({
      ...found,
      id,
      name: labels[id]?.[1].label ?? found.defaultName,
      get keyMembers() {
        return keyMembers.filter(exists);
      },
    })),
    of: (key) => idOf(key) ?? idOf(nodeKey(ownerOfKey(key), FILE_SLOT)),
    members(id) {
      const members: number[] = [];
      for (let at = ids.indexOf(id); at >= 0; at = ids.indexOf(id, at + 1)) members.push(keys[at] as number);
      return members;
    },
  };
}

async function saveLabels({ notes, derive }: ServiceContext, labelsById: CommunityLabels): Promise<void> {
  const partition = await derive(partitionDerivation);
  const saved = labelNotes(notes, partition);
  const given: [number | string, string][] = labelsById instanceof Map ? [...labelsById] : Object.entries(labelsById);
  const changes = new Map<string, SavedLabel | undefined>();
  for (const [id, text] of given) {
    const community = /^\d+$/.test(String(id)) ? partition.list[Number(id)] : undefined;
    if (!community) throw noSuchCommunity(id, partition.list.length);
    const label = cleanLabel(text).trim();
    const [oldKey] = saved[Number(id)] ?? [];
    if (oldKey) changes.set(oldKey, undefined);
    changes.set(LABEL_PREFIX + community.identity, label ? { label, sketch: community.sketch } : undefined);
  }
  notes.setMany(changes);
}

export function communityFinder(context: ServiceContext): CommunityFinder {
  return { find: (options) => find(context, options), saveLabels: (labels) => saveLabels(context, labels) };
}
