/** Code that a template is compiled to, and the way back from its offsets to the template's own. */
import type { Range, SymbolDraft } from './drafts.js';
import type { FileBuilder } from './file-builder.js';
import type { Snippet } from './template.js';

/**
 * A snippet stands for its range of the template, whatever its text. A plain string is scaffolding: the symbols and
 * references that it spells are left out of the graph, though its declarations hold.
 */
export type Piece = string | Snippet;

interface Mapping extends Range {
  readonly source: Range;
}

function keep<Item>(items: Item[], test: (item: Item) => boolean): void {
  let length = 0;
  for (const item of items) if (test(item)) items[length++] = item;
  items.length = length;
}

export class CompiledCode {
  readonly text: string;
  private readonly mappings: Mapping[] = [];

  constructor(
    private readonly template: string,
    pieces: readonly Piece[],
  ) {
    let text = '';
    for (const piece of pieces) {
      const start = text.length;
      text += typeof piece === 'string' ? piece : piece.text;
      if (typeof piece !== 'string' && text.length > start)
        this.mappings.push({ start, end: text.length, source: piece });
    }
    this.text = text;
  }

  /** Gives the file the template's text again, and moves all that was recorded to its place there. */
  restore(file: FileBuilder): void {
    keep(file.symbols, ({ nameStart }) => this.isWritten(nameStart));
    keep(file.references, ({ at }) => this.isWritten(at.start));
    const kept = new Set<SymbolDraft | undefined>(file.symbols);
    for (const declaration of file.declarations) if (!kept.has(declaration.symbol)) declaration.symbol = undefined;
    for (const symbol of file.symbols)
      Object.assign(symbol, this.rangeOf(symbol), { nameStart: this.startOf(symbol.nameStart) });
    for (const [index, one] of file.references.entries()) file.references[index] = { ...one, at: this.rangeOf(one.at) };
    for (const [index, one] of file.findings.entries()) file.findings[index] = { ...one, at: this.rangeOf(one.at) };
    file.setText(this.template);
    file.root = undefined;
  }

  /** The index of the first mapping that ends after an offset. */
  private indexAfter(offset: number): number {
    let [low, high] = [0, this.mappings.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.mappings[middle] as Mapping).end > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private isWritten(offset: number): boolean {
    const mapping = this.mappings[this.indexAfter(offset)];
    return mapping !== undefined && mapping.start <= offset;
  }

  /** A range that starts in scaffolding is moved to start at the next snippet. */
  private startOf(offset: number): number {
    const mapping = this.mappings[this.indexAfter(offset)];
    return mapping ? placeIn(mapping, offset) : this.template.length;
  }

  /** A range that ends in scaffolding is cut back to the end of the snippet before. */
  private rangeOf(range: Range): Range {
    const start = this.startOf(range.start);
    const last = this.mappings[this.indexAfter(range.end - 1) - (this.isWritten(range.end - 1) ? 0 : 1)];
    return { start, end: Math.max(start, last ? placeIn(last, range.end) : 0) };
  }
}

function placeIn({ start, end, source }: Mapping, offset: number): number {
  return offset >= end ? source.end : Math.min(source.start + Math.max(0, offset - start), source.end);
}
