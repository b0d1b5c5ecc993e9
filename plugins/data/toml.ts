import { parse, TomlError } from 'smol-toml';
import type { Summary } from './reader.js';
import { keysOf, listed } from './summaries.js';

/** A table that holds only tables, such as `tool`, says less than they do. */
function namesOf([key, value]: [string, unknown]): string[] {
  const inner = keysOf(value);
  const isGroup = inner.length > 0 && Object.values(value as object).every((one) => keysOf(one).length > 0);
  return isGroup ? inner.map((name) => `${key}.${name}`) : [key];
}

export function toml(text: string): Summary {
  try {
    const tables = parse(text, { integersAsBigInt: 'asNeeded' });
    return { text: `TOML${listed('keys', Object.entries(tables).flatMap(namesOf))}` };
  } catch (error) {
    if (error instanceof TomlError) return { text: `TOML with an error in line ${error.line}` };
    throw error;
  }
}
