/** How the outcome of linking is packed: fixed-width records, in one blob for each pair of files. */
import type { BrokenReference, FileLinks, LinkSite } from '../link/link-file.js';
import { bytesOf } from '../util/binary.js';
import { cached, groupBy } from '../util/collections.js';
import { hashText } from '../util/hash.js';

/** The columns of one site. `Relation` holds the relation's code, and 1 more if the site is inferred. */
export const SiteCell = {
  SourceOwner: 0,
  SourceSlot: 1,
  TargetOwner: 2,
  TargetSlot: 3,
  Relation: 4,
  Line: 5,
  Width: 6,
} as const;
/** The columns of one possible site. */
export const PossibleCell = { Name: 0, Owner: 1, Slot: 2, Line: 3, Width: 4 } as const;

const codes = new Map<string, number>();

export function relationCode(relation: string): number {
  return cached(codes, relation, () => hashText(relation) & ~1);
}

type Pair = [source: number, target: number, start: number, length: number];

export interface LinkFailure {
  readonly reason: string;
  /** If only some edges were left out, what they lead to: a node's key, or a name where there is no node. */
  readonly targets?: readonly (number | string)[] | undefined;
}

export interface PackedLinks {
  /** The file, or link pass, that made them. */
  readonly owner: number;
  /** For each pair of files, where its records stand in `sites`, in bytes. */
  readonly pairs: readonly Pair[];
  readonly sites: Uint8Array;
  readonly possible: Uint8Array;
  /** A name's hash and a line, alternating. */
  readonly noted: Uint8Array;
  /** JSON arrays, or null for none. */
  readonly broken: string | null;
  readonly packages: string | null;
  readonly asked: Uint8Array;
  readonly shared: readonly (readonly [label: string, keys: Uint8Array])[];
  /** A `LinkFailure` as JSON, or ''. */
  readonly failure: string;
}

export type BrokenRow = [
  name: string,
  from: number,
  line: number,
  relation: string,
  problem: string,
  file?: number,
  cause?: string,
];
export type PackageRow = [name: string, path: string, isStandard: number, relation: string, from: number, line: number];

function packSites(owner: number, sites: readonly LinkSite[]): Pick<PackedLinks, 'pairs' | 'sites'> {
  const cells = new Int32Array(sites.length * SiteCell.Width);
  const pairs: Pair[] = [];
  let at = 0;
  for (const [source, fromSource] of groupBy(sites, (site) => site.fromFile ?? owner)) {
    for (const [target, group] of groupBy(fromSource, (site) => site.targetFile)) {
      pairs.push([source, target, at * 4, group.length * SiteCell.Width * 4]);
      for (const site of group) {
        cells[at + SiteCell.SourceOwner] = source;
        cells[at + SiteCell.SourceSlot] = site.from;
        cells[at + SiteCell.TargetOwner] = target;
        cells[at + SiteCell.TargetSlot] = site.targetSlot;
        cells[at + SiteCell.Relation] = relationCode(site.relation) | Number(site.isInferred);
        cells[at + SiteCell.Line] = site.line;
        at += SiteCell.Width;
      }
    }
  }
  return { pairs, sites: bytesOf(cells) };
}

function brokenRow({ name, from, line, relation, problem, fromFile, cause }: BrokenReference): BrokenRow {
  return fromFile === undefined
    ? [name, from, line, relation, problem]
    : [name, from, line, relation, problem, fromFile, cause];
}

export function packLinks(owner: number, links: FileLinks, failure?: LinkFailure): PackedLinks {
  const json = (rows: unknown[]) => (rows.length > 0 ? JSON.stringify(rows) : null);
  return {
    owner,
    ...packSites(owner, links.sites),
    possible: bytesOf(
      Int32Array.from(
        links.possible.flatMap(({ name, fromFile = owner, from, line }) => [hashText(name), fromFile, from, line]),
      ),
    ),
    noted: bytesOf(Int32Array.from((links.noted ?? []).flatMap(({ name, line }) => [hashText(name), line]))),
    broken: json(links.broken.map(brokenRow)),
    packages: json(
      links.packages.map(
        (use): PackageRow => [use.package, use.path, Number(use.isStandard), use.relation, use.from, use.line],
      ),
    ),
    asked: bytesOf(links.asked),
    shared: links.shared?.map(([label, keys]) => [label, bytesOf(keys)]) ?? [],
    failure: failure ? JSON.stringify(failure) : '',
  };
}
