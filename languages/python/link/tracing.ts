/** What this language's operations and standard library mean to link passes that follow values. */
import type { Tracing } from 'spangraph/language';
import { Op } from '../vocabulary.js';

export const tracing: Tracing = {
  meaningOf({ op, args }) {
    const [first, last] = [args[0], args.at(-1)];
    if (!first || !last) return undefined;
    if (op === Op.Enter) return { is: 'value', of: first };
    if (op === Op.Current) return { is: 'value', of: last, variable: first };
    return op === Op.Assigned ? { is: 'value', of: last } : undefined;
  },
  texts: {
    'os.getenv': { keeps: 1 },
    'os.environ.get': { keeps: 1 },
    '.format': { fills: /\{\w*\}/ },
    '.strip': { keeps: 'receiver' },
    '.rstrip': { keeps: 'receiver' },
  },
  lists: { items: 'pairs', values: 'values' },
};
