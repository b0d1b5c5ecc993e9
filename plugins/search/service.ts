import type { ServiceContext } from 'spangraph/plugin';
import type { Search } from 'spangraph/tool';
import { find } from './find.js';
import { isLongText } from './passages.js';
import { findPasted } from './pasted/index.js';
import { asksBeyondCode } from './priors.js';
import { FOCUSED } from './weights.js';

export function searchIn(context: ServiceContext): Search {
  return {
    async find(request) {
      const isFocused = request.isFocused && !isLongText(request.query);
      const { query, worth, ...found } = await find(context, request, isFocused ? FOCUSED : {});
      const terms = query.terms.map(({ text, idea, isLiteral, holders }, index) => {
        return { text, idea, isLiteral, isKnown: holders.length > 0, worth: worth[index] as number };
      });
      return { ...found, terms, isLong: isLongText(query.text), isBeyondCode: asksBeyondCode(query.text) };
    },
    findText: async (text) => findPasted(context, text),
  };
}
