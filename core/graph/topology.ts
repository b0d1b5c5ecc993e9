/** The whole graph on typed arrays, for algorithms. Nodes are numbered by position in `keys`. */
import type { Vocabulary } from '../plugin/vocabulary.js';
import type { IndexReader } from '../store/index-reader.js';
import { SiteCell } from '../store/link-rows.js';
import { nodeKey, OutlineCell, ownerOfKey } from '../store/node-rows.js';
import { positionOf } from '../util/binary.js';
import { PairMap } from '../util/ints.js';

/**
 * Keys follow the order in which files were indexed, so an algorithm whose result depends on order, and should be the
 * same in every index, must order nodes by path and slot itself.
 */
export class Topology {
  /** Sorted. */
  readonly keys: Float64Array;
  /** The position of each node's parent, or -1. */
  readonly parents: Int32Array;
  readonly flags: Int32Array;
  /** One entry for each site, without `contains`. An end whose node is missing is -1. */
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  /** Positions in `relationNames`. */
  readonly relations: Uint8Array;
  readonly isInferred: Uint8Array;
  readonly relationNames: readonly string[];

  constructor(
    store: IndexReader,
    namesByCode: ReadonlyMap<number, string>,
    readonly vocabulary: Vocabulary,
  ) {
    const outlines = store.nodeOutlines();
    const size = outlines.length / OutlineCell.Width;
    const cell = (node: number, column: number) => outlines[node * OutlineCell.Width + column] as number;
    const places = new PairMap(size);
    this.keys = new Float64Array(size);
    this.flags = new Int32Array(size);
    for (let node = 0; node < size; node++) {
      this.keys[node] = nodeKey(cell(node, OutlineCell.Owner), cell(node, OutlineCell.Slot));
      this.flags[node] = cell(node, OutlineCell.Flags);
      places.add(cell(node, OutlineCell.Owner), cell(node, OutlineCell.Slot), node + 1);
    }
    const find = (owner: number, slot: number) => places.get(owner, slot) - 1;
    this.parents = this.flags.map((_, node) => find(cell(node, OutlineCell.Owner), cell(node, OutlineCell.Parent)));
    this.relationNames = [...namesByCode.values()];

    const positions = new Map([...namesByCode.keys()].map((code, position) => [code, position]));
    const cells = store.allSites();
    const count = cells.length / SiteCell.Width;
    this.sources = new Int32Array(count);
    this.targets = new Int32Array(count);
    this.relations = new Uint8Array(count);
    this.isInferred = new Uint8Array(count);
    for (let site = 0, at = 0; site < count; site++, at += SiteCell.Width) {
      const relation = cells[at + SiteCell.Relation] as number;
      this.sources[site] = find(cells[at + SiteCell.SourceOwner] as number, cells[at + SiteCell.SourceSlot] as number);
      this.targets[site] = find(cells[at + SiteCell.TargetOwner] as number, cells[at + SiteCell.TargetSlot] as number);
      this.relations[site] = positions.get(relation & ~1) ?? 255;
      this.isInferred[site] = relation & 1;
    }
  }

  get size(): number {
    return this.keys.length;
  }

  positionOf(key: number): number {
    return positionOf(this.keys, key);
  }

  /** The id of the file, or link pass, that owns a node. */
  ownerOf(position: number): number {
    return ownerOfKey(this.keys[position] as number);
  }
}
