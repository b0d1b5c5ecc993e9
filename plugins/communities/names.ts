/** Names communities without a model: where most of one lives, then the words that set it apart. */
import { compareText, folderOf, foldersAbove } from 'spangraph/plugin';

/** A file or folder is a community's place if it holds this share of it. */
const DOMINANT_SHARE = 0.72;
/** Without such a place, a top folder is named if it holds this share. */
const HOME_SHARE = 0.25;
/** The words of its first key member count for half this share of its files. */
const MEMBER_WEIGHT = 0.4;
/** A word counts in full for a community that has this share of the word's weight in the repository. */
const OWN_SHARE = 0.3;
const TERMS = 3;
const WORDS = /\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu;
const PLAIN_SEGMENT = /^(src|lib|main|index|mod|__init__|java|kotlin|include|internal|pkg|org|com|packages|apps|libs)$/;
const VAGUE = new Set(
  `the and for with from get set new has add init main impl base default abstract type util utils internal common
   create make test tests spec value use props options`.split(/\s+/),
);

type Counts = ReadonlyMap<string, number>;

export interface Evidence {
  /** How many of its nodes each file holds. */
  readonly files: Counts;
  /** The names of its most used symbols, most used first. */
  readonly names: readonly string[];
}

function add(counts: Map<string, number>, key: string, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function heaviestFirst(counts: Counts): string[] {
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])).map(([key]) => key);
}

const totalOf = (counts: Counts): number => [...counts.values()].reduce((a, b) => a + b, 0);
const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]+$/, '');

/** The deepest folder, or file without its extension, that holds most of these; '' for the root. */
function placeOf(files: Counts): string {
  const shares = new Map<string, number>();
  for (const [path, count] of files) {
    for (const place of new Set([withoutExtension(path), ...foldersAbove(path)])) add(shares, place, count);
  }
  const enough = totalOf(files) * DOMINANT_SHARE;
  const holders = [...shares].filter(([, share]) => share >= enough).map(([place]) => place);
  return holders.reduce((deepest, place) => (place.length > deepest.length ? place : deepest), '');
}

function tellingSegments(place: string): string[] {
  return [...new Set(place.split('/'))].filter((segment) => segment && !PLAIN_SEGMENT.test(segment));
}

/** Where it lies: its place or, if it spans the repository, its largest top folders. */
function homeOf(files: Counts, place: string): string[] {
  const [top = place.split('/')[0] as string, ...inner] = tellingSegments(place);
  if (place) return [[top, ...inner.filter((segment) => segment !== 'app').slice(-2)].join('/')];
  const shares = new Map<string, number>();
  for (const [path, count] of files) add(shares, tellingSegments(folderOf(path))[0] ?? '', count);
  return heaviestFirst(shares).filter((one) => one && (shares.get(one) as number) >= totalOf(files) * HOME_SHARE);
}

function wordsIn(text: string): Set<string> {
  const words = text.match(WORDS)?.map((word) => word.toLowerCase()) ?? [];
  return new Set(words.filter((word) => word.length > 2 && !VAGUE.has(word) && !PLAIN_SEGMENT.test(word)));
}

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');

/** How much each word stands in the names of its files and folders below `place`, and of its key members. */
function weightsOf({ files, names }: Evidence, place: string): Counts {
  const weights = new Map<string, number>();
  let mass = 0;
  for (const [path, count] of files) {
    mass += Math.sqrt(count);
    const below = withoutExtension(path).slice(path.startsWith(place) ? place.length : 0);
    for (const word of wordsIn(below)) add(weights, word, Math.sqrt(count));
  }
  names.forEach((name, rank) => {
    for (const word of wordsIn(name)) add(weights, word, (mass * MEMBER_WEIGHT) / (rank + 2));
  });
  return weights;
}

/** One name for each, all different. */
export function nameCommunities(communities: readonly Evidence[]): string[] {
  const places = communities.map(({ files }) => placeOf(files));
  const weights = communities.map((evidence, id) => weightsOf(evidence, places[id] as string));
  const everywhere = new Map<string, number>();
  for (const own of weights) for (const [word, weight] of own) add(everywhere, singular(word), weight);
  const taken = new Set<string>();
  return communities.map(({ files }, id) => {
    const home = homeOf(files, places[id] as string).join(' + ');
    // A word says what a part is for if the part has much of it, and the others have little.
    const scores = new Map<string, number>();
    for (const [word, weight] of weights[id] ?? []) {
      const share = weight / (everywhere.get(singular(word)) as number);
      scores.set(word, weight * Math.min(share / OWN_SHARE, 1) ** 2);
    }
    const chosen: string[] = [];
    const nameSoFar = () => [home, chosen.join(', ')].filter(Boolean).join(': ') || 'top level';
    for (const word of heaviestFirst(scores)) {
      if (chosen.length >= TERMS && !taken.has(nameSoFar())) break;
      if (
        !nameSoFar()
          .toLowerCase()
          .includes(singular(word).slice(0, Math.max(4, word.length - 2)))
      )
        chosen.push(word);
    }
    const name = taken.has(nameSoFar()) ? `${nameSoFar()} (${id})` : nameSoFar();
    taken.add(name);
    return name;
  });
}
