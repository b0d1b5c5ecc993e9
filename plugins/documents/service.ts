import type { Documents } from 'spangraph/tool';
import { readMarkdown } from './markdown.js';
import { mentionsIn } from './spellings.js';
import { symbolNamed } from './symbols.js';

export const documents: Documents = {
  read(markdown, linker) {
    const markup = readMarkdown(markdown);
    const mentions = mentionsIn(markup).flatMap(({ expr, at }) => {
      const spelled = [expr, ...expr.args].find(({ op }) => op === 'symbol');
      const symbol =
        spelled && linker.tracker.attempt(() => symbolNamed(spelled.name.split('.'), spelled.flags, '', linker));
      return symbol ? { symbol, at } : [];
    });
    return { headings: markup.headings, mentions };
  },
};
