/** The communities of a project as other plugins see them, and the labels that people and models gave them. */
import { cleanLabel, UserError } from 'spangraph/plugin';
import { type Derivation, FILE_SLOT, type Graph, nodeKey, ownerOfKey, type Project, positionOf } from 'spangraph/tool';
import type { FoundCommunity, Partition } from './partition.js';
import { matchSketches, type Sketch } from './sketch.js';

export const PLUGIN_NAME = 'communities';
const LABEL_PREFIX = 'label:';

/** Up to this many files, whole-graph data takes too little time to be worth answering from an older copy. */
const QUICK_FILE_COUNT = 1000;

/** The options of `derive` for a tool that is about derived data, and so should wait for it where that is quick. */
export function currentIfQuick(graph: Graph): { isCurrent: boolean } {
  return { isCurrent: graph.files().length <= QUICK_FILE_COUNT };
}

/** A sentence for an answer that rests on data of an earlier revision; else ''. */
export function lagNote(graph: Graph, revision: number): string {
  return revision < graph.meta.revision ? 'computed before the latest edits; build with cluster_only recomputes' : '';
}

export const partitionDerivation: Derivation<Partition> = {
  name: 'communities',
  compute: async (context) => (await import('./partition.js')).computePartition(context),
};

export interface Community extends Omit<FoundCommunity, 'sketch'> {
  /** Its position by size: 0 is the largest. An edit may change it, but not `identity`. */
  readonly id: number;
  /** Its saved label, or else `defaultName`. */
  readonly name: string;
}

export interface Communities {
  /** That of the graph that they were computed from. */
  readonly revision: number;
  readonly list: readonly Community[];
  /** A node that is newer than the communities belongs to that of its file. */
  of(key: number): number | undefined;
  /** Node keys. After an edit some may be gone, until the communities are computed again. */
  members(id: number): number[];
}

interface SavedLabel {
  readonly label: string;
  readonly sketch: Sketch;
}

/** For each community, the note that holds its label: the one under its identity, or else one that resembles it. */
function labelNotes(project: Project, { list }: Partition): ([string, SavedLabel] | undefined)[] {
  const saved = new Map(project.notes(PLUGIN_NAME).entries<SavedLabel>(LABEL_PREFIX));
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

/** They may be some edits old on a server or in a large project, unless `isCurrent` is asked for. */
export async function communitiesOf(project: Project, graph: Graph, { isCurrent = false } = {}): Promise<Communities> {
  const partition = await project.derive(partitionDerivation, graph, { isCurrent });
  const { keys, ids, revision } = partition;
  const labels = labelNotes(project, partition);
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

export function noSuchCommunity(id: number | string, count: number): UserError {
  const known = count === 0 ? 'the graph is empty' : `the ids are 0 to ${count - 1}, and communities lists them`;
  return new UserError(`there is no community ${String(id).slice(0, 40)}; ${known}`);
}

/** Saves all or nothing. An empty label brings back the default name. */
export async function saveLabels(
  project: Project,
  graph: Graph,
  labelsById: ReadonlyMap<number, string> | Readonly<Record<number | string, string>>,
): Promise<void> {
  const partition = await project.derive(partitionDerivation, graph);
  const notes = labelNotes(project, partition);
  const given: [number | string, string][] = labelsById instanceof Map ? [...labelsById] : Object.entries(labelsById);
  const changes = new Map<string, SavedLabel | undefined>();
  for (const [id, text] of given) {
    const community = /^\d+$/.test(String(id)) ? partition.list[Number(id)] : undefined;
    if (!community) throw noSuchCommunity(id, partition.list.length);
    const label = cleanLabel(text).trim();
    const [oldKey] = notes[Number(id)] ?? [];
    if (oldKey) changes.set(oldKey, undefined);
    changes.set(LABEL_PREFIX + community.identity, label ? { label, sketch: community.sketch } : undefined);
  }
  project.notes(PLUGIN_NAME).setMany(changes);
}
