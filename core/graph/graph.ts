/** The read API that tools use: one revision of the index. */
import { Regions } from '../extract/regions.js';
import { FactsDecoder } from '../facts/decode.js';
import { FILE_SLOT, NO_SLOT, SymbolFlag } from '../facts/facts.js';
import { isProjectFile } from '../index/changes.js';
import type { BrokenReference, PackageUse } from '../link/link-file.js';
import type { Language } from '../plugin/language.js';
import type { Registry } from '../plugin/registry.js';
import type { Vocabulary } from '../plugin/vocabulary.js';
import { type IndexMeta, type IndexReader, PASS_FOLDER } from '../store/index-reader.js';
import {
  type BrokenRow,
  type LinkFailure,
  type PackageRow,
  PossibleCell,
  relationCode,
  SiteCell,
} from '../store/link-rows.js';
import { type NodeRow, nodeKey, ownerOfKey, SLOTS_PER_FILE } from '../store/node-rows.js';
import type { SearchTable } from '../store/search-table.js';
import { cached, compareText, groupBy } from '../util/collections.js';
import { hashText } from '../util/hash.js';
import { fileNameOf } from '../util/paths.js';
import { Records } from '../util/records.js';
import { FileTable } from './file-table.js';
import { type Signature, signatureOf } from './signature.js';
import { Site } from './site.js';
import { GraphSymbol, type IndexedFile, withoutEchoes } from './symbol.js';
import { Topology } from './topology.js';

/** A snapshot empties its cache past this many symbols, so compare symbols by key and not by identity. */
const MAX_CACHED = 400_000;
/** A name that this many symbols have counts as ambiguous, without looking at them. */
const MAX_NAMESAKES = 16;

/** A call whose receiver is unknown. */
export interface PossibleSite {
  /** `hashText` of the name that is called. */
  readonly nameHash: number;
  readonly sourceKey: number;
  readonly line: number;
}

export interface Gap extends LinkFailure {
  readonly file: IndexedFile;
}

export type Located<Use> = Use & { readonly file: IndexedFile; readonly sourceKey: number };

function inSourceOrder(a: GraphSymbol, b: GraphSymbol): number {
  const byFile = compareText(a.path, b.path) || Number(b.isFile) - Number(a.isFile);
  return byFile || a.startLine - b.startLine || b.endLine - a.endLine || compareText(a.id, b.id);
}

export class Graph {
  readonly meta: IndexMeta;
  /** Relations and kinds by trait. */
  readonly vocabulary: Vocabulary;
  private readonly relationsByCode: ReadonlyMap<number, string>;
  private readonly symbols = new Map<number, GraphSymbol>();
  private readonly memos = new Map<unknown, unknown>();
  private readonly sitesByOwner = { source: new Map<number, Records>(), target: new Map<number, Records>() };
  private readonly rows: FileTable;

  constructor(
    private readonly store: IndexReader,
    private readonly registry: Registry,
  ) {
    this.rows = new FileTable(store);
    this.meta = store.meta() as IndexMeta;
    this.vocabulary = registry.vocabulary;
    this.relationsByCode = new Map([...this.vocabulary.relations.keys()].map((name) => [relationCode(name), name]));
  }

  /** Computes once for this revision. */
  memo<Value>(key: unknown, compute: () => Value): Value {
    return cached(this.memos, key, compute) as Value;
  }

  get search(): SearchTable {
    return this.store.search;
  }

  /** Every included file by path, whether or not it has nodes. */
  allFiles(): readonly IndexedFile[] {
    return this.memo('all files', () =>
      this.rows
        .all()
        .filter(isProjectFile)
        .sort((a, b) => compareText(a.path, b.path)),
    );
  }

  /** The files that have nodes, by path. */
  files(): readonly IndexedFile[] {
    return this.memo('files', () => this.allFiles().filter(({ category }) => category));
  }

  /**
   * The files that may hold every word of a text, by path: of all files of text, parsed or not, but for secrets. Words
   * are whole ones, in any case and with or without `_`. A text without words gives all files of text.
   */
  filesHolding(text: string): IndexedFile[] {
    const words = new Set(text.match(/[\p{L}\p{M}\p{N}_]+/gu));
    const [first, ...others] = [...words].flatMap((word) => this.search.mayHold(word) ?? []);
    if (!first) return this.allFiles().filter(({ lines }) => lines > 0);
    const ids = [...first].filter((id) => others.every((holders) => holders.has(id)));
    const files = ids.flatMap((id) => this.fileById(id) ?? []).filter(({ lines }) => lines > 0);
    return files.sort((a, b) => compareText(a.path, b.path));
  }

