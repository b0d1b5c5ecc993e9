/** What this language's operations and standard library mean to link passes that follow values. */
import type { Tracing } from 'spangraph/language';
import { Op } from '../names.js';

const SAME_VALUE: ReadonlySet<string> = new Set([Op.Narrow, Op.Discriminate, Op.Loose, Op.Returning]);

export const tracing: Tracing = {
  meaningOf: ({ op, args: [of] }) => (of && SAME_VALUE.has(op) ? { is: 'value', of } : undefined),
  texts: {
    URL: { keeps: 0 },
    Request: { keeps: 0 },
    // A message for translation starts with its meaning and id.
    $localize: { keeps: 0, drops: /^:[^:]*:/ },
    encodeURI: { keeps: 0 },
    '.replace': { keeps: 'receiver' },
    'path.join': { joins: '/' },
    'path.posix.join': { joins: '/' },
    '.toString': { keeps: 'receiver' },
    '.trim': { keeps: 'receiver' },
  },
  loops: ['forEach', 'map'],
  lists: { entries: 'pairs', values: 'values' },
};
