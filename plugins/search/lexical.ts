/** Field-weighted BM25 over symbols, on top of BM25 over their files. */
import { append, compareText } from 'spangraph/plugin';
import { FILE_SLOT, Field, type Graph, type IndexedFile, nodeKey, type Posting, type Postings } from 'spangraph/tool';
import { postingsOf, rarity, totalsOf } from './lookups.js';
import type { Priors } from './priors.js';
import type { Query, QueryTerm } from './query.js';
import type { Weights } from './weights.js';

/** Only this many files have their postings read, which is what keeps a query quick in a large repository. */
const MAX_FILES = 80;
/** Many files have no symbol of the kind that is asked for. */
const MAX_FILES_FOR_KIND = 320;
/** What a term is worth to a file before its postings are read, by its tier there. */
const TIER_WORTH = [0.5, 0.9, 1.3];
const FEW_WORDS = 10;

export interface Match {
  readonly key: number;
  score: number;
}

export interface Scope {
  acceptsFile(file: IndexedFile): boolean;
  /** A `kindCode`. */
  readonly kind: number | undefined;
}

interface ScoredFile {
  readonly file: IndexedFile;
  readonly score: number;
}

/** A term of the query, by position, as one symbol holds it. */
interface Held extends Pick<Posting, 'count' | 'fields'> {
  readonly term: number;
}

interface MatchedFile {
  readonly file: IndexedFile;
  readonly postings: Postings;
  /** For each term of the query. */
  readonly found: readonly Posting[][];
}

/** Whether its nodes come from a link pass, and so stand in many files. */
export function isPass(file: IndexedFile): boolean {
  return !file.category;
}

/** The files that hold most of these terms, judged from the full-text index alone. A prior is from 0 to 1. */
export function likelyFiles(
  graph: Graph,
  terms: readonly Pick<QueryTerm, 'weight' | 'holders'>[],
  priorOf: (file: IndexedFile) => number,
  limit: number,
): IndexedFile[] {
  const sums: number[] = [];
  for (const { weight, holders } of terms) {
    const worth = weight * rarity(holders.length, totalsOf(graph).files);
    holders.forEach((file, tier) => {
      sums[file] = (sums[file] ?? 0) + worth * (TIER_WORTH[tier] as number);
    });
  }
  const byScore = (a: ScoredFile, b: ScoredFile) => b.score - a.score || compareText(a.file.path, b.file.path);
  let best: ScoredFile[] = [];
  let floor = Number.MIN_VALUE;
  sums.forEach((sum, id) => {
    const file = graph.fileById(id);
    // A long file holds many terms by chance.
    const atMost = file ? sum / Math.log(200 + file.lines) : 0;
    const score = file && atMost >= floor ? atMost * priorOf(file) : 0;
    if (file && score >= floor) best.push({ file, score });
    if (best.length < limit * 2) return;
    best = best.sort(byScore).slice(0, limit);
    floor = (best.at(-1) as ScoredFile).score;
  });
  return best
    .sort(byScore)
    .slice(0, limit)
    .map(({ file }) => file);
}

export class LexicalSearch {
  private readonly files: MatchedFile[];
  /** Each term's weight, times its rarity among files and among symbols. */
  private readonly worthInFile: number[];
  readonly worthInSymbol: number[];
  private readonly byIdea: Float64Array;
  /** For symbols it is twice the mean, which their many one-line fields pull down. */
  private readonly usualWords: { file: number; symbol: number };

  constructor(
    graph: Graph,
    private readonly query: Query,
    private readonly scope: Scope,
    private readonly priors: Priors,
    private readonly weights: Weights,
  ) {
    const hashes = query.terms.map(({ hash }) => hash);
    const priorOf = (file: IndexedFile) => (scope.acceptsFile(file) ? priors.ofFile(file) : 0);
    const fileLimit = scope.kind === undefined ? MAX_FILES : MAX_FILES_FOR_KIND;
    this.files = likelyFiles(graph, query.terms, priorOf, fileLimit).map((file) => {
      const postings = postingsOf(graph, file);
      return { file, postings, found: postings.find(hashes) };
    });
    const totals = totalsOf(graph);
    this.usualWords = { file: totals.words / totals.files, symbol: (2 * totals.words) / totals.symbols };
    this.worthInFile = this.worths((term) => rarity(query.terms[term]?.holders.length ?? 0, totals.files));
    this.worthInSymbol = this.worths((term) => rarity(this.symbolsHolding(term), totals.symbols));
    this.byIdea = new Float64Array(query.ideaCount);
  }

  /** The best of each file, in no order, and how many there are in all. */
  matches(perFile: number): { matches: Match[]; total: number } {
    let total = 0;
    const matches = this.files.flatMap((matched) => {
      const own = this.matchesIn(matched);
      total += own.length;
      return isPass(matched.file) ? own : own.sort((a, b) => b.score - a.score).slice(0, perFile);
    });
    return { matches, total };
  }

