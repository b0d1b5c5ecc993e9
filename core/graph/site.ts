import type { RelationTrait } from '../plugin/vocabulary.js';
import { PASS_FOLDER } from '../store/index-reader.js';
import { ownerOfKey } from '../store/node-rows.js';
import { compareText, groupBy } from '../util/collections.js';
import type { Graph } from './graph.js';
import type { GraphSymbol, IndexedFile } from './symbol.js';

export type Confidence = 'EXTRACTED' | 'INFERRED' | 'AMBIGUOUS';

/** One place where one symbol uses another. Its symbols are read from the store only if asked for. */
export class Site {
  constructor(
    private readonly graph: Graph,
    readonly sourceKey: number,
    readonly targetKey: number,
    readonly relation: string,
    readonly confidence: Confidence,
    private readonly storedLine: number,
  ) {}

  /** Whether its relation has any of these traits. */
  is(...traits: RelationTrait[]): boolean {
    return this.graph.vocabulary.relationIs(this.relation, ...traits);
  }

  get source(): GraphSymbol {
    return this.graph.symbol(this.sourceKey) as GraphSymbol;
  }

  get target(): GraphSymbol {
    return this.graph.symbol(this.targetKey) as GraphSymbol;
  }

  get line(): number {
    return this.storedLine || this.source.line;
  }

  /** The file that the site stands in. */
  get file(): IndexedFile {
    const owner = this.graph.fileById(ownerOfKey(this.sourceKey)) as IndexedFile;
    if (!owner.path.startsWith(PASS_FOLDER)) return owner;
    return this.graph.file(this.source.path) ?? { ...owner, path: this.source.path };
  }

  toJSON(): Record<string, unknown> {
    const { source, target, relation, file, line, confidence } = this;
    return { source: source.id, target: target.id, relation, file: file.path, line, confidence };
  }
}

/** Source before tests, then by path and line. */
export function sortSites(sites: readonly Site[]): Site[] {
  const byFile = [...groupBy(sites, (site) => site.file.path).values()].map((group) => ({
    file: (group[0] as Site).file,
    group,
  }));
  byFile.sort((a, b) => Number(a.file.isTest) - Number(b.file.isTest) || compareText(a.file.path, b.file.path));
  return byFile.flatMap(({ group }) => group.sort((a, b) => a.line - b.line));
}

/** All the sites that join two symbols by one relation. */
export interface Edge {
  /** The first of them. */
  readonly site: Site;
  readonly lines: readonly number[];
  /** That of its most certain site. */
  readonly confidence: Confidence;
}

export function edgesOf(sites: readonly Site[]): Edge[] {
  const groups = groupBy(sites, ({ sourceKey, targetKey, relation }) => `${sourceKey} ${targetKey} ${relation}`);
  return [...groups.values()].map((group) => {
    const site = group.sort((a, b) => a.line - b.line)[0] as Site;
    const confidence = group.some((one) => one.confidence === 'EXTRACTED') ? 'EXTRACTED' : site.confidence;
    return { site, lines: [...new Set(group.map(({ line }) => line))], confidence };
  });
}
