/** Classifies each line of one file that holds a name. A line whose meaning is not proven is `written`. */
import type { Graph } from '../../../core/graph/graph.js';
import type { Site } from '../../../core/graph/site.js';
import type { GraphSymbol, IndexedFile } from '../../../core/graph/symbol.js';
import { groupBy } from '../../../core/util/collections.js';
import { isBinding, type Role, roleOf } from './roles.js';
import type { Occurrence, Spellings } from './spellings.js';

/**
 * - `definition`, `use`: of the symbol
 * - `possible`: a use whose receiver is unknown
 * - `other`: another symbol, a local, or a name of a dependency
 * - `comment`, `document`: prose
 * - `written`: a string, markup, config, or code that was not linked
 */
export type LineClass = 'definition' | 'use' | 'possible' | 'other' | 'comment' | 'document' | 'written';

export interface NamedLine {
  readonly file: IndexedFile;
  readonly line: number;
  readonly class: LineClass;
  /** The whole line, and where the name starts in it. */
  readonly text: string;
  readonly column: number;
  /** Whether the name stands there as it is, rather than only as a framework spells it. */
  readonly isExact: boolean;
  /** Whether it stands in code, rather than in a string or in text that was not parsed. */
  readonly isInCode: boolean;
  /** Whether it is a plain word among others, as in a message, and so is the least likely to mean the symbol. */
  readonly isInSentence: boolean;
}

/** Whether a line may be a use that the graph lacks. */
export const isOpen = (line: NamedLine): boolean => line.class === 'written' || line.class === 'possible';

export interface Sought {
  readonly spellings: Spellings;
  /** Where it is defined. A symbol of another graph will do, as only its kind and its file are read. */
  readonly symbol: GraphSymbol;
  /** What the graph says of a line. */
  known(file: IndexedFile, line: number): LineClass | undefined;
}

interface Placed extends Occurrence {
  readonly line: number;
  readonly lineStart: number;
  readonly role: Role | 'comment' | 'text';
}

