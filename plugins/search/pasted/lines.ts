/** What the searches for pasted text share: reading files, and finding a pattern's lines in them. */
import { cached } from 'spangraph/plugin';
import { type Graph, type IndexedFile, type Project, SourceFile, type TextMatch } from 'spangraph/tool';
import { isCatalog } from './catalogs.js';

/** No search for one text reads more files than this. */
const MAX_FILES = 150;

/** Where a file stands in a list of matches. Templates, which may have no language, count as source. */
export const Tier = { Source: 0, Data: 1, Test: 2, Other: 3 } as const;

export function tierOf(file: IndexedFile): number {
  if (file.isTest) return Tier.Test;
  if (file.isGenerated || /\.(md|mdx|rst|txt|adoc|map|svg|log|snap)$|\.min\.\w+$/.test(file.path)) return Tier.Other;
  return file.category === 'data' || isCatalog(file) ? Tier.Data : Tier.Source;
}

export function sourceFirst(files: readonly IndexedFile[]): IndexedFile[] {
  const tiers = new Map(files.map((file) => [file, tierOf(file)]));
  return files.toSorted((a, b) => (tiers.get(a) as number) - (tiers.get(b) as number));
}

export function matchAt(source: SourceFile, line: number, column = 0, through = ''): TextMatch {
  return { file: source.file, line, text: source.shown(line, column), symbol: source.symbolAt(line), through };
}

export function distinctLines(matches: readonly TextMatch[]): TextMatch[] {
  const seen = new Set<string>();
  return matches.filter(({ file, line }) => !seen.has(`${file.id}:${line}`) && seen.add(`${file.id}:${line}`));
}

/** The files of one call, each read once. */
export class Texts {
  readonly graph: Graph;
  private readonly sources = new Map<IndexedFile, SourceFile>();

  constructor(readonly context: { readonly project: Project; readonly graph: Graph }) {
    this.graph = context.graph;
  }

  of(file: IndexedFile): SourceFile {
    return cached(this.sources, file, () => new SourceFile(this.context, file));
  }

  /** The source files that may hold all the words of any of these texts. */
  sourceHolding(...texts: string[]): IndexedFile[] {
    const files = new Set(texts.flatMap((text) => this.graph.filesHolding(text)));
    return [...files].filter((file) => tierOf(file) === Tier.Source);
  }

  /** The lines where a global pattern matches, outside comments and imports. */
  find(files: readonly IndexedFile[], pattern: RegExp, through = ''): TextMatch[] {
    return files.slice(0, MAX_FILES).flatMap((file) => {
      const source = this.of(file);
      const found = [...source.text.matchAll(pattern)];
      if (found.length === 0) return [];
      const regions = this.graph.regionsOf(file);
      const imports = this.graph.sitesFrom(file, this.graph.vocabulary.relationsThat('imports'));
      const skipped = new Set(imports.map((site) => site.line));
      return found.flatMap(({ index }) => {
        const line = source.lineAt(index);
        if (skipped.has(line) || regions?.at(index) === 'comment') return [];
        skipped.add(line);
        return matchAt(source, line, index - source.text.lastIndexOf('\n', index) - 1, through);
      });
    });
  }
}
