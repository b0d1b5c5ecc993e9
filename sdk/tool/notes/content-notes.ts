/**
 * Notes that belong to a symbol's content rather than to its place. A note lapses when its symbol is edited, returns
 * when the edit is undone, and follows the symbol to another file.
 */

import type { ZodType, z as zod } from 'zod';
import type { Graph } from '../../../core/graph/graph.js';
import type { GraphSymbol } from '../../../core/graph/symbol.js';
import type { Project } from '../../../core/project/project.js';
import type { KeyValueStore } from '../../../core/store/key-value.js';
import { cached, groupBy } from '../../../core/util/collections.js';
import { hashText } from '../../../core/util/hash.js';
import { fileNameOf } from '../../../core/util/paths.js';
import { contentOfMedia, isMedia, mediaIn, sizeOfMedia } from './media.js';

/** What a note was written about. */
export interface Subject {
  readonly id: string;
  readonly path: string;
  readonly name: string;
  readonly content: string;
  /** While its file is unchanged a note holds, even if a new release computes `content` differently. Media has none. */
  readonly fileHash?: string;
}

export interface Note<Value> extends Subject {
  readonly value: Value;
}

interface Loaded<Value> {
  readonly revision: number;
  readonly byName: ReadonlyMap<string, Note<Value>[]>;
  readonly ofMedia: readonly Note<Value>[];
  /** The symbol that each note was matched to in its own file. An entry is valid until that file's version changes. */
  readonly atHome: Map<Note<Value>, { version: string; symbol: GraphSymbol | undefined }>;
}

/** Its own tokens and the names of its members, so that an edit inside a member is not an edit of it. */
export function contentOf(symbol: GraphSymbol, members: readonly GraphSymbol[]): string {
  const names = members.map(({ name }) => name).sort();
  // A file's `structure` covers its members too.
  const tokens = symbol.isFile && symbol.file.category === 'code' && members.length > 0 ? '' : symbol.structure;
  return `${symbol.kind} ${tokens} ${hashText(names.join('\n'))}`;
}

export function membersOf(graph: Graph, { path, key }: GraphSymbol): readonly GraphSymbol[] {
  const byParent = graph.memo(`members in ${path}`, () => groupBy(graph.symbolsIn(path), (one) => one.parentKey));
  return byParent.get(key) ?? [];
}

/** The symbol's lines, with each member cut down to what `instead` gives. */
export function ownLines(
  graph: Graph,
  symbol: GraphSymbol,
  lines: readonly string[],
  instead: (member: GraphSymbol) => string[],
): string[] {
  const parts: string[][] = [];
  let next = symbol.startLine;
  for (const member of membersOf(graph, symbol)) {
    if (member.startLine < next || member.endLine > symbol.endLine || member.file !== symbol.file) continue;
    if (member.startLine === symbol.line && !symbol.isFile) continue;
    parts.push(lines.slice(next - 1, member.startLine - 1), instead(member));
    next = member.endLine + 1;
  }
  return [...parts.flat(), ...lines.slice(next - 1, symbol.endLine)];
}

/** Among equal symbols, the one that kept the most of its id. None, if that does not settle it. */
function heirAmong(candidates: readonly GraphSymbol[], { id, path }: Subject): GraphSymbol | undefined {
  const localId = id.slice(path.length);
  const sameName = candidates.filter((symbol) => symbol.id.slice(symbol.path.length) === localId);
  const sameFile = sameName.filter((symbol) => fileNameOf(symbol.path) === fileNameOf(path));
  return [candidates, sameName, sameFile].find(({ length }) => length === 1)?.[0];
}

/** One kind of note, such as summaries. */
export class NoteKind<Value> {
  private readonly loaded = new WeakMap<Project, Loaded<Value>>();

  constructor(
    private readonly plugin: string,
    private readonly prefix: string,
  ) {}

  /** For a manifest's `sharedNotes`. */
  schema(z: typeof zod, value: ZodType): Record<string, ZodType> {
    const text = z.string();
    return {
      [this.prefix]: z.object({ id: text, path: text, name: text, content: text, fileHash: text.optional(), value }),
    };
  }

  read(store: KeyValueStore): Note<Value>[] {
    return store.entries<Note<Value>>(this.prefix).map(([, note]) => note);
  }

  /** All or nothing. Notes on other versions of a symbol stay, for when its branch is checked out again. */
  save(project: Project, notes: readonly Note<Value>[]): void {
    project.notes(this.plugin).setMany(notes.map((note) => [`${this.prefix}${note.id}\n${note.content}`, note]));
  }

