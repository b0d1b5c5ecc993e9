/** Makes nodes of the sources in the notes. They have no file, so each node holds its own text. */

import type { PassContext, PassEdge, PassNode, PassResult } from 'spangraph/framework';
import { slugOf } from 'spangraph/language';
import { documentService, type ReadDocument } from 'spangraph/tool';
import type { Source } from './source.js';

/** What `fetch` can show whole within its default budget. */
const MAX_PART = 4500;
const LONG_LINE = /(.{100,200}) /g;

interface Part {
  readonly title: string;
  readonly start: number;
  readonly end: number;
}

/** The first part is the text above the first heading, and is the source's own. */
function partsOf({ title, text }: Source, headings: ReadDocument['headings']): Part[] {
  const starts = [{ title, start: 0 }, ...headings.filter((heading) => heading.start > 0)];
  return starts.flatMap(({ title, start: first }, index) => {
    const last = starts[index + 1]?.start ?? text.length;
    const parts: Part[] = [];
    for (let start = first; start < last; ) {
      const limit = start + MAX_PART;
      const lineEnd = text.lastIndexOf('\n', limit);
      const end = limit >= last ? last : lineEnd > start + MAX_PART / 2 ? lineEnd : limit;
      parts.push({ title: parts.length > 0 ? `${title} (${parts.length + 1})` : title, start, end });
      start = end;
    }
    return parts;
  });
}

export async function linkSources({ notes, linker, useIfPresent }: PassContext): Promise<PassResult> {
  const documents = await useIfPresent(documentService);
  const nodes: PassNode[] = [];
  const edges: PassEdge[] = [];
  for (const [url, source] of notes.entries<Source>()) {
    const { headings = [], mentions = [] } = documents?.read(source.text, linker) ?? {};
    const taken = new Map<string, number>();
    const parts = partsOf(source, headings).map(({ title, start, end }, index) => {
      const slug = slugOf(title);
      const twins = taken.get(slug) ?? 0;
      if (index > 0) taken.set(slug, twins + 1);
      const id = index === 0 ? url : `${url}#${slug}${twins > 0 ? `~${twins + 1}` : ''}`;
      const doc = source.text.slice(start, end).trim().replace(LONG_LINE, '$1\n');
      nodes.push({ id, name: title, kind: index === 0 ? 'source' : 'section', path: '', line: 0, signature: id, doc });
      if (index > 0) edges.push({ from: url, to: id, relation: 'contains', line: 0 });
      return { id, end };
    });
    for (const { symbol: to, at } of mentions) {
      const from = parts.find(({ end }) => at < end)?.id;
      if (from) edges.push({ from, to, relation: 'mentions', line: 0, isInferred: true });
    }
  }
  return { nodes, edges };
}
