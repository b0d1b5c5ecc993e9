import { FILE_SLOT, NO_SLOT, SymbolFlag } from '../facts/facts.js';
import { type KindTrait, Vocabulary } from '../plugin/vocabulary.js';
import type { FileRow } from '../store/index-reader.js';
import { type NodeRow, SLOTS_PER_FILE } from '../store/node-rows.js';

import type { Graph } from './graph.js';
import type { SymbolParameter } from './signature.js';

export type IndexedFile = FileRow;

/** A node of the graph: a symbol, a file, or something that a link pass added. */
export class GraphSymbol {
  /** Stable across edits, but not across rebuilds: store `id` in notes, and `key` only in derived data. */
  readonly key: number;
  /** `path::Type.member`, or the path for a file. */
  readonly id: string;
  /** The id without its path. */
  readonly qualifiedName: string;
  readonly name: string;
  readonly kind: string;
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
  /** The line that holds its name, below any decorators and docs. */
  readonly line: number;
  /** The key of the symbol or file around it. */
  readonly parentKey: number | undefined;
  /** A `SymbolFlag` mask. */
  readonly flags: number;
  readonly signature: string;
  /** The first paragraph of its doc. */
  readonly doc: string;
  /** A hash of its own tokens, without its name, comments, layout and nested symbols. */
  readonly structure: number;
  readonly #graph: Graph | undefined;

  /** `file` is its owner: for a node of a link pass, that pass's row rather than the file at `path`. */
  constructor(
    row: NodeRow,
    readonly file: IndexedFile,
    graph?: Graph,
  ) {
    const [key, localId, name, kind, startLine, endLine, line, parent, flags, signature, doc, structure, path] = row;
    this.key = key;
    this.id = path !== null ? localId : localId ? `${file.path}::${localId}` : file.path;
    this.qualifiedName = path !== null ? name : localId || file.path;
    this.name = name;
    this.kind = kind;
    this.path = path ?? file.path;
    this.startLine = startLine;
    this.endLine = endLine;
    this.line = line;
    this.parentKey = parent === NO_SLOT ? undefined : key - this.slot + parent;
    this.flags = flags;
    this.signature = signature;
    this.doc = doc;
    this.structure = structure;
    this.#graph = graph;
  }

  /** Whether its kind has any of these traits. */
  is(...traits: KindTrait[]): boolean {
    return (this.#graph?.vocabulary ?? new Vocabulary()).kindIs(this.kind, ...traits);
  }

  /** What a caller passes, so without a `self`. Absent if it is no callable, or its language does not say. */
  get parameters(): readonly SymbolParameter[] | undefined {
    return this.#graph?.signatureOf(this)?.parameters;
  }

  get slot(): number {
    return this.key % SLOTS_PER_FILE;
  }

  get isFile(): boolean {
    return this.slot === FILE_SLOT;
  }

  get isTest(): boolean {
    return (this.flags & SymbolFlag.Test) !== 0;
  }

  /** `path:start-end`. */
  get place(): string {
    if (this.isFile || this.startLine === 0) return this.path;
    return `${this.path}:${this.startLine}${this.endLine > this.startLine ? `-${this.endLine}` : ''}`;
  }

  /** The form that every JSON answer gives a symbol. */
  toJSON(): Record<string, unknown> {
    const { id, name, kind, path, startLine, endLine } = this;
    return { id, name, kind, file: path, start_line: startLine, end_line: endLine };
  }
}

/** Narrows symbols of one name to the likely ones: code wins over a heading, and a type over its constructors. */
export function withoutEchoes(found: readonly GraphSymbol[]): readonly GraphSymbol[] {
  const code = found.filter(({ file }) => file.category === 'code');
  const own = code.filter(({ kind }) => kind !== 'constructor');
  return [own, code].find((some) => some.length > 0) ?? found;
}
