/** A graph's nodes, grouped into named subsystems. */
import type { Graph } from '../../../core/graph/graph.js';
import { defineService } from '../../../core/plugin/service.js';
import type { Project } from '../../../core/project/project.js';

export interface Community {
  /** Its position in the list, which was by size at the last clustering. Many edits may change it. */
  readonly id: number;
  /** Stays the same across edits. */
  readonly identity: string;
  /** A small number that stays with the identity, as for a colour. */
  readonly seat?: number;
  /** Its saved label, or else `defaultName`. */
  readonly name: string;
  readonly defaultName: string;
  /** How many nodes of code and tests it has. */
  readonly size: number;
  /** How many more are attached to it: documents, data and generated code. */
  readonly attachedSize?: number;
  /** How many of its nodes are in tests that follow its code. */
  readonly testSize: number;
  /** How many are code outside test files. */
  readonly codeSize: number;
  readonly fileCount: number;
  /** Node keys, the most telling first. */
  readonly keyMembers: readonly number[];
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

/** By community id. An empty label brings back the default name. */
export type CommunityLabels = ReadonlyMap<number, string> | Readonly<Record<number | string, string>>;

/** Derivations use it, so its provider must do without `project`. */
export interface CommunityFinder {
  /** They may be some edits old on a server or in a large project, unless `isCurrent` is asked for. */
  find(options?: { isCurrent?: boolean }): Promise<Communities>;
  /** Saves all or nothing. */
  saveLabels(labels: CommunityLabels): Promise<void>;
}

export const communityService = defineService<CommunityFinder>('communities');

/** For callers to which communities are optional: there are none if no plugin provides the service. */
export async function communitiesOf(
  project: Project,
  graph: Graph,
  options?: { isCurrent?: boolean },
): Promise<Communities> {
  const finder = await project.services(graph).useIfPresent(communityService);
  return finder?.find(options) ?? { revision: graph.meta.revision, list: [], of: () => undefined, members: () => [] };
}
