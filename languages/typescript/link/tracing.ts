/** What this language's operations and standard library mean to link passes that follow values. */
import type { Tracing } from 'spangraph/language';

export const tracing: Tracing = {
  texts: {
    'path.join': { joins: '/' },
    'path.posix.join': { joins: '/' },
    '.toString': { keeps: 'receiver' },
    '.trim': { keeps: 'receiver' },
  },
  loops: ['forEach', 'map'],
  lists: { entries: 'pairs', values: 'values' },
};
