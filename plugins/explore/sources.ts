import { cached } from 'spangraph/plugin';
import { type GraphSymbol, SourceFile } from 'spangraph/tool';
import type { Context } from './context.js';

/** The files of one answer, each read once. */
export class Sources {
  private readonly files = new Map<string, SourceFile | undefined>();

  constructor(private readonly context: Context) {}

  /** A node that a link pass added may stand in no file. */
  of({ path }: GraphSymbol): SourceFile | undefined {
    return cached(this.files, path, () => {
      const file = this.context.graph.file(path);
      return file && new SourceFile(this.context, file);
    });
  }

  lineOf(symbol: GraphSymbol, line: number): string {
    return this.of(symbol)?.lines[line - 1] ?? '';
  }
}