  /** Where a file's comments and strings stand, if it was parsed. */
  regionsOf(file: IndexedFile): Regions | undefined {
    const packed = this.store.regions(file.id);
    return packed && new Regions(packed);
  }

  /** Whether a name is that of a reader of documents, data or media, rather than of a language of code. */
  isReader(name: string): boolean {
    return (this.language(name)?.category ?? 'code') !== 'code';
  }

  hasNodes(): boolean {
    return this.store.hasNodes();
  }

  /** The files that were left out or could not be linked, and the link passes that failed, each with its reason. */
  gaps(): readonly Gap[] {
    return this.memo('gaps', () => {
      const skipped = this.rows.skipped().map((file) => ({ file, reason: file.skipped }));
      const failed = this.store
        .linkFailures()
        .map(([id, failure]) => ({ file: this.fileById(id) as IndexedFile, ...failure }));
      return [...skipped, ...failed].sort((a, b) => compareText(a.file.path, b.file.path));
    });
  }

  file(path: string): IndexedFile | undefined {
    return this.rows.withPath(path);
  }

  fileById(id: number): IndexedFile | undefined {
    return this.rows.withId(id);
  }

  /** A language or reader by its name, which is a file's `language` or `linkLanguage`. */
  language(name: string): Language | undefined {
    return [...this.registry.all('languages'), ...this.registry.all('readers')].find((one) => one.name === name);
  }

  /** The stored text of a file whose bytes do not show it, such as a PDF, or of a manifest. */
  storedText(file: IndexedFile): string | undefined {
    return this.store.text(file.id);
  }

  /** The `data` that a link pass gave. */
  passData<Data>(pass: string): Data | undefined {
    const row = this.file(PASS_FOLDER + pass);
    return (row && this.memo(row, () => JSON.parse(this.store.text(row.id) ?? 'null'))) ?? undefined;
  }

  symbol(key: number): GraphSymbol | undefined {
    const known = this.symbols.get(key);
    const row = known ? undefined : this.store.node(key);
    return row ? this.adopt(row) : known;
  }

  symbolById(id: string): GraphSymbol | undefined {
    const [path = ''] = id.split('::', 1);
    const file = this.file(path);
    // A slot is the hash of the id, unless two of them collided.
    const likely =
      file && this.symbol(nodeKey(file.id, id === path ? FILE_SLOT : hashText(id.slice(path.length + 2)) >>> 2));
    if (likely?.id === id) return likely;
    return this.symbolsIn(path).find((symbol) => symbol.id === id) ?? this.passSymbols().get(id);
  }

  /** A file's own node, then its symbols in source order. */
  symbolsIn(path: string): readonly GraphSymbol[] {
    const file = this.file(path);
    return file ? this.adoptAll([...this.store.nodesOf(file.id), ...this.store.passNodesIn(path)]) : [];
  }

  holdsKind(file: IndexedFile, kind: string): boolean {
    return this.store.holdsKind(file.id, kind);
  }

  /** The nodes that link passes added, by id. */
  passSymbols(): ReadonlyMap<string, GraphSymbol> {
    return this.memo('pass symbols', () => {
      const passes = this.rows.passes();
      return new Map(
        this.adoptAll(passes.flatMap(({ id }) => this.store.nodesOf(id))).map((symbol) => [symbol.id, symbol]),
      );
    });
  }

  /** Every node, in an order that is the same for every index of the same files. */
  *allSymbols(): Generator<GraphSymbol> {
    for (const { id } of this.files()) yield* this.adoptAll(this.store.nodesOf(id));
    yield* this.passSymbols().values();
  }

  /** The innermost symbol around a line, or the file. */
  symbolAt(path: string, line: number): GraphSymbol | undefined {
    return this.symbolsIn(path).findLast(
      ({ file, startLine, endLine }) => file.path === path && startLine <= line && line <= endLine,
    );
  }

  /** A file's own node. One that no language or reader takes gets a stand-in, which has no edges. */
  nodeOf(file: IndexedFile): GraphSymbol {
    const key = nodeKey(file.id, FILE_SLOT);
    const row: NodeRow = [key, '', fileNameOf(file.path), 'file', 1, file.lines, 1, NO_SLOT, 0, '', '', 0, null];
    return this.symbol(key) ?? new GraphSymbol(row, file, this);
  }

