import type { GraphSymbol } from 'spangraph/tool';
import { changesSignature, type SymbolChange } from './comparison.js';

const MAX_DESCRIPTION = 80;

/** One place that a change leaves wrong. */
export interface Break {
  readonly kind: 'missing' | 'arguments' | 'unimplemented' | 'override';
  /** What happened, as in `save, renamed to store`. */
  readonly cause: string;
  /** The symbol that it happened to, in its last version. */
  readonly subject?: GraphSymbol;
  /** The symbol of the head that holds the place. */
  readonly holder: GraphSymbol;
  readonly line: number;
  /** What is wrong there, as in `calls` or `passes 2 of 3 arguments`. */
  readonly problem: string;
  /** Otherwise it is only worth a look, and fails no review. */
  readonly isCertain: boolean;
}

/** A place to list: a break, or a line that still holds a lost name, which may stand in a file without symbols. */
export interface Doubt extends Omit<Break, 'kind' | 'holder' | 'isCertain'> {
  readonly kind: Break['kind'] | 'written';
  readonly holder: Pick<GraphSymbol, 'id' | 'path'>;
  readonly text?: string;
}

/** Absent where the language does not say. */
export function parameterCount({ parameters }: GraphSymbol): number | undefined {
  return parameters?.length;
}

function describeParameters(before: GraphSymbol, after: GraphSymbol): string {
  const namesOf = ({ parameters = [] }: GraphSymbol) => new Set(parameters.map(({ name }) => name));
  const [old, now] = [namesOf(before), namesOf(after)];
  // A destructured or unnamed parameter has only a stand-in, which would tell the reader nothing.
  const isNamed = (name: string) => /^[\p{L}_$]/u.test(name);
  const gained = [...now].filter((name) => isNamed(name) && !old.has(name));
  const lost = [...old].filter((name) => isNamed(name) && !now.has(name));
  const parts = [gained.length > 0 && `gained (${gained.join(', ')})`, lost.length > 0 && `lost (${lost.join(', ')})`];
  const text = parts.filter(Boolean).join(' and ');
  return text && text.length <= MAX_DESCRIPTION ? text : 'changed its signature';
}

export function describeChange(change: SymbolChange): string {
  const { status, symbol, before } = change;
  const name = (before ?? symbol).qualifiedName;
  if (status === 'renamed') return `${name}, renamed to ${symbol.isFile ? symbol.path : symbol.name}`;
  if (status === 'moved') return `${name}, moved from ${before?.path}`;
  return before && changesSignature(change) ? `${name} ${describeParameters(before, symbol)}` : `${name}, ${status}`;
}

/** The cause and the subject of a break at `symbol`, from the change to it if one is known. */
export function blame(symbol: GraphSymbol, change: SymbolChange | undefined, otherwise: string) {
  return change
    ? { cause: describeChange(change), subject: change.symbol }
    : { cause: `${symbol.qualifiedName} ${otherwise}`, subject: symbol };
}
