/** The nodes and links that every format is made from, in an order that is the same for every index of the same files. */

import type { Graph } from '../../../core/graph/graph.js';
import { type Confidence, edgesOf } from '../../../core/graph/site.js';
import type { GraphSymbol, IndexedFile } from '../../../core/graph/symbol.js';
import type { SymbolAnnotations } from '../../../core/plugin/derived.js';
import type { ToolContext } from '../../../core/plugin/tool.js';
import { compareText } from '../../../core/util/collections.js';
import { communityService } from '../services/communities.js';
import { type PossibleEdge, possibleEdges } from './possible.js';

export type ExportContext = Omit<ToolContext, 'budget'>;

const PIECE_LENGTH = 100_000;
/** Kinds that are their own file type, whatever file they stand in. */
const PROSE_KINDS = new Set(['concept', 'rationale', 'document', 'paper', 'image']);

export interface NodeRow {
  readonly id: string;
  readonly label: string;
  readonly kind: string;
  readonly file_type: string;
  readonly source_file: string;
  readonly source_location: string;
  readonly end_line: number;
  readonly [annotation: string]: string | number | undefined;
}

export interface LinkRow {
  readonly source: string;
  readonly target: string;
  readonly relation: string;
  readonly confidence: Confidence;
  readonly source_file: string;
  readonly source_location: string;
  readonly lines: readonly number[];
}

function linkRow(
  source: GraphSymbol,
  target: GraphSymbol,
  relation: string,
  confidence: Confidence,
  lines: readonly number[],
): LinkRow {
  const place = { source_file: source.path, source_location: `L${lines[0]}` };
  return { source: source.id, target: target.id, relation, confidence, ...place, lines };
}

function inStableOrder(a: LinkRow, b: LinkRow): number {
  return (
    (a.lines[0] as number) - (b.lines[0] as number) ||
    compareText(a.source, b.source) ||
    compareText(a.target, b.target) ||
    compareText(a.relation, b.relation)
  );
}

export class Rows {
  /** Held here, as the graph forgets symbols past a number and would then fetch the end of each edge on its own. */
  readonly symbols = new Map<number, GraphSymbol>();

  private constructor(
    private readonly graph: Graph,
    readonly annotations: ReadonlyMap<string, SymbolAnnotations>,
  ) {
    for (const symbol of graph.allSymbols()) this.symbols.set(symbol.key, symbol);
  }

  static async of({ project, graph }: ExportContext): Promise<Rows> {
    const finder = await project.services(graph).useIfPresent(communityService);
    const communities = await finder?.find({ isCurrent: true });
    const annotations = await project.annotations(graph);
    if (communities) {
      annotations.set('community_name', { of: ({ key }) => communities.list[communities.of(key) ?? -1]?.name });
    }
    return new Rows(graph, annotations);
  }

  nodeOf(symbol: GraphSymbol): NodeRow {
    const { id, name, kind, file, path, startLine, endLine } = symbol;
    const row: { -readonly [Field in keyof NodeRow]: NodeRow[Field] } = {
      id,
      label: name,
      kind,
      file_type: file.category || (PROSE_KINDS.has(kind) ? kind : 'code'),
      source_file: path,
      source_location: `L${startLine}`,
      end_line: endLine,
    };
    for (const [annotation, values] of this.annotations) row[annotation] = values.of(symbol);
    return row;
  }

  *nodes(): Generator<NodeRow> {
    for (const symbol of this.symbols.values()) yield this.nodeOf(symbol);
  }

  /** The `contains` links come first, and then each file's proven edges and possible ones. */
  *links(): Generator<LinkRow> {
    const owners = new Set<IndexedFile>();
    for (const symbol of this.symbols.values()) {
      owners.add(symbol.file);
      const parent = this.symbols.get(symbol.parentKey ?? -1);
      if (parent) yield linkRow(parent, symbol, 'contains', 'EXTRACTED', [symbol.line]);
    }
    const possible = possibleEdges(this.graph, this.symbols.values());
    for (const owner of owners) {
      const asserted = this.assertedLinks(owner).sort(inStableOrder);
      yield* asserted;
      // Readers merge parallel links, and would then take a possible site for a line of the proven call.
      const proven = new Set(asserted.map(pairOf));
      const unproven = this.possibleLinks(possible.get(owner.id) ?? []).filter((link) => !proven.has(pairOf(link)));
      yield* unproven.sort(inStableOrder);
    }
  }

  private assertedLinks(owner: IndexedFile): LinkRow[] {
    return edgesOf(this.graph.sitesFrom(owner)).flatMap(({ site, confidence, lines }) => {
      const [source, target] = [this.symbols.get(site.sourceKey), this.symbols.get(site.targetKey)];
      return source && target ? linkRow(source, target, site.relation, confidence, lines) : [];
    });
  }

  private possibleLinks(edges: readonly PossibleEdge[]): LinkRow[] {
    return edges.flatMap(({ sourceKey, target, lines }) => {
      const source = this.symbols.get(sourceKey);
      return source ? linkRow(source, target, 'calls', 'AMBIGUOUS', lines) : [];
    });
  }
}

function pairOf({ source, target, relation }: LinkRow): string {
  return `${source}\0${target}\0${relation}`;
}

/** Each item's text, joined by `separator`, in pieces of a size that suits one write. */
export function* joined<Item>(
  items: Iterable<Item>,
  textOf: (item: Item) => string,
  separator = '',
): Generator<string> {
  let text = '';
  let before = '';
  for (const item of items) {
    text += before + textOf(item);
    before = separator;
    if (text.length < PIECE_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text;
}

export function* nodeLinkText(head: object, nodes: Iterable<object>, links: Iterable<object>): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},\n"nodes":[\n`;
  yield* joined(nodes, JSON.stringify, ',\n');
  yield '\n],\n"links":[\n';
  yield* joined(links, JSON.stringify, ',\n');
  yield '\n]}\n';
}