  /** A variant of a word is never taken to be rarer than the word itself. */
  private worths(rarityOf: (term: number) => number): number[] {
    const { terms } = this.query;
    const own = terms.map((_, index) => rarityOf(index));
    const caps = new Map(terms.flatMap(({ idea, isLiteral }, index) => (isLiteral ? [[idea, own[index]]] : [])));
    return terms.map(({ weight, idea }, index) => weight * Math.min(own[index] as number, caps.get(idea) ?? Infinity));
  }

  /** Exact where every file with the term was read; the others are taken to have it in one or two symbols. */
  private symbolsHolding(term: number): number {
    const counts = this.files.map(({ found }) => found[term]?.length ?? 0).filter(Boolean);
    const unread = (this.query.terms[term] as QueryTerm).holders.length - counts.length;
    return counts.reduce((sum, count) => sum + count, 0) + Math.max(0, unread) * 2;
  }

  private saturated(mentions: number): number {
    return mentions / (mentions + this.weights.saturation);
  }

  private lengthFactor(words: number, usual: number): number {
    const { lengthPenalty } = this.weights;
    return 1 - lengthPenalty + (lengthPenalty * words) / Math.max(1, usual);
  }

  /** Adds up, over the query's ideas, the best that any of an idea's terms scores. */
  private sumOverIdeas(held: readonly Held[], scoreOf: (held: Held) => number): number {
    const { byIdea, query } = this;
    let sum = 0;
    for (const one of held) {
      const { idea } = query.terms[one.term] as QueryTerm;
      const gain = Math.max(0, scoreOf(one) - (byIdea[idea] as number));
      (byIdea[idea] as number) += gain;
      sum += gain;
    }
    for (const { term } of held) byIdea[(query.terms[term] as QueryTerm).idea] = 0;
    return sum;
  }

  private fileScore({ postings, found }: MatchedFile): number {
    const length = this.lengthFactor(postings.words, this.usualWords.file);
    const held = found.map((holders, term) => ({
      term,
      count: holders.reduce((sum, { count }) => sum + count, 0),
      fields: holders[0] && postings.slotOf(holders[0].symbol) === FILE_SLOT ? holders[0].fields : 0,
    }));
    return this.sumOverIdeas(held, ({ term, count, fields }) => {
      const inPath = fields & Field.Name ? 1 : fields & Field.Owner ? 0.5 : 0;
      return (
        this.weights.file * (this.worthInFile[term] as number) * this.saturated(count / length) +
        this.weights.path * (this.worthInSymbol[term] as number) * inPath
      );
    });
  }

  /** How much of a symbol's name the query spells, from 0 to 1. */
  private shareOfName(nameWords: number, held: readonly Held[]): number {
    let share = 0;
    for (const { term, fields } of held) {
      if (!(fields & Field.Name)) continue;
      const { isLiteral, weight } = this.query.terms[term] as QueryTerm;
      share += (isLiteral ? 1 : Math.min(1, weight)) / (fields & Field.WholeName ? 1 : Math.max(1, nameWords));
    }
    return Math.min(1, share);
  }

  private symbolScore(postings: Postings, symbol: number, held: readonly Held[]): number {
    const { weights, query } = this;
    const length = this.lengthFactor(postings.wordsOf(symbol), this.usualWords.symbol);
    const isFile = postings.slotOf(symbol) === FILE_SLOT;
    const nameWeight = isFile ? 0 : postings.isTest(symbol) ? weights.testName : weights.name;
    const inName = nameWeight * this.shareOfName(postings.nameWordsOf(symbol), held);
    return this.sumOverIdeas(held, ({ term, count, fields }) => {
      const mentions =
        count / length + (fields & Field.Heading ? weights.heading : 0) + (fields & Field.Owner ? weights.owner : 0);
      const isMeant = !isFile && fields & Field.WholeName && query.terms[term]?.isName;
      const name = (fields & Field.Name ? inName : 0) + (isMeant ? weights.exactName : 0);
      return (this.worthInSymbol[term] as number) * (weights.text * this.saturated(mentions) + name);
    });
  }

  private matchesIn(matched: MatchedFile): Match[] {
    const { file, postings, found } = matched;
    const { kind } = this.scope;
    const heldBy = new Map<number, Held[]>();
    for (const [term, holders] of found.entries()) {
      for (const { symbol, count, fields } of holders) {
        if (kind === undefined || postings.kindOf(symbol) === kind) append(heldBy, symbol, { term, count, fields });
      }
    }
    const fileScore = isPass(file) ? undefined : this.fileScore(matched);
    const filePrior = this.priors.ofFile(file);
    return Array.from(heldBy, ([symbol, held]) => {
      const own = this.symbolScore(postings, symbol, held);
      const prior = filePrior * this.priors.ofSymbol(file, postings.kindOf(symbol), postings.isTest(symbol));
      const size = (1 + postings.wordsOf(symbol) / FEW_WORDS) ** this.weights.size;
      return { key: nodeKey(file.id, postings.slotOf(symbol)), score: prior * size * (own + (fileScore ?? own / 2)) };
    });
  }
}
