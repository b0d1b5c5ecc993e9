/** All about one item: its source, its members, and what it is joined to. */
import { type Atlas, at, BadQuestion, CO_CHANGES } from './atlas.js';
import { holderOf, type Item, itemAt, membersOf, type Place, placeOf, Tally, trailTo } from './items.js';
import { Filter, readQuery } from './query.js';
import type { Heading, Reader } from './reader.js';

const MAX_LISTED = 12;
const MAX_SOURCE_LINES = 300;
const MAX_LINE_LENGTH = 400;
/** Where a marked line lies far down, the source starts this many lines above it. */
const LEAD_IN = 40;

/** What `full` calls the source. It calls a list by its title. */
export const SOURCE = 'source';
export const USERS = 'Used by';

export interface ItemList {
  readonly title: string;
  readonly total: number;
  readonly items: readonly Item[];
}

export interface NodeText extends Heading {
  /** From `firstLine` on, as far as there is room. */
  readonly source: readonly string[];
  readonly firstLine: number;
  /** The lines at which it uses what `via` names. */
  readonly marked: readonly number[];
  /** False in an export that was made without source. */
  readonly hasSource: boolean;
}

export interface Details {
  readonly item: Item;
  readonly trail: readonly Item[];
  readonly lists: readonly ItemList[];
  readonly text: NodeText | undefined;
}

function allIn(atlas: Atlas, place: Place): number[] {
  return place.level === 'symbol' ? atlas.withMembers(place.index) : membersOf(atlas, place);
}

function listsOf(atlas: Atlas, filter: Filter, place: Place, full: readonly string[]): ItemList[] {
  const { level, index } = place;
  const inside = new Set(allIn(atlas, place));
  const members = [...inside].filter((node) => (level !== 'community' && node === index) || filter.hasNode(node));
  const [users, used, companions] = [new Tally(), new Tally(), new Tally()];
  for (const member of members) {
    atlas.around(member, (other, edge, isOutgoing) => {
      if (inside.has(other) || !filter.hasEdge(edge) || !filter.hasNode(other)) return;
      const isHistory = atlas.relationOf(edge) === CO_CHANGES;
      if (isHistory && level !== 'file') return;
      // Tests come last, whatever their weight.
      const weight = at(atlas.edges.weights, edge) * (atlas.nodes.isTest[other] ? 1e-6 : 1);
      (isHistory ? companions : isOutgoing ? used : users).add(holderOf(atlas, level, other), weight);
    });
  }
  const list = (title: string, indexes: readonly number[], itemLevel = level): ItemList => ({
    title,
    total: indexes.length,
    items: indexes
      .slice(0, full.includes(title) ? undefined : MAX_LISTED)
      .map((one) => itemAt(atlas, { level: itemLevel, index: one })),
  });
  const symbols = members.filter((node) => !atlas.isFile(node) && (level !== 'symbol' || node !== index));
  const files = new Tally();
  for (const member of level === 'community' ? members : []) files.add(holderOf(atlas, 'file', member), 1);
  return [
    list(
      level === 'symbol' ? 'Members' : 'Symbols',
      symbols.sort((a, b) => atlas.importanceOf(b) - atlas.importanceOf(a)),
      'symbol',
    ),
    list('Files', files.ranked(), 'file'),
    list(USERS, users.ranked()),
    list('Uses', used.ranked()),
    list('Changes with', companions.ranked()),
  ].filter(({ total }) => total > 0);
}

function linesUsing(atlas: Atlas, reader: Reader, place: Place, via: readonly string[]): number[] {
  const known = via.flatMap((id) => atlas.nodeOf(id) ?? []);
  const targets = new Set(known.flatMap((node) => atlas.withMembers(node)));
  const usesOne = (node: number) => atlas.outgoing.of(node).some((edge) => targets.has(at(atlas.edges.targets, edge)));
  const sites = allIn(atlas, place).filter(usesOne).flatMap(reader.sitesOf);
  return [...new Set(sites.filter(({ target }) => targets.has(target)).map(({ line }) => line))].sort((a, b) => a - b);
}

function textOf(reader: Reader, node: number, marked: readonly number[], isFull: boolean): NodeText | undefined {
  const heading = reader.headingOf(node);
  if (!heading) return undefined;
  const start = Math.max(1, heading.startLine);
  const [firstMark = start] = marked;
  const firstLine = isFull || firstMark < start + MAX_SOURCE_LINES - LEAD_IN ? start : firstMark - LEAD_IN;
  const lastLine = isFull ? heading.endLine : Math.min(heading.endLine, firstLine + MAX_SOURCE_LINES - 1);
  const lines = reader.linesOf(node);
  const source = (lines ?? [])
    .slice(firstLine - 1, lastLine)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line.trimEnd()));
  return { ...heading, source, firstLine, marked, hasSource: lines !== undefined };
}

export function detailsOf(atlas: Atlas, parameters: URLSearchParams, reader: Reader): Details {
  const id = parameters.get('id');
  if (!id) throw new BadQuestion('details needs id=ID');
  const place = placeOf(atlas, id);
  const full = parameters.getAll('full');
  const isCommunity = place.level === 'community';
  const query = { ...readQuery(parameters), tests: parameters.get('tests') !== '0' };
  const marked = isCommunity ? [] : linesUsing(atlas, reader, place, parameters.getAll('via'));
  return {
    item: itemAt(atlas, place),
    trail: trailTo(atlas, place).map((one) => itemAt(atlas, one)),
    lists: listsOf(atlas, Filter.about(atlas, query, place), place, full),
    text: isCommunity ? undefined : textOf(reader, place.index, marked, full.includes(SOURCE)),
  };
}
