/** What the methods of ORMs and query builders do to a table, by name. */
import { wordSet } from 'spangraph/plugin';
import type { Access } from './findings.js';

/** Matches a name that starts with any of these patterns. Names are compared in lower case and without `_`. */
function startingWith(patterns: string): RegExp {
  return new RegExp(`^(${[...wordSet(patterns)].join('|')})`);
}

const WRITES = startingWith(`
  a?(bulk)?(create|update|save|delete|insert) upsert destroy remove persist merge truncate
  (soft|force)(delete|remove) increment decrement a?(get|find|first)orcreate add(all|range|async|rangeasync)?$
  execute(update|delete)
`);

const READS = startingWith(`
  a?get$ a?get(one|many|all|by|or|object|list|reference) find filter exclude$ all$ a?first last$ latest$
  earliest$ one a?count a?exists select query$ createquerybuilder where values aggregate annotate order group
  paginate pluck$ take$ limit$ offset$ distinct$ single any tolist toarray scan$ from$
  (left|inner|right|outer)?joins?$ includes?$ prefetch preload$ with$ refresh reload$ inbulk$
`);

export function accessOf(method: string): Access | undefined {
  const verb = method.replace(/[_!?]/g, '').toLowerCase();
  return WRITES.test(verb) ? 'writes' : READS.test(verb) ? 'reads' : undefined;
}
