/** A syntax tree flattened into typed arrays, and the small node API that plugins read it through. */
import type { LineIndex } from './lines.js';

/** Nodes deeper than this are dropped, so that extractors may recurse. */
export const MAX_SYNTAX_DEPTH = 1000;

export const NodeFlag = { Named: 1, Comment: 2, Missing: 4 } as const;

/** The columns of one node in `FlatTree.cells`. Nodes are in preorder, so a subtree is a range. */
export const Cell = { Type: 0, Field: 1, Flags: 2, Start: 3, End: 4, Parent: 5, After: 6, Width: 7 } as const;

/** A grammar's names, by the numbers in the cells. */
export interface Vocabulary {
  readonly types: readonly string[];
  readonly fields: readonly (string | undefined)[];
}

export interface FlatTree {
  readonly cells: Int32Array;
  readonly size: number;
  readonly isCut: boolean;
}

export class SyntaxTree {
  readonly cells: Int32Array;
  readonly size: number;
  private readonly nodes: (SyntaxNode | undefined)[];

  constructor(
    flat: FlatTree,
    readonly vocabulary: Vocabulary,
    readonly text: string,
    readonly lines: LineIndex,
  ) {
    this.cells = flat.cells;
    this.size = flat.size;
    this.nodes = new Array(flat.size);
  }

  /** The same nodes as part of a larger text, in which they start at `offset`. This tree is of no use afterwards. */
  moveInto(text: string, lines: LineIndex, offset: number): SyntaxTree {
    const { cells, size } = this;
    for (let index = 0; index < size; index++) {
      for (const column of [Cell.Start, Cell.End]) {
        cells[index * Cell.Width + column] = Math.max(0, this.cell(index, column) + offset);
      }
    }
    return new SyntaxTree({ cells, size, isCut: false }, this.vocabulary, text, lines);
  }

  cell(index: number, column: number): number {
    return this.cells[index * Cell.Width + column] as number;
  }

  typeAt(index: number): string {
    return this.vocabulary.types[this.cell(index, Cell.Type)] ?? 'ERROR';
  }

  node(index: number): SyntaxNode {
    let node = this.nodes[index];
    if (!node) {
      node = new SyntaxNode(this, index, this.typeAt(index));
      this.nodes[index] = node;
    }
    return node;
  }
}

/** One node. The same node is always the same object, so it can key a map. Offsets are UTF-16; lines count from 1. */
export class SyntaxNode {
  private namedChildren: SyntaxNode[] | undefined;

  constructor(
    readonly tree: SyntaxTree,
    readonly index: number,
    readonly type: string,
  ) {}

  get start(): number {
    return this.tree.cell(this.index, Cell.Start);
  }

  get end(): number {
    return this.tree.cell(this.index, Cell.End);
  }

  get text(): string {
    return this.tree.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.tree.lines.lineAt(this.start);
  }

  get endLine(): number {
    return this.tree.lines.lineAt(Math.max(this.start, this.end - 1));
  }

  get isNamed(): boolean {
    return (this.tree.cell(this.index, Cell.Flags) & NodeFlag.Named) !== 0;
  }

  get isComment(): boolean {
    return (this.tree.cell(this.index, Cell.Flags) & NodeFlag.Comment) !== 0;
  }

  /** Whether error recovery invented this token. */
  get isMissing(): boolean {
    return (this.tree.cell(this.index, Cell.Flags) & NodeFlag.Missing) !== 0;
  }

  get parent(): SyntaxNode | undefined {
    return this.index === 0 ? undefined : this.tree.node(this.tree.cell(this.index, Cell.Parent));
  }

  /** The field of its parent that this node fills. */
  get fieldName(): string | undefined {
    return this.tree.vocabulary.fields[this.tree.cell(this.index, Cell.Field)];
  }

  /** Named children, without comments. */
  get children(): readonly SyntaxNode[] {
    if (this.namedChildren) return this.namedChildren;
    const { tree, index, after } = this;
    // Counted first: an array that grows starts with room for seventeen, and most nodes have two.
    let count = 0;
    for (let at = index + 1; at < after; at = tree.cell(at, Cell.After)) {
      if (tree.cell(at, Cell.Flags) === NodeFlag.Named) count++;
    }
    const found = new Array<SyntaxNode>(count);
    for (let at = index + 1, position = 0; position < count; at = tree.cell(at, Cell.After)) {
      if (tree.cell(at, Cell.Flags) === NodeFlag.Named) found[position++] = tree.node(at);
    }
    this.namedChildren = found;
    return found;
  }

  /** Every child: punctuation, keywords and comments too. */
  get allChildren(): SyntaxNode[] {
    const { tree } = this;
    const found: SyntaxNode[] = [];
    for (let at = this.index + 1, end = this.after; at < end; at = tree.cell(at, Cell.After)) found.push(tree.node(at));
    return found;
  }

  /** The sibling before, of any sort. */
  get previous(): SyntaxNode | undefined {
    const { tree } = this;
    const parent = tree.cell(this.index, Cell.Parent);
    let at = this.index - 1;
    if (at <= parent) return undefined;
    while (tree.cell(at, Cell.Parent) !== parent) at = tree.cell(at, Cell.Parent);
    return tree.node(at);
  }

  /** The sibling after, of any sort. */
  get next(): SyntaxNode | undefined {
    const { parent, after } = this;
    return parent && after < parent.after ? this.tree.node(after) : undefined;
  }

  field(name: string): SyntaxNode | undefined {
    const { tree } = this;
    for (let at = this.index + 1, end = this.after; at < end; at = tree.cell(at, Cell.After)) {
      if (tree.vocabulary.fields[tree.cell(at, Cell.Field)] === name) return tree.node(at);
    }
    return undefined;
  }

  /** The named children that fill a repeated field. */
  fields(name: string): SyntaxNode[] {
    return this.children.filter((child) => child.fieldName === name);
  }

  /** The first child of this type. Keywords and punctuation count: `node.child('async')`. */
  child(type: string): SyntaxNode | undefined {
    const { tree } = this;
    for (let at = this.index + 1, end = this.after; at < end; at = tree.cell(at, Cell.After)) {
      if (tree.typeAt(at) === type) return tree.node(at);
    }
    return undefined;
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  /** Descendants of these types in source order, not looking inside nodes of the `stopAt` types. */
  descendants(types: string | ReadonlySet<string>, stopAt?: ReadonlySet<string>): SyntaxNode[] {
    const { tree } = this;
    const found: SyntaxNode[] = [];
    for (let at = this.index + 1, end = this.after; at < end; ) {
      const type = tree.typeAt(at);
      if (typeof types === 'string' ? type === types : types.has(type)) found.push(tree.node(at));
      at = stopAt?.has(type) ? tree.cell(at, Cell.After) : at + 1;
    }
    return found;
  }

  /** The nearest ancestor of one of these types. */
  closest(...types: string[]): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !types.includes(node.type)) node = node.parent;
    return node;
  }

  /** The subtree as an S-expression, for writing extractors. */
  toString(): string {
    const field = this.fieldName ? `${this.fieldName}: ` : '';
    const parts = this.allChildren.filter((child) => child.isNamed || child.fieldName);
    return `${field}(${this.type} ${parts.length > 0 ? parts.join(' ') : JSON.stringify(this.text)})`;
  }

  private get after(): number {
    return this.tree.cell(this.index, Cell.After);
  }
}
