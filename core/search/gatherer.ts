/** Counts the terms of one file's symbols. It is on every word's path, so it works in integers that it reuses. */
import { IntList } from '../util/ints.js';
import { COUNT_SHIFT, Field, type IndexedSymbol, PostingCell, packPostings } from './postings.js';
import { Vocabulary } from './vocabulary.js';

/** A term that a file holds this many times is frequent there. */
const FREQUENT = 4;
const MAX_HEADING = 300;
const ONE_MENTION = 1 << COUNT_SHIFT;

/** The columns of a term of this file. `Value` is its count and fields in the current symbol. */
const TermCell = { Term: 0, Value: 1, Count: 2, Fields: 3, Width: 4 } as const;

export interface SearchRecord {
  /** The file's distinct terms, space-separated. Each is in the first of `named`, `frequent` and `rare` that fits. */
  readonly named: string;
  readonly frequent: string;
  readonly rare: string;
  readonly symbols: number;
  readonly words: number;
  /** Which symbol holds which term. */
  readonly postings: Uint8Array;
}

export interface Searchable {
  readonly slot: number;
  readonly kind: string;
  readonly isTest: boolean;
  readonly name: string;
  /** Whether the name also counts as the start of its doc. */
  readonly isNameHeading: boolean;
  readonly owner: string;
  readonly doc: string;
  readonly text: string;
  /** Its own stretches of `text`: starts and ends, alternating. */
  readonly stretches: readonly number[];
}

export class Gatherer {
  private readonly vocabulary = new Vocabulary();
  private readonly words = new IntList();
  private readonly rows = new IntList();
  /** For each term of the vocabulary, the offset of its row plus 1, or 0 if the file lacks the term. */
  private readonly rowOfTerm = new IntList();
  private readonly rowsInSymbol = new IntList();
  private readonly postings = new IntList();
  private symbols: IndexedSymbol[] = [];

  get isFull(): boolean {
    return this.vocabulary.isFull;
  }

  add({ slot, kind, isTest, name, isNameHeading, owner, doc, text, stretches }: Searchable): void {
    for (let at = 0; at < stretches.length; at += 2) {
      this.vocabulary.scan(text, stretches[at] as number, stretches[at + 1] as number, this.words);
    }
    const words = this.words.length;
    this.record(ONE_MENTION, 0);
    const nameWords = this.markName(name, isNameHeading ? Field.Name | Field.Heading : Field.Name);
    this.mark(owner, Field.Owner);
    this.mark(doc, Field.Heading);
    this.endSymbol(this.symbols.push({ slot, kind, isTest, words, nameWords }) - 1);
  }

  /** Gives what was added, and starts the next file. */
  finish(isGenerated: boolean): SearchRecord {
    const { rows, symbols, vocabulary } = this;
    const named: string[] = [];
    const frequent: string[] = [];
    const rare: string[] = [];
    const hashes = new Int32Array(rows.length / TermCell.Width);
    for (let row = 0; row < rows.length; row += TermCell.Width) {
      const term = rows.get(row + TermCell.Term);
      const unnamed = rows.get(row + TermCell.Count) >= FREQUENT ? frequent : rare;
      (rows.get(row + TermCell.Fields) & Field.Name ? named : unnamed).push(vocabulary.texts[term] as string);
      hashes[row / TermCell.Width] = vocabulary.hashes.get(term);
      this.rowOfTerm.cells[term] = 0;
    }
    const postings = packPostings(symbols, hashes, this.postings, isGenerated);
    this.symbols = [];
    rows.length = 0;
    this.postings.length = 0;
    return {
      named: named.join(' '),
      frequent: frequent.join(' '),
      rare: rare.join(' '),
      symbols: symbols.length,
      words: symbols.reduce((sum, { words }) => sum + words, 0),
      postings,
    };
  }

  private mark(text: string, field: number): void {
    this.vocabulary.scan(text, 0, Math.min(text.length, MAX_HEADING), this.words);
    this.record(0, field);
  }

  /** Gives the number of parts in the name. */
  private markName(name: string, fields: number): number {
    const { words } = this;
    const { lists } = this.vocabulary;
    this.vocabulary.scan(name, 0, name.length, words);
    let parts = 0;
    for (let at = 0; at < words.length; at++) parts += Math.max(1, lists.get(words.get(at)) - 1);
    const isOneWord = words.length === 1;
    this.record(0, fields);
    if (isOneWord) this.note(lists.get(words.get(0) + 1), 0, Field.WholeName);
    return parts;
  }

  /** Notes the terms of the scanned words, and empties their list. */
  private record(mentions: number, fields: number): void {
    const { words } = this;
    const lists = this.vocabulary.lists.cells;
    this.rowOfTerm.reserve(this.vocabulary.texts.length);
    for (let at = 0; at < words.length; at++) {
      const word = words.get(at);
      for (let term = word + 1, last = word + (lists[word] as number); term <= last; term++) {
        this.note(lists[term] as number, mentions, fields);
      }
    }
    words.length = 0;
  }

  private note(term: number, mentions: number, fields: number): void {
    const row = (this.rowOfTerm.get(term) || this.addRow(term)) - 1;
    const { cells } = this.rows;
    const value = cells[row + TermCell.Value] as number;
    if (value === 0) this.rowsInSymbol.push(row);
    cells[row + TermCell.Value] = (value + mentions) | fields;
  }

  private addRow(term: number): number {
    this.rowOfTerm.cells[term] = this.rows.length + 1;
    this.rows.push(term);
    for (let column = 1; column < TermCell.Width; column++) this.rows.push(0);
    return this.rowOfTerm.get(term);
  }

  private endSymbol(symbol: number): void {
    const { rowsInSymbol, postings } = this;
    const { cells } = this.rows;
    postings.reserve(postings.length + rowsInSymbol.length * PostingCell.Width);
    for (let at = 0; at < rowsInSymbol.length; at++, postings.length += PostingCell.Width) {
      const row = rowsInSymbol.get(at);
      const value = cells[row + TermCell.Value] as number;
      postings.cells[postings.length + PostingCell.Term] = row / TermCell.Width;
      postings.cells[postings.length + PostingCell.Symbol] = symbol;
      postings.cells[postings.length + PostingCell.Value] = value;
      (cells[row + TermCell.Count] as number) += value >> COUNT_SHIFT;
      (cells[row + TermCell.Fields] as number) |= value;
      cells[row + TermCell.Value] = 0;
    }
    rowsInSymbol.length = 0;
  }
}
