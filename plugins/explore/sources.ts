import { cached } from 'spangraph/plugin';
import { type GraphSymbol, type IndexedFile, SourceFile } from 'spangraph/tool';
import type { Context } from './context.js';

/** The files of one answer, each read once. */
export class Sources {
  private readonly files = new Map<string, SourceFile>();

  constructor(private readonly context: Context) {}

  ofFile(file: IndexedFile): SourceFile {
    return cached(this.files, file.path, () => new SourceFile(this.context, file));
  }

  /** A node that a link pass added may stand in no file. */
  of({ path }: GraphSymbol): SourceFile | undefined {
    const file = this.context.graph.file(path);
    return file && this.ofFile(file);
  }

  lineOf(symbol: GraphSymbol, line: number): string {
    return this.of(symbol)?.lines[line - 1] ?? '';
  }
}
