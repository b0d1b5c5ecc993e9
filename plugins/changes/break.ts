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

/** The text between the brackets that follow a callable's name, split at its commas. */
export function parametersIn({ signature, name }: GraphSymbol): string[] {
  const start = signature.indexOf('(', Math.max(0, signature.indexOf(`${name}(`)));
  const parameters = [''];
  let depth = 0;
  for (const character of start < 0 ? '' : signature.slice(start + 1).replace(/[=-]>/g, '→')) {
    if ('([{<'.includes(character)) depth++;
    if (')]}>'.includes(character) && --depth < 0) break;
    if (character === ',' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += character;
  }
  return parameters.map((text) => text.trim()).filter(Boolean);
}

function describeParameters(before: GraphSymbol, after: GraphSymbol): string {
  const [old, now] = [parametersIn(before), parametersIn(after)];
  const gained = now.filter((text) => !old.includes(text));
  const lost = old.filter((text) => !now.includes(text));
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

/** The cause and the subject of a break that a change, or no known change, to `symbol` brought. */
export function blame(symbol: GraphSymbol, change: SymbolChange | undefined, otherwise: string) {
  return change
    ? { cause: describeChange(change), subject: change.symbol }
    : { cause: `${symbol.qualifiedName} ${otherwise}`, subject: symbol };
}