  /** A file's own symbols around a line, outermost first. It does not read the others. */
  symbolsAround(file: IndexedFile, line: number): readonly GraphSymbol[] {
    return this.adoptAll(this.store.nodesAround(file.id, line));
  }

  /** In one file, or in all. Ignores case in ASCII. */
  symbolsNamed(name: string, file?: IndexedFile): readonly GraphSymbol[] {
    return this.adoptAll(this.store.nodesNamed(name, file?.id));
  }

  /** It reads every node, so it belongs in a derivation. */
  symbolsOfKinds(kinds: readonly string[]): readonly GraphSymbol[] {
    return this.adoptAll(this.store.nodesOfKinds(kinds));
  }

  /** Symbols whose name holds some text; the shortest names, if there are more than `limit`. */
  symbolsContaining(text: string, limit: number): readonly GraphSymbol[] {
    return this.adoptAll(this.store.nodesContaining(text, limit));
  }

  /** Its qualified name if that means no other symbol, else its id. */
  distinctName(symbol: GraphSymbol): string {
    const { name, qualifiedName, id } = symbol;
    if (qualifiedName === id) return id;
    return this.memo(symbol, () => {
      // The id of a link pass's node need not end in its name.
      const namesakes =
        symbol.path === symbol.file.path
          ? this.adoptAll(this.store.nodesEndingIn(name, qualifiedName, MAX_NAMESAKES))
          : this.symbolsNamed(name);
      const meant = namesakes.length < MAX_NAMESAKES ? withoutEchoes(namesakes) : [];
      return meant.length === 1 && meant[0]?.key === symbol.key ? qualifiedName : id;
    });
  }

  namesStartingWith(prefix: string): string[] {
    return this.store.namesStartingWith(prefix);
  }

  parent({ parentKey }: GraphSymbol): GraphSymbol | undefined {
    return parentKey === undefined ? undefined : this.symbol(parentKey);
  }

  children(symbol: GraphSymbol): GraphSymbol[] {
    return this.symbolsIn(symbol.file.path).filter(({ parentKey }) => parentKey === symbol.key);
  }

  /** A callable's parameters and result, as its language declared them to the linker. */
  signatureOf(symbol: GraphSymbol): Signature | undefined {
    if (!symbol.is('callable')) return undefined;
    const bySlot = this.memo(`declarations ${symbol.file.id}`, () => {
      const summary = this.store.summary(symbol.file.id);
      return groupBy(summary ? new FactsDecoder(symbol.file, summary).all() : [], ({ slot }) => slot);
    });
    return signatureOf(bySlot.get(symbol.slot) ?? []);
  }

  /** The sites that use a symbol, in no set order. `contains` is not among them: see `parent`. */
  incoming({ key }: { key: number }, relations?: readonly string[]): Site[] {
    return this.sitesAt('target', ownerOfKey(key), key % SLOTS_PER_FILE, relations);
  }

  outgoing({ key }: { key: number }, relations?: readonly string[]): Site[] {
    return this.sitesAt('source', ownerOfKey(key), key % SLOTS_PER_FILE, relations);
  }

  /** The sites that point at any symbol of a file. */
  sitesInto(file: IndexedFile, relations?: readonly string[]): Site[] {
    return this.sitesAt('target', file.id, undefined, relations);
  }

  /** The sites that start at any symbol of a file. */
  sitesFrom(file: IndexedFile, relations?: readonly string[]): Site[] {
    return this.sitesAt('source', file.id, undefined, relations);
  }

  /** Calls of the symbol's name whose receiver is unknown. They may or may not reach it. */
  possibleSites(symbol: GraphSymbol): Site[] {
    if (symbol.isFile || symbol.kind === 'test') return [];
    const name = (symbol.kind === 'constructor' && this.parent(symbol)?.name) || symbol.name;
    // A function declared inside another cannot be reached by name from other files.
    const isLocal = symbol.flags & SymbolFlag.Local && symbol.kind === 'function';
    return this.allPossibleSites(hashText(name))
      .filter(({ sourceKey }) => !isLocal || ownerOfKey(sourceKey) === symbol.file.id)
      .map(({ sourceKey, line }) => new Site(this, sourceKey, symbol.key, 'calls', 'AMBIGUOUS', line));
  }

  allPossibleSites(nameHash?: number): PossibleSite[] {
    const load = () => new Records(this.store.possibleSites(), PossibleCell.Width, PossibleCell.Name);
    const records = this.memo('possible', load);
    const cell = (at: number) => records.cells[at] as number;
    return records.find(nameHash).map((at) => ({
      nameHash: cell(at + PossibleCell.Name),
      sourceKey: nodeKey(cell(at + PossibleCell.Owner), cell(at + PossibleCell.Slot)),
      line: cell(at + PossibleCell.Line),
    }));
  }

