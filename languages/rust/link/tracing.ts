/** What this language's operations and standard library mean to link passes that follow values. */
import type { Tracing } from 'spangraph/language';

const KEEPS = { keeps: 'receiver' } as const;

export const tracing: Tracing = {
  texts: { '.to_string': KEEPS, '.to_owned': KEEPS, '.as_str': KEEPS, '.into': KEEPS, '.trim': KEEPS },
  loops: ['for_each', 'map'],
};
