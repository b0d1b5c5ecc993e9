/** What an atlas lacks, and only the index and the files know. A server reads those; an export carries a copy. */
import type { Atlas } from './atlas.js';

export interface Heading {
  readonly signature: string;
  readonly doc: string;
  readonly startLine: number;
  readonly endLine: number;
}

export interface Reader {
  /** Undefined if the node is gone. */
  headingOf(node: number): Heading | undefined;
  /** The lines of the node's file. Undefined in an export without source. */
  linesOf(node: number): readonly string[] | undefined;
  sitesOf(node: number): readonly { readonly target: number; readonly line: number }[];
}

/** What an exported page carries in place of a server. */
export interface Embedded {
  readonly atlas: Atlas['data'];
  /** By node. */
  readonly texts: readonly (readonly [signature: string, doc: string, startLine: number, endLine: number])[];
  /** By the node of each file; empty unless the source was asked for, as are the sites. */
  readonly sources: Readonly<Record<number, readonly string[]>>;
  readonly sites: Readonly<Record<number, readonly (readonly [target: number, line: number])[]>>;
}

export function embeddedReader({ atlas, texts, sources, sites }: Embedded): Reader {
  const hasSource = Object.keys(sources).length > 0;
  return {
    headingOf(node) {
      const [signature = '', doc = '', startLine = 0, endLine = 0] = texts[node] ?? [];
      return { signature, doc, startLine, endLine };
    },
    linesOf: (node) => (hasSource ? (sources[atlas.nodes.files[node] as number] ?? []) : undefined),
    sitesOf: (node) => (sites[node] ?? []).map(([target, line]) => ({ target, line })),
  };
}