  /** The lines of a file on which a name is proven to be a builtin's or a dependency's, once for each such use. */
  foreignLines(file: IndexedFile, name: string): number[] {
    return this.store.linesNoted(file.id, name);
  }

  /** The lines of a file that reach a member through a type that only inherits it. */
  linesThrough(file: IndexedFile, type: string, member: string): number[] {
    return this.store.linesNoted(file.id, `${type}.${member}`);
  }

  /** References to names that their owner lacks, and calls whose arguments do not fit: in one file, or in all. */
  brokenReferences(file?: IndexedFile): Located<BrokenReference>[] {
    const read = ([name, from, line, relation, problem, fromFile, cause]: BrokenRow) => ({
      name,
      from,
      line,
      relation,
      problem,
      fromFile,
      cause,
    });
    if (!file) return this.located('broken', undefined, read);
    // A link pass keeps those that it found under its own row.
    const ofPasses = this.memo('broken in passes', () =>
      this.rows.passes().flatMap((row) => this.located('broken', row, read)),
    );
    return [...this.located('broken', file, read), ...ofPasses].filter((one) => one.file.id === file.id);
  }

  packageUses(file?: IndexedFile): Located<PackageUse>[] {
    const read = ([name, path, isStandard, relation, from, line]: PackageRow) => ({
      package: name,
      path,
      isStandard: isStandard === 1,
      relation,
      from,
      line,
    });
    return this.located('packages', file, read);
  }

  nodeCount(): number {
    return this.memo('node count', () => this.store.nodeCount());
  }

  /** Each kind of node with its count, largest first. */
  kindCounts(): [string, number][] {
    return this.memo('kind counts', () => this.store.kindCounts());
  }

  /** Reads every node and site. On a server, use it inside a derivation. */
  topology(): Topology {
    return this.memo('topology', () => new Topology(this.store, this.relationsByCode, this.vocabulary));
  }

  integrityProblems(): string[] {
    return this.store.integrityProblems();
  }

  private adopt(row: NodeRow): GraphSymbol {
    if (this.symbols.size >= MAX_CACHED) this.symbols.clear();
    return cached(
      this.symbols,
      row[0],
      () => new GraphSymbol(row, this.fileById(ownerOfKey(row[0])) as IndexedFile, this),
    );
  }

  private adoptAll(rows: readonly NodeRow[]): GraphSymbol[] {
    return rows.map((row) => this.adopt(row)).sort(inSourceOrder);
  }

  private located<Row, Use extends { from: number; fromFile?: number | undefined }>(
    column: 'broken' | 'packages',
    only: IndexedFile | undefined,
    read: (row: Row) => Use,
  ): Located<Use>[] {
    return this.store
      .unlinked<Row>(column, only?.id)
      .map(([id, rows]) => ({ file: this.fileById(id) as IndexedFile, rows }))
      .sort((a, b) => compareText(a.file.path, b.file.path))
      .flatMap(({ file: owner, rows }) =>
        rows.map(read).map((use) => {
          const file = this.fileById(use.fromFile ?? owner.id) as IndexedFile;
          return { ...use, file, sourceKey: nodeKey(file.id, use.from) };
        }),
      );
  }

  private sitesAt(
    end: 'source' | 'target',
    owner: number,
    slot: number | undefined,
    relations?: readonly string[],
  ): Site[] {
    const slotColumn = end === 'source' ? SiteCell.SourceSlot : SiteCell.TargetSlot;
    const load = () => new Records(this.store.sites(end, owner), SiteCell.Width, slotColumn);
    const records = cached(this.sitesByOwner[end], owner, load);
    const cell = (at: number) => records.cells[at] as number;
    const sites: Site[] = [];
    for (const at of records.find(slot)) {
      const code = cell(at + SiteCell.Relation);
      const relation = this.relationsByCode.get(code & ~1) as string;
      if (relations && !relations.includes(relation)) continue;
      const source = nodeKey(cell(at + SiteCell.SourceOwner), cell(at + SiteCell.SourceSlot));
      const target = nodeKey(cell(at + SiteCell.TargetOwner), cell(at + SiteCell.TargetSlot));
      const confidence = code & 1 ? 'INFERRED' : 'EXTRACTED';
      sites.push(new Site(this, source, target, relation, confidence, cell(at + SiteCell.Line)));
    }
    return sites;
  }
}
