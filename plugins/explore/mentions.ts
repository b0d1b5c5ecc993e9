/** The lines that an agent would grep for next: those that hold a name which the question gives or describes. */
import { literally } from 'spangraph/plugin';
import { accountFor, type GraphSymbol, type IndexedFile, isOpen, textsOf, usesOf, wordsOf } from 'spangraph/tool';
import type { Context } from './context.js';
import { IMPORT } from './lines.js';
import type { Question } from './question.js';
import type { Seed } from './seeds.js';
import type { Sources } from './sources.js';
import { TUNING } from './tuning.js';

/** A name in more files or on more lines than this is a common one, and tells nothing. */
const MAX_FILES = 40;
const MAX_LINES = 24;
const MAX_LINES_READ = 400;
const MAX_DATA_LINES = 3;
const MAX_TRIED = 6;
const MAX_ACCOUNTED = 3;
const IDENTIFIER = /[A-Za-z]\w{5,60}/g;
/** An environment variable, or a key such as `server.port`. */
const SETTINGS = /\b[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+\b|\b[a-z]+(?:\.[a-z_-]+)+\b/g;
const TESTS_A_VALUE = /\b(if|unless|when)\b|&&|\|\||\s\?\s/;

export interface Mention {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** The question holds the name itself, rather than its words. */
  readonly isGiven: boolean;
}

interface Place {
  readonly file: IndexedFile;
  readonly line: number;
}

const isWritten = ({ isTest, isGenerated }: IndexedFile): boolean => !isTest && !isGenerated;
const squashed = (name: string): string => name.replace(/[^a-z\d]/gi, '').toLowerCase();
const partsOf = (name: string): readonly string[] => wordsOf(name)[0]?.parts ?? [];

export class Mentions {
  constructor(
    private readonly context: Context,
    private readonly question: Question,
    private readonly sources: Sources,
  ) {}

  /** Best first. */
  of(query: string, texts: readonly Place[], seeds: readonly Seed[], budget: number): Mention[] {
    const named = seeds.filter(({ why, symbol }) => why === 'named' && !symbol.isFile).slice(0, MAX_ACCOUNTED);
    const unlinked = named.flatMap(({ symbol }) => this.unlinkedLines(symbol, budget));
    const given = [...unlinked, ...texts, ...this.linesOfSetting(query, seeds)].sort(
      (a, b) => this.rankOf(a) - this.rankOf(b),
    );
    const described = named.length > 0 || this.question.isLong ? [] : this.describedLines(seeds);
    const mention = ({ file, line }: Place, isGiven: boolean) => {
      return { file: file.path, line, text: this.sources.ofFile(file).shown(line), isGiven };
    };
    return [
      ...given.map((place) => mention(place, !this.question.isLong)),
      ...described.map((place) => mention(place, false)),
    ];
  }

  /** A line that tests a name decides something, and one that only passes it on does not. */
  private rankOf({ file, line }: Place): number {
    if (file.category !== 'code') return 2;
    return TESTS_A_VALUE.test(this.sources.ofFile(file).lines[line - 1] ?? '') ? 0 : 1;
  }

  /** Where its name is written and no link shows it. A setting also lives on in namesakes, as on the client. */
  private unlinkedLines(symbol: GraphSymbol, budget: number): Place[] {
    if (partsOf(symbol.name).length < 2) return [];
    const { lines } = accountFor(textsOf({ ...this.context, budget }), symbol, usesOf(this.context.graph, symbol));
    const isValue = symbol.is('value');
    const open = lines.filter((one) => isWritten(one.file) && (isOpen(one) || (one.class === 'other' && isValue)));
    const inCode = open.filter(({ file }) => file.category !== 'data');
    // Each translation of a catalog repeats its keys.
    const inData = open.filter(({ file }) => file.category === 'data').slice(0, MAX_DATA_LINES);
    return [...inCode, ...(isValue ? this.linesHolding(symbol.name) : []), ...inData];
  }

  /** `APP_SERVER_TLSPORT` is often read into a field such as `tlsPort`, and handed on under that name. */
  private linesOfSetting(query: string, seeds: readonly Seed[]): Place[] {
    const settings = this.question.isLong ? [] : (query.match(SETTINGS) ?? []).map(squashed);
    const holders = settings.length > 0 ? seeds.filter(({ why }) => why !== 'matched') : [];
    const nearby = holders.flatMap((seed) => this.textsAround(seed)).join('\n');
    const endsSetting = (name: string) =>
      partsOf(name).length > 1 && settings.some((one) => one.endsWith(squashed(name)));
    const names = (nearby.match(IDENTIFIER) ?? []).filter(endsSetting);
    const distinct = new Map(names.map((name) => [squashed(name), name]));
    return [...distinct.values()].slice(0, MAX_TRIED).flatMap((name) => this.linesHolding(name));
  }

  /** The line of a seed, and for a value also the lines that use it. */
  private textsAround({ symbol, line }: Seed): string[] {
    const uses = symbol.is('value') ? this.context.graph.incoming(symbol).slice(0, MAX_LINES) : [];
    return [
      this.sources.lineOf(symbol, line || symbol.line),
      ...uses.map((site) => this.sources.lineOf(site.source, site.line)),
    ];
  }

  private describedLines(seeds: readonly Seed[]): Place[] {
    // A setting matters wherever it is read, and any other name only where it is tested.
    const isTelling = (place: Place) => this.question.seeksSetting || this.rankOf(place) === 0;
    const lists = this.describedNames(seeds).map((name) => this.linesHolding(name).filter(isTelling));
    return lists
      .filter((list) => list.length > 0)
      .slice(0, TUNING.names)
      .flat();
  }

  /** The identifiers in the best matches that are made of the question's words, best first. */
  private describedNames(seeds: readonly Seed[]): string[] {
    const { question, sources } = this;
    const candidates = seeds.flatMap(({ symbol, worth }) => {
      const lines = sources.of(symbol)?.lines.slice(symbol.startLine - 1, symbol.endLine) ?? [];
      return Array.from(new Set(lines.slice(0, MAX_LINES_READ).join('\n').match(IDENTIFIER)), (name) => {
        const held = question.ideasIn(name).size;
        const fit = held > 1 ? Math.min(1, held / partsOf(name).length) : 0;
        return { name, score: fit && question.shareIn(name) * fit ** TUNING.nameFit * worth ** TUNING.nameSeed };
      });
    });
    const best = candidates.filter(({ score }) => score >= TUNING.minName).sort((a, b) => b.score - a.score);
    return [...new Map(best.map(({ name }) => [partsOf(name).join(), name])).values()].slice(0, MAX_TRIED);
  }

  private linesHolding(name: string): Place[] {
    const files = this.context.graph.filesHolding(name).filter((file) => isWritten(file) && file.category === 'code');
    const pattern = new RegExp(`\\b${literally(name).replace(/_|(?<=[a-z])(?=[A-Z])/g, '_?')}\\b`, 'i');
    const found = (files.length <= MAX_FILES ? files : []).flatMap((file) => {
      const source = this.sources.ofFile(file);
      const holds = (text: string, at: number) => pattern.test(text) && !IMPORT.test(text) && !source.isComment(at + 1);
      return source.lines.flatMap((text, at) => (holds(text, at) ? { file, line: at + 1 } : []));
    });
    return found.length <= MAX_LINES ? found : [];
  }
}