  in(project: Project, graph: Graph): PlacedNotes<Value> {
    const store = project.notes(this.plugin);
    const { revision } = store;
    let loaded = this.loaded.get(project);
    if (loaded?.revision !== revision) {
      const all = this.read(store);
      const notes = all.filter(({ fileHash }) => fileHash);
      const ofMedia = all.filter(({ fileHash }) => !fileHash);
      loaded = { revision, ofMedia, byName: groupBy(notes, ({ name }) => name), atHome: new Map() };
      this.loaded.set(project, loaded);
    }
    const latest = graph.memo<{ loaded?: Loaded<Value>; placed?: PlacedNotes<Value> }>(this, () => ({}));
    if (latest.loaded !== loaded) Object.assign(latest, { loaded, placed: new PlacedNotes(project, graph, loaded) });
    return latest.placed as PlacedNotes<Value>;
  }
}

export function subjectOf(project: Project, graph: Graph, symbol: GraphSymbol): Subject {
  const { id, path, name, file } = symbol;
  if (isMedia(symbol)) return { id, path, name, content: contentOfMedia(project, symbol) };
  // The node of a link pass has no tokens, and no file of its own.
  if (file.path !== path) return { id, path, name, content: symbol.kind, fileHash: 'none' };
  return { id, path, name, content: contentOf(symbol, membersOf(graph, symbol)), fileHash: file.hash };
}

type Placement<Value> = readonly [GraphSymbol, Note<Value>];

/** The notes of one kind that hold in one graph. */
export class PlacedNotes<Value> {
  private readonly placementsByName = new Map<string, ReadonlyMap<number, Placement<Value>>>();
  private readonly namesakes = new Map<string, readonly GraphSymbol[]>();
  private placements: readonly Placement<Value>[] | undefined;

  constructor(
    private readonly project: Project,
    private readonly graph: Graph,
    private readonly loaded: Loaded<Value>,
  ) {}

  of(symbol: GraphSymbol): Note<Value> | undefined {
    if (!isMedia(symbol)) return this.named(symbol.name).get(symbol.key)?.[1];
    if (this.loaded.ofMedia.length === 0) return undefined;
    const size = sizeOfMedia(this.project, symbol);
    const likely = this.loaded.ofMedia.filter(({ content }) => Number.parseInt(content, 10) === size);
    return this.place(likely, (note) => this.findMedia(note)).get(symbol.key)?.[1];
  }

  all(): Placement<Value>[] {
    this.placements ??= [...this.loaded.byName.keys()].flatMap((name) => [...this.named(name).values()]);
    // Media can change within one revision of the graph.
    return [...this.placements, ...this.place(this.loaded.ofMedia, (note) => this.findMedia(note)).values()];
  }

  private named(name: string): ReadonlyMap<number, Placement<Value>> {
    const notes = this.loaded.byName.get(name);
    if (!notes) return new Map();
    return cached(this.placementsByName, name, () => this.place(notes, (note) => this.find(note)));
  }

  /** A symbol's own note wins over one that it inherits. */
  private place(notes: readonly Note<Value>[], find: (note: Note<Value>) => GraphSymbol | undefined) {
    const placements = new Map<number, Placement<Value>>();
    for (const note of notes) {
      const symbol = find(note);
      if (symbol && (symbol.id === note.id || !placements.has(symbol.key))) placements.set(symbol.key, [symbol, note]);
    }
    return placements;
  }

  private find(note: Note<Value>): GraphSymbol | undefined {
    const { graph, project } = this;
    const file = graph.file(note.path);
    const version = `${graph.meta.id} ${file?.id} ${file?.hash}`;
    const known = this.loaded.atHome.get(note);
    if (known?.version === version) return known.symbol;

    const isSame = (symbol: GraphSymbol) =>
      symbol.name === note.name && subjectOf(project, graph, symbol).content === note.content;
    const original = graph.symbolById(note.id);
    if (!original) {
      return heirAmong(cached(this.namesakes, note.name, () => graph.symbolsNamed(note.name)).filter(isSame), note);
    }
    // Twins in one file are numbered, so a new one can take the id of another.
    const isTwin = (symbol: GraphSymbol) => symbol.parentKey === original.parentKey && isSame(symbol);
    const holds = file?.hash === note.fileHash || isSame(original);
    const symbol = holds ? original : heirAmong(graph.symbolsIn(note.path).filter(isTwin), note);
    if (original.file === file) this.loaded.atHome.set(note, { version, symbol });
    return symbol;
  }

  private findMedia(note: Subject): GraphSymbol | undefined {
    const { graph, project } = this;
    const isSame = (symbol: GraphSymbol) => contentOfMedia(project, symbol) === note.content;
    const original = graph.symbolById(note.id);
    if (original) return isSame(original) ? original : undefined;
    const bySize = graph.memo('media by size', () => groupBy(mediaIn(graph), (symbol) => sizeOfMedia(project, symbol)));
    return bySize.get(Number.parseInt(note.content, 10))?.find(isSame);
  }
}
