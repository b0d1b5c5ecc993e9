import type { Language, LanguageImplementation } from 'spangraph/language';
import { definePlugin, provide } from 'spangraph/plugin';
import { documentService, type GraphSymbol } from 'spangraph/tool';

type Format = keyof typeof import('./readers.js');

function reader(name: Format, claims: Partial<Language>): Language {
  const load = async (): Promise<LanguageImplementation> => (await import('./readers.js'))[name];
  return { name, category: 'document', calls: 'none', load, ...claims };
}

export default definePlugin({
  name: 'documents',
  apiVersion: 1,
  description: 'Documents as sections, with the symbols and files that they mention',
  relations: {
    // A changelog or a guide names code from everywhere, and would glue it together.
    mentions: { meaning: 'a document names a symbol, or links to a file or a section', traits: ['loose'], weight: 0 },
  },
  kinds: { section: { meaning: 'a part of a document, under a heading', traits: ['prose'] } },
  readers: [
    reader('markdown', { extensions: ['.md', '.markdown', '.mdx', '.qmd'] }),
    reader('rst', { extensions: ['.rst'] }),
    reader('text', { extensions: ['.txt'], fileNames: ['README', 'CHANGELOG', 'CHANGES', 'NEWS', 'INSTALL'] }),
    reader('html', { extensions: ['.html', '.htm', '.xhtml'] }),
    reader('subtitles', { extensions: ['.srt', '.vtt'] }),
    reader('pdf', { extensions: ['.pdf'], isBinary: true, maxFileSize: 30_000_000 }),
  ],
  provides: [provide(documentService, async () => (await import('./service.js')).documents)],
  toolExtensions: [
    {
      tools: ['explain', 'node_details'],
      extend: async (context, { symbol }) =>
        (await import('./rationale.js')).rationaleOf(context, symbol as GraphSymbol),
    },
  ],
});
