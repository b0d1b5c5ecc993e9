import { SkipFile } from '../../core/extract/file-builder.js';
import { messageOf } from '../../core/util/errors.js';

interface TextItem {
  readonly str?: string;
  readonly hasEOL?: boolean;
}

const MAX_PAGES = 1000;
const MAX_CHARACTERS = 4_000_000;

/** The text of each page. Throws `SkipFile` with the reason where there is none to be had. */
export async function pagesOfPdf(bytes: Uint8Array): Promise<string[]> {
  const { getDocumentProxy } = await import('unpdf');
  let pdf: Awaited<ReturnType<typeof getDocumentProxy>> | undefined;
  try {
    // PDF.js takes the buffer over, and would print its warnings on stdout.
    pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, isEvalSupported: false });
    if (pdf.numPages > MAX_PAGES) throw new SkipFile(`huge PDF: ${pdf.numPages} pages, and the limit is ${MAX_PAGES}`);
    const pages: string[] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items }: { items: TextItem[] } = await (await pdf.getPage(number)).getTextContent();
      const text = items.map(({ str = '', hasEOL }) => (hasEOL ? `${str}\n` : str)).join('');
      characters += text.length;
      if (characters > MAX_CHARACTERS) throw new SkipFile(`huge PDF: over ${MAX_CHARACTERS} characters of text`);
      pages.push(text.replace(/[^\P{Cc}\n]/gu, ' ').trim());
    }
    if (pages.every((page) => !page)) throw new SkipFile('PDF without text, such as a scan');
    return pages;
  } catch (error) {
    if (error instanceof SkipFile) throw error;
    if (error instanceof Error && error.name === 'PasswordException') {
      throw new SkipFile('encrypted PDF: it needs a password');
    }
    throw new SkipFile(`corrupt PDF: ${messageOf(error).split('\n')[0]}`);
  } finally {
    await pdf?.destroy();
  }
}
