import type { LanguageImplementation } from 'spangraph/language';
import { withoutSecrets } from 'spangraph/tool';

export interface Summary {
  readonly text: string;
  /** For records rather than settings: only this many lines are worth searching. */
  readonly searchedLines?: number;
}

/** Hand-written config is shorter than this. Of a longer file, only the start is searchable. */
const MAX_CONFIG = 32_000;
const SAMPLE = 2000;
const TEST_FOLDER = /(^|\/)(tests?|testdata|__tests__|(__)?fixtures?(__)?|spec)\//;

export function readerOf(summarize: (text: string) => Summary): LanguageImplementation {
  return {
    extract(file) {
      const { text } = file;
      const isTest = TEST_FOLDER.test(file.path);
      const summary = summarize(text);
      const start = text.length > MAX_CONFIG || isTest ? text.slice(0, SAMPLE) : text;
      const searchable = start.split('\n', summary.searchedLines).join('\n');
      const linesLeft = file.lines.count - file.lines.lineAt(searchable.length) + 1;
      // The line breaks stay, so that the file's node keeps its true span.
      file.setText(withoutSecrets(searchable) + '\n'.repeat(linesLeft));
      file.doc = summary.text;
      file.isTest = isTest;
    },
  };
}
