import type { ServiceContext } from 'spangraph/plugin';
import type { Search } from 'spangraph/tool';
import { find } from './find.js';
import { isLongText } from './passages.js';
import { findPasted } from './pasted/index.js';
import { asksBeyondCode } from './priors.js';

export function searchIn(context: ServiceContext): Search {
  return {
    async find(request) {
      const { hits, total, note, anchors, query, worth } = await find(context, request);
      const terms = query.terms.map(({ text, idea }, index) => ({ text, idea, worth: worth[index] as number }));
      return { hits, total, note, anchors, terms, isLong: isLongText(query.text), isBeyondCode: asksBeyondCode(query.text) };
    },
    findText: async (text) => findPasted(context, text),
  };
}
