import type { Tracing } from '../../../core/link/tracing.js';

/** For a language whose `select` operation has its receiver, if it has one, as the operand at `receiverAt`. */
export function jvmTracing(receiverAt?: number): Tracing {
  return {
    meaningOf({ op, args }) {
      const receiver = op === 'select' && receiverAt !== undefined ? args[receiverAt] : undefined;
      if (receiver) return { is: 'member', of: receiver };
      return op === 'constant' && args[1] ? { is: 'value', of: args[1] } : undefined;
    },
    texts: {
      '.toString': { keeps: 'receiver' },
      '.ToString': { keeps: 'receiver' },
      '.trim': { keeps: 'receiver' },
      '.formatted': { fills: /%[a-z]/ },
    },
    loops: ['forEach', 'map', 'ForEach', 'Select'],
  };
}