/** Documents that a program may fill in, whatever reader takes them. */
const MARKUP = /\.x?html?$/i;
const PLACEHOLDER = /\{[{%]|<%/;
const NEVER_FILLED = /\.(md|markdown|rst)$/i;

/** For so few places, asking for each is quicker than reading all of a file's symbols. */
const FEW_PLACES = 6;

export class FileLines {
  private symbols: readonly GraphSymbol[] | undefined;
  private sitesByLine: Map<number, Site[]> | undefined;
  private readonly namesakes = new Map<string, readonly GraphSymbol[]>();
  private readonly foreign = new Map<string, number[]>();
  private readonly bindings = new Map<number, boolean>();
  private readonly found: readonly Placed[];

  constructor(
    private readonly graph: Graph,
    private readonly sought: Sought,
    private readonly file: IndexedFile,
    private readonly text: string,
  ) {
    this.found = this.place(sought.spellings.in(text));
  }

  lines(): NamedLine[] {
    return [...groupBy(this.found, ({ line }) => line)].flatMap(([line, all]) => {
      const { lineStart } = all[0] as Placed;
      const lineEnd = this.text.indexOf('\n', lineStart);
      const text = this.text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd);
      const known = this.sought.known(this.file, line);
      const open = known ? all : all.filter((one) => this.mayMatter(one));
      const verdict = known ?? this.judge(line, text, all, open);
      const isExact = all.some((one) => one.isExact);
      // Another spelling is of interest only where it may be a use.
      if (!isExact && ['other', 'comment', 'document'].includes(verdict)) return [];
      const column = ((open[0] ?? all[0]) as Placed).start - lineStart;
      const isInCode = open.some(({ role }) => role !== 'text');
      const isInSentence = !isInCode && open.every((one) => this.isInSentence(one));
      return { file: this.file, line, class: verdict, text, column, isExact, isInCode, isInSentence };
    });
  }

  /** The innermost symbol around a line. */
  holderOf(line: number): GraphSymbol | undefined {
    return this.around(line).at(-1);
  }

  private place(occurrences: readonly Occurrence[]): Placed[] {
    const { text } = this;
    const regions = occurrences.length > 0 && this.file.category === 'code' && this.graph.regionsOf(this.file);
    let line = 1;
    let lineStart = 0;
    let lineEnd = text.indexOf('\n');
    return occurrences.map((one) => {
      for (; lineEnd >= 0 && lineEnd < one.start; lineEnd = text.indexOf('\n', lineStart)) {
        lineStart = lineEnd + 1;
        line++;
      }
      const region = regions ? regions.at(one.start) : 'string';
      const role = region === 'code' ? roleOf(text, one) : region === 'comment' ? region : 'text';
      return { start: one.start, end: one.end, isExact: one.isExact, line, lineStart, role };
    });
  }

  private mayMatter(one: Placed): boolean {
    if (one.role === 'comment') return false;
    if (one.role === 'text') return true;
    // In the symbol's own language, only a value or a member goes by another spelling.
    const { symbol } = this.sought;
    const isAtHome = this.file.linkLanguage === symbol.file.linkLanguage;
    if (!one.isExact && isAtHome && !symbol.isFile && !symbol.is('value', 'member')) return false;
    return one.role === 'member' || !(one.role === 'bare' ? this.isLocal(one) : this.isParameter(one));
  }

  private isInSentence({ start, end }: Placed): boolean {
    if (this.sought.spellings.isCompound) return false;
    const { text } = this;
    return /^[a-z] $/i.test(text.slice(start - 2, start)) || /^ [a-z]/i.test(text.slice(end, end + 2));
  }

  private judge(line: number, text: string, all: readonly Placed[], open: readonly Placed[]): LineClass {
    const { file } = this;
    const isTemplate = MARKUP.test(file.path) || (PLACEHOLDER.test(text) && !NEVER_FILLED.test(file.path));
    if (file.category === 'document' && !isTemplate) return 'document';
    if (open.length === 0) return all.every(({ role }) => role === 'comment') ? 'comment' : 'other';
    const { symbol } = this.sought;
    const proofs = file.category && !this.mayMirror(file) ? this.proofsOn(line, open) : 0;
    if (proofs >= open.length) return 'other';
    const mayReceive = symbol.is('member') && file.linkLanguage === symbol.file.linkLanguage;
    const received = open.filter(({ role, isExact }) => role === 'member' && isExact);
    return mayReceive && received.length > proofs ? 'possible' : 'written';
  }

  /** How many times the name is proven to mean something else on a line. */
  private proofsOn(line: number, open: readonly Placed[]): number {
    const { graph, file, namesakes, foreign } = this;
    let proofs = 0;
    for (const spelled of new Set(open.map(({ start, end }) => this.text.slice(start, end)))) {
      if (!namesakes.has(spelled)) {
        namesakes.set(spelled, graph.symbolsNamed(spelled, file));
        foreign.set(spelled, graph.foreignLines(file, spelled));
      }
      proofs += namesakes.get(spelled)?.filter((one) => one.line === line && !one.isFile).length ?? 0;
      proofs += foreign.get(spelled)?.filter((one) => one === line).length ?? 0;
    }
    if (proofs >= open.length) return proofs;
    this.sitesByLine ??= groupBy(graph.sitesFrom(file), (site) => (site.is('implied', 'loose') ? 0 : site.line));
    const sites = this.sitesByLine.get(line)?.filter((site) => this.isNamesake(site.target)) ?? [];
    // An import of something else explains the whole line. An import of the symbol's own file explains only the path.
    const isOfHome = ({ target }: Site) => target.id === this.sought.symbol.path;
    if (sites.some((site) => site.is('imports') && !isOfHome(site))) return open.length;
    return (
      proofs + (open.every(({ role }) => role === 'text') ? sites : sites.filter((site) => !isOfHome(site))).length
    );
  }

  private isNamesake({ name, kind, qualifiedName, file }: GraphSymbol): boolean {
    return !this.mayMirror(file) && this.sought.spellings.in(kind === 'constructor' ? qualifiedName : name).length > 0;
  }

  /**
   * Whether a namesake in a file may be the symbol itself, as another language sees it: in generated code, or wherever
   * a distinctive name of a schema or a config turns up.
   */
  private mayMirror({ language, isGenerated }: IndexedFile): boolean {
    const { symbol, spellings } = this.sought;
    if (language === symbol.file.language || symbol.file.isGenerated) return false;
    return isGenerated || (spellings.isCompound && this.graph.language(symbol.file.language)?.calls !== 'resolved');
  }

  /** `name: Type` and `name=default` look like keys, but the first in a function that takes `name` is its parameter. */
  private isParameter(one: Placed): boolean {
    const spelled = this.text.slice(one.start, one.end);
    const callable = this.around(one.line).findLast(({ parameters }) =>
      parameters?.some(({ name }) => name === spelled),
    );
    return !!callable && this.found.find(({ line }) => line >= callable.line) === one;
  }

  /** Whether the function around a bare word takes a parameter of that name, or gives a local of it a value. */
  private isLocal({ line }: Placed): boolean {
    const outer = this.around(line).filter((one) => one.is('callable'));
    return outer.some((callable) => {
      if (!this.bindings.has(callable.key)) this.bindings.set(callable.key, this.binds(callable));
      return this.bindings.get(callable.key);
    });
  }

  private binds({ signature, name, line, endLine }: GraphSymbol): boolean {
    const parameters = signature.slice(signature.indexOf(name) + name.length);
    if (this.sought.spellings.in(parameters).some((one) => roleOf(parameters, one) !== 'member')) return true;
    return this.found.some(({ role, ...one }) => {
      const isInside = one.line >= line && one.line <= endLine;
      return isInside && role !== 'comment' && role !== 'text' && isBinding(this.text, one, role);
    });
  }

  private around(line: number): readonly GraphSymbol[] {
    if (this.found.length <= FEW_PLACES) return this.graph.symbolsAround(this.file, line);
    this.symbols ??= this.graph.symbolsIn(this.file.path).filter(({ file }) => file === this.file);
    return this.symbols.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  }
}
