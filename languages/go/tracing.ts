/** What this language's operations and standard library mean to link passes that follow values. */
import type { Tracing } from 'spangraph/language';
import { Op } from './vocabulary.js';

export const tracing: Tracing = {
  // The second name of a `range` clause is the item.
  meaningOf: ({ op, flags, args: [of] }) => (op === Op.Range && flags === 1 && of ? { is: 'element', of } : undefined),
  texts: { 'fmt.Sprintf': { fills: /%[a-z]/ }, 'path.Join': { joins: '/' } },
  hasPositionalFields: true,
};
