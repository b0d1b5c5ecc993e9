/** Finds our file and our symbol for each of Graphify's nodes, which have a name and a start line but no span. */
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { cached, fileNameOf, groupBy, relativeInside } from 'spangraph/plugin';
import type { Graph, GraphSymbol } from 'spangraph/tool';
import type { TheirNode } from './read.js';

/** `.send()`, `Client::send(int)`, `List<T>` and `send` all name `send` or `List`. */
function bareName(label: string): string {
  const bare = label.replace(/\(.*\)$|(?<=\w)<.*>$/s, '');
  return (bare.split(/\.|::/).at(-1) || label).replace(/^[#$@*&]/, '');
}

export class Joiner {
  private readonly paths = new Map<string, string>();
  private readonly symbols = new Map<string, Map<string, GraphSymbol[]>>();
  /** The folders that their relative paths may start from: the one around `graphify-out`, and the project's. */
  private readonly bases: string[];

  constructor(
    private readonly graph: Graph,
    private readonly root: string,
    graphPath: string,
  ) {
    this.bases = [dirname(dirname(resolve(graphPath))), root];
  }

  /** The project's path for a node's file, even if that is gone; '' if it has none, or one outside the project. */
  pathOf({ sourceFile }: TheirNode): string {
    return cached(this.paths, sourceFile, () => {
      if (!sourceFile || /^\w+:\/\//.test(sourceFile)) return '';
      const inside = this.bases.flatMap((base) => relativeInside(this.root, resolve(base, sourceFile)) || []);
      const present = inside.find((path) => existsSync(join(this.root, path)));
      if (present) return present;
      if (!isAbsolute(sourceFile) && !/^[a-z]:\//i.test(sourceFile)) return inside[0] ?? '';
      // The graph was built in another folder or on another machine.
      const parts = sourceFile.split('/');
      const endings = parts.map((_, at) => parts.slice(at).join('/'));
      return inside[0] ?? endings.find((path) => this.graph.file(path)) ?? '';
    });
  }

  /** Graphify has a code node for each key of a YAML or JSON file. Here that is part of whatever is around it. */
  isDataKey(node: TheirNode): boolean {
    return node.fileType === 'code' && this.graph.file(this.pathOf(node))?.category === 'data';
  }

  symbolOf(node: TheirNode): GraphSymbol | undefined {
    const path = this.pathOf(node);
    const { label, line } = node;
    if (!this.graph.file(path)?.category) return undefined;
    const byName = cached(this.symbols, path, () =>
      groupBy(
        this.graph.symbolsIn(path).filter(({ file, isFile }) => file.path === path && !isFile),
        ({ name }) => bareName(name),
      ),
    );
    // A file is labelled by its name or the end of its path, and a shell script's body as `NAME script`.
    if (line <= 1 && fileNameOf(label.replace(/ script$/, '')) === fileNameOf(path)) return this.graph.symbolById(path);
    if (this.isDataKey(node)) return this.graph.symbolAt(path, line);
    const namesakes = byName.get(bareName(label)) ?? [];
    const around = namesakes.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
    // If the file was edited since, a name that only one symbol has there still says which.
    return around ?? (namesakes.length === 1 ? namesakes[0] : undefined);
  }
}
