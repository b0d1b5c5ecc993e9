/** A file's text, for tools that show single lines of it. */
import type { GraphSymbol, IndexedFile } from '../../core/graph/symbol.js';
import type { ToolContext } from '../../core/plugin/tool.js';
import { LineIndex } from '../../core/syntax/lines.js';
import { excerpt } from './accounting/fields.js';

export function shorten(text: string, length: number): string {
  const characters = [...text.slice(0, length * 2)];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

/** It reads each part when first asked, and must not be kept past the call. */
export class SourceFile {
  readonly text: string;
  #lines: readonly string[] | undefined;
  #index: LineIndex | undefined;
  #comments: readonly boolean[] | undefined;
  #symbols: readonly GraphSymbol[] | undefined;

  constructor(
    private readonly context: Pick<ToolContext, 'project' | 'graph'>,
    readonly file: IndexedFile,
  ) {
    this.text = context.project.text(context.graph, file.path) ?? '';
  }

  get lines(): readonly string[] {
    this.#lines ??= this.text.split('\n');
    return this.#lines;
  }

  lineAt(offset: number): number {
    this.#index ??= new LineIndex(this.text);
    return this.#index.lineAt(offset);
  }

  /** Whether a line starts in a comment or a doc. False if the file was not parsed. */
  isComment(line: number): boolean {
    if (!this.#comments) {
      const regions = this.context.graph.regionsOf(this.file);
      let end = -1;
      this.#comments = this.lines.map((text) => {
        end += text.length + 1;
        return regions?.at(end - text.trimStart().length) === 'comment';
      });
    }
    return this.#comments[line - 1] ?? false;
  }

  /** The innermost symbol around a line, or the file's own node if it has one. */
  symbolAt(line: number): GraphSymbol | undefined {
    this.#symbols ??= this.context.graph.symbolsIn(this.file.path).filter(({ file }) => file.id === this.file.id);
    return this.#symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  }

  /** A line as an answer shows it: without its indentation and a setting's secret value, and cut around `column`. */
  shown(line: number, column = 0): string {
    return excerpt({ file: this.file, text: this.lines[line - 1] ?? '', column });
  }
}
