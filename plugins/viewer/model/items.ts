/** An item is what one drawn node stands for: a community, a file or a symbol. */
import { type Atlas, at, BadQuestion, NONE, type Subsystem } from './atlas.js';

export type Level = 'community' | 'file' | 'symbol';

/** `index` is a community's number, or else a node of the atlas. */
export interface Place {
  readonly level: Level;
  readonly index: number;
}

export interface Item {
  readonly id: string;
  readonly label: string;
  readonly level: Level;
  readonly kind: string;
  readonly community: number;
  /** That of its community, which gives its colour. */
  readonly seat: number;
  readonly file: string;
  readonly line: number;
}

/** No path starts with a slash, so this is no other node's id. */
const COMMUNITY_PREFIX = '/community/';

export function seatOf(atlas: Atlas, community: number): number {
  return atlas.data.subsystems[community]?.seat ?? NONE;
}

export function placeOfNode(atlas: Atlas, node: number): Place {
  return { level: atlas.isFile(node) ? 'file' : 'symbol', index: node };
}

export function placeOf(atlas: Atlas, id: string): Place {
  if (!id.startsWith(COMMUNITY_PREFIX)) return placeOfNode(atlas, atlas.find(id));
  const { subsystems } = atlas.data;
  const name = id.slice(COMMUNITY_PREFIX.length);
  const byIdentity = subsystems.findIndex(({ identity }) => identity === name);
  const index = byIdentity >= 0 ? byIdentity : Number(name);
  if (!subsystems[index]) throw new BadQuestion('that community is not in the graph');
  return { level: 'community', index };
}

/** The index of the item that holds a node at some level, or `NONE`. */
export function holderOf(atlas: Atlas, level: Level, node: number): number {
  if (level === 'symbol') return node;
  return at(level === 'file' ? atlas.nodes.files : atlas.data.communities, node);
}

export function membersOf(atlas: Atlas, { level, index }: Place): number[] {
  if (level === 'symbol') return [index];
  return Array.from((level === 'file' ? atlas.inFile : atlas.inCommunity).of(index));
}

/** A file may be spread over several, and goes with the one that holds most of it. */
function communityOf(atlas: Atlas, node: number): number {
  const tally = new Tally();
  for (const member of atlas.isFile(node) ? atlas.inFile.of(node) : [node])
    tally.add(holderOf(atlas, 'community', member), 1);
  return tally.ranked()[0] ?? NONE;
}

export function itemAt(atlas: Atlas, { level, index }: Place): Item {
  if (level === 'community') {
    const { name: label, identity, seat } = atlas.data.subsystems[index] as Subsystem;
    return { id: COMMUNITY_PREFIX + identity, label, level, kind: level, community: index, seat, file: '', line: 0 };
  }
  const community = communityOf(atlas, index);
  return {
    id: atlas.nodes.ids[index] as string,
    label: atlas.nodes.labels[index] as string,
    level: atlas.isFile(index) ? 'file' : 'symbol',
    kind: atlas.kindOf(index),
    community,
    seat: seatOf(atlas, community),
    file: atlas.pathOf(index),
    line: at(atlas.nodes.lines, index),
  };
}

/** What to call a node's kind. A route of the front end has the method `PAGE`. */
export function nounOf({ kind, label }: Pick<Item, 'kind' | 'label'>): string {
  return label.startsWith('PAGE ') ? 'page' : kind;
}

/** The places from the outermost down to this one. */
export function trailTo(atlas: Atlas, place: Place): Place[] {
  if (place.level === 'community') return [place];
  const above: Place[] = [{ level: 'community', index: communityOf(atlas, place.index) }];
  if (place.level === 'symbol') above.push({ level: 'file', index: holderOf(atlas, 'file', place.index) });
  return [...above.filter(({ index }) => index !== NONE), place];
}

/** Sums amounts by number, and gives the numbers with the largest sums first. */
export class Tally {
  private readonly sums = new Map<number, number>();

  add(key: number, amount: number): void {
    if (key !== NONE) this.sums.set(key, (this.sums.get(key) ?? 0) + amount);
  }

  ranked(): number[] {
    return [...this.sums].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([key]) => key);
  }
}

/** The best few of many numbers, without sorting them all. Of equals, the earlier wins. */
export function best(numbers: readonly number[], count: number, scoreOf: (number: number) => number): number[] {
  let kept: number[] = [];
  let threshold = Number.NEGATIVE_INFINITY;
  const cut = () => kept.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, count);
  for (const number of numbers) {
    if (scoreOf(number) <= threshold || kept.push(number) <= count * 2) continue;
    kept = cut();
    threshold = scoreOf(kept.at(-1) ?? number);
  }
  return cut();
}
