/** Collects the items of one picture, and sums the edges between their members into its links. */
import { type Atlas, at, CO_CHANGES, CONFIDENCES, CONTAINS, NONE } from './atlas.js';
import { holderOf, type Item, itemAt, type Level, membersOf, type Place, seatOf, Tally } from './items.js';
import type { Filter } from './query.js';

export interface SceneNode extends Item {
  /** How many symbols it stands for. */
  readonly size: number;
  readonly rank: number;
  /** It lies beyond what the view looks at, and shows where edges lead. */
  readonly isOutside: boolean;
  /** How many of its members are highlighted. */
  readonly highlighted: number;
  /** In `neighbours`, `impact` and `path`: where it stands, from left to right. */
  readonly column: number | undefined;
}

export interface SceneEdge {
  readonly source: string;
  readonly target: string;
  /** That of the heaviest edge that it stands for. */
  relation: string;
  /** That of the most certain. */
  confidence: (typeof CONFIDENCES)[number];
  weight: number;
}

interface Options {
  readonly isOutside?: boolean;
  readonly column?: number;
  /** That of the members, where they are only part of a file. */
  readonly community?: number;
}

interface Group extends Options {
  readonly item: Item;
  readonly members: readonly number[];
}

export class SceneBuilder {
  private readonly groups: Group[] = [];
  private readonly groupOf: Int32Array;
  private readonly positions = new Map<string, number>();

  constructor(
    private readonly atlas: Atlas,
    private readonly filter: Filter,
  ) {
    this.groupOf = new Int32Array(atlas.size).fill(NONE);
  }

  get size(): number {
    return this.groups.length;
  }

  /** Undefined if the item is not drawn, or the picture has no columns. */
  columnOf(id: string): number | undefined {
    return this.groups[this.positions.get(id) ?? NONE]?.column;
  }

  /** The members of every item so far. */
  drawn(): number[] {
    return this.groups.flatMap(({ members }) => members);
  }

  /** The members of a place that pass the filter. */
  shownIn(place: Place): number[] {
    return membersOf(this.atlas, place).filter((node) => this.filter.hasNode(node));
  }

  /** A node belongs to the first item that claims it. */
  add(place: Place, members: readonly number[], options: Options = {}): void {
    const item = itemAt(this.atlas, place);
    const free = members.filter((node) => this.groupOf[node] === NONE);
    if (free.length === 0 || this.positions.has(item.id)) return;
    for (const node of free) this.groupOf[node] = this.groups.length;
    this.positions.set(item.id, this.groups.length);
    this.groups.push({ item, members: free, ...options });
  }

  /** The items at a level that are joined to these nodes and are not drawn yet, the most strongly joined first. */
  neighbours(nodes: Iterable<number>, level: Level, direction?: 'in' | 'out'): Place[] {
    const tally = new Tally();
    for (const node of nodes) {
      this.atlas.around(node, (other, edge, isOutgoing) => {
        if (direction === (isOutgoing ? 'in' : 'out') || this.groupOf[other] !== NONE) return;
        if (!this.filter.hasEdge(edge) || !this.filter.hasNode(other)) return;
        if (level === 'community' && this.atlas.relationOf(edge) === CO_CHANGES) return;
        tally.add(holderOf(this.atlas, level, other), at(this.atlas.edges.weights, edge));
      });
    }
    return tally.ranked().map((index) => ({ level, index }));
  }

  nodes(highlighted: ReadonlyMap<number, unknown> | undefined): SceneNode[] {
    return this.groups.map(({ item, members, isOutside = false, column, community }) => ({
      ...item,
      ...(community !== undefined && { community, seat: seatOf(this.atlas, community) }),
      size: members.filter((node) => !this.atlas.isFile(node)).length,
      rank: Math.round(members.reduce((sum, node) => sum + at(this.atlas.data.ranks, node), 0) * 100) / 100,
      isOutside,
      highlighted: highlighted ? members.filter((node) => highlighted.has(node)).length : 0,
      column,
    }));
  }

  /** An edge from each drawn symbol to the drawn symbols directly inside it. */
  nesting(): SceneEdge[] {
    return this.groups.flatMap(({ item, members: [node = NONE] }) => {
      const parent = this.groups[at(this.groupOf, at(this.atlas.nodes.parents, node))]?.item;
      if (item.level !== 'symbol' || parent?.level !== 'symbol') return [];
      return { source: parent.id, target: item.id, relation: CONTAINS, confidence: 'EXTRACTED', weight: 0 };
    });
  }

  /** Heaviest first. Those between two outside items are left out. */
  edges(): SceneEdge[] {
    const { atlas, groups, groupOf } = this;
    const links = new Map<number, { link: SceneEdge; heaviest: number; confidence: number }>();
    const count = (edge: number, from: number, to: number) => {
      const [source, target] = [(groups[from] as Group).item, (groups[to] as Group).item];
      const relation = atlas.relationOf(edge);
      const isHistory = relation === CO_CHANGES;
      if (isHistory && (source.level !== 'file' || target.level !== 'file')) return;
      const key = (from * groups.length + to) * 2 + Number(isHistory);
      const [weight, confidence] = [at(atlas.edges.weights, edge), at(atlas.edges.confidences, edge)];
      let sum = links.get(key);
      if (!sum) {
        const link: SceneEdge = { source: source.id, target: target.id, relation, confidence: 'AMBIGUOUS', weight: 0 };
        sum = { link, heaviest: 0, confidence };
        links.set(key, sum);
      }
      if (weight > sum.heaviest) [sum.heaviest, sum.link.relation] = [weight, relation];
      sum.confidence = Math.min(sum.confidence, confidence);
      sum.link.confidence = CONFIDENCES[sum.confidence] as SceneEdge['confidence'];
      sum.link.weight += weight;
    };
    for (const [here, { members, isOutside }] of groups.entries()) {
      for (const node of members) {
        for (const edge of atlas.outgoing.of(node)) {
          const there = at(groupOf, at(atlas.edges.targets, edge));
          if (there === NONE || there === here || (isOutside && groups[there]?.isOutside)) continue;
          if (this.filter.hasEdge(edge)) count(edge, here, there);
        }
      }
    }
    return Array.from(links.values(), ({ link }) => link).sort((a, b) => b.weight - a.weight);
  }
}
