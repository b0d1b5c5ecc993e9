/** From a pasted error, log line or sentence of the UI to the code that shows it. */
import { compareText, groupBy, literally } from 'spangraph/plugin';
import type { IndexedFile, TextMatch } from 'spangraph/tool';
import { isStopWord } from '../english.js';
import { rarity, totalsOf } from '../lookups.js';
import { isCatalog, keysAt } from './catalogs.js';
import { type Fit, Message } from './formats.js';
import { matchAt, type Texts, Tier, tierOf } from './lines.js';

const MAX_WORDS = 80;
const MAX_SOURCE_FILES = 100;
/** Catalogs are large, and those of other languages repeat what is not translated yet. */
const MAX_CATALOGS = 8;
const MAX_KEYS = 4;
const ENGLISH = /(^|[/._-])en([-_]US)?[/.]/i;
/** A text that asks in this way is the user's own, unless a file holds it word for word. */
const QUESTION = /(^|[.:"”] )(who|what|which|where|why|how)\b[^.?]*\?$/i;
const PLURAL = /[._](zero|one|two|few|many|other|plural)$/;

interface Place extends Fit {
  readonly file: IndexedFile;
}

/** The first source files and catalogs of these, English ones and then short ones first among equals. */
function toRead(all: readonly IndexedFile[], compare = (_a: IndexedFile, _b: IndexedFile) => 0): IndexedFile[] {
  const isEnglish = ({ path }: IndexedFile) => Number(ENGLISH.test(path));
  const files = all.toSorted(
    (a, b) => compare(a, b) || isEnglish(b) - isEnglish(a) || a.lines - b.lines || compareText(a.path, b.path),
  );
  const tiers = groupBy(files, tierOf);
  const first = (tier: number, count: number) => tiers.get(tier)?.slice(0, count) ?? [];
  return [...first(Tier.Source, MAX_SOURCE_FILES), ...first(Tier.Data, MAX_CATALOGS)];
}

/** The values in a message are in no file, so the files that hold most of its rare words are read. */
function likelyFiles({ graph }: Texts, { words }: Message): IndexedFile[] {
  const scores = new Map<IndexedFile, number>();
  for (const word of new Set(words.filter((one) => one.length > 1 && !isStopWord(one)))) {
    const holders = graph.filesHolding(word);
    const worth = rarity(holders.length, totalsOf(graph).files);
    for (const file of holders) scores.set(file, (scores.get(file) ?? 0) + worth);
  }
  const byScore = (a: IndexedFile, b: IndexedFile) => (scores.get(b) as number) - (scores.get(a) as number);
  return toRead([...scores.keys()], byScore);
}

/** A message of one or two words is a label only where it is the whole of a string or an element. */
function standsAlone(text: string, { offset }: Fit, label: string): boolean {
  const isOpened = /(["'`>]\s*|[:=] )$/.test(text.slice(Math.max(0, offset - 80), offset));
  return isOpened && text.startsWith(label, offset) && /^\s*["'`<]|^\n/.test(text.substr(offset + label.length, 80));
}

/** The places that give most of the message, and then those that give other parts, as when errors wrap each other. */
function bestPlaces(places: readonly Place[]): Place[] {
  const best = places.reduce<Place | undefined>(
    (most, one) => (most && most.covered.size >= one.covered.size ? most : one),
    undefined,
  );
  if (!best) return [];
  const shared = ({ covered }: Place) => [...covered].filter((at) => best.covered.has(at)).length;
  const equals = places.filter((place) => shared(place) === best.covered.size);
  return [...equals, ...bestPlaces(places.filter((place) => shared(place) === 0))];
}

function placesOf(texts: Texts, text: string): Place[] {
  const message = new Message(text);
  if (message.words.length > MAX_WORDS) return [];
  const isQuestion = QUESTION.test(text);
  const files = isQuestion ? toRead(texts.graph.filesHolding(text)) : likelyFiles(texts, message);
  const search = (fitsIn: (content: string) => Fit[]) =>
    files.flatMap((file) => {
      const fits = fitsIn(texts.of(file).text);
      const regions = fits.length > 0 ? texts.graph.regionsOf(file) : undefined;
      return fits.filter(({ offset }) => regions?.at(offset) !== 'comment').map((fit) => ({ ...fit, file }));
    });
  if (message.words.length < 3) {
    const labels = search((content) => message.copiesIn(content).filter((fit) => standsAlone(content, fit, text)));
    if (labels.length > 0 || !/\d/.test(text)) return labels;
  }
  const copies = message.words.length < 3 ? [] : search((content) => message.copiesIn(content));
  return copies.length > 0 || isQuestion ? copies : bestPlaces(search((content) => message.formatsIn(content)));
}

/** Code may leave out the start of a key: the language, or a namespace that it names elsewhere in the file. */
function usesOfKey(texts: Texts, steps: readonly string[]): TextMatch[] {
  const keys = new Set([steps.join('.'), steps.join('.').replace(PLURAL, '')]);
  for (const parts of [...keys].map((key) => key.split('.'))) {
    for (const start of parts.keys()) {
      const key = parts.slice(start).join('.');
      const isDistinctive = /[._-]|[a-z][A-Z]/.test(key);
      const scope = parts[start - 1] ?? '';
      const holding = new Set(
        scope.length > 2 && start === parts.length - 1
          ? texts.sourceHolding(`${scope} ${key}`)
          : texts.sourceHolding(key),
      );
      for (const file of texts.sourceHolding(key)) if (file.path.includes(scope)) holding.add(file);
      // A key of several words may also be written as a member, as in `R.string.cart_confirm`.
      const before = start === 0 && isDistinctive ? String.raw`(?<![\w-])` : String.raw`(?<=["'\`](?:\.|[\w-]+::?)?)`;
      const after = start === 0 && isDistinctive ? String.raw`(?![\w-]|\.\w)` : '["\'`]';
      const uses = texts.find([...holding], new RegExp(before + literally(key) + after, 'g'), `key ${parts.join('.')}`);
      if (uses.length > 0) return uses;
    }
  }
  return [];
}

function matchOf(texts: Texts, { file, offset }: Place, through = ''): TextMatch {
  const source = texts.of(file);
  return matchAt(source, source.lineAt(offset), offset - source.text.lastIndexOf('\n', offset) - 1, through);
}

const isInSource = ({ file }: Place): boolean => tierOf(file) === Tier.Source;

/** The code that uses the messages at these places of catalogs, and then one place for each message. */
async function throughCatalogs(texts: Texts, places: readonly Place[]): Promise<TextMatch[]> {
  const uses: TextMatch[] = [];
  const entries: TextMatch[] = [];
  const seen = new Set<string>();
  for (const place of places) {
    if (entries.length === MAX_KEYS) break;
    const keys = isCatalog(place.file) ? await keysAt(place.file, texts.of(place.file).text, place.offset) : [];
    const fresh = keys.filter((key) => !seen.has(key.join()) && seen.add(key.join()));
    if (fresh.length === 0 && keys.length > 0) continue;
    entries.push(matchOf(texts, place));
    for (const key of fresh) {
      const sentence = key.at(-1) as string;
      if (!/\s/.test(sentence)) uses.push(...usesOfKey(texts, key));
      else
        uses.push(
          ...placesOf(texts, sentence)
            .filter(isInSource)
            .map((one) => matchOf(texts, one, 'a translation')),
        );
    }
  }
  return [...uses, ...entries];
}

export async function findMessage(texts: Texts, text: string): Promise<TextMatch[]> {
  const places = placesOf(texts, text);
  const direct = places.filter(isInSource).map((place) => matchOf(texts, place));
  const listed = places.filter((place) => !isInSource(place));
  return [...direct, ...(await throughCatalogs(texts, listed))];
}
