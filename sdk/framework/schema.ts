/** Tables and columns, wherever a schema or a migration declares them. An ORM finds its models' attributes here. */
import { Trait } from '../../core/facts/declaration.js';
import type { Linker } from '../../core/link/linker.js';
import type { LinkedDeclaration, Value } from '../../core/link/values.js';
import { compareText } from '../../core/util/collections.js';
import { foldersAbove, isInside } from '../../core/util/paths.js';

/** The scope of all tables. Their names and their columns' are in lower case, as SQL compares them that way. */
export const TABLES = 'sql tables';
const MIGRATION = /migrat|(^|\/)V?\d+[^/]*$/i;

export function columnsOf(table: string): string {
  return `${TABLES}.${table.toLowerCase()}`;
}

/** The definitions nearest to a file, real ones before tests'. A schema comes first, and then the latest migration. */
export function nearestDefinitions(found: readonly LinkedDeclaration[], from: string): readonly LinkedDeclaration[] {
  if (found.length < 2) return found;
  const folders = foldersAbove(from);
  const distances = found.map(({ file, traits }) => {
    const distance = folders.findIndex((folder) => isInside(file.path, folder));
    return file.path === from ? -1 : traits & Trait.Test ? folders.length + distance : distance;
  });
  const least = distances.reduce((a, b) => Math.min(a, b));
  const isMigration = ({ file }: LinkedDeclaration) => Number(MIGRATION.test(file.path));
  return found
    .filter((_, index) => distances[index] === least)
    .sort((a, b) => isMigration(a) - isMigration(b) || compareText(b.file.path, a.file.path));
}

/** The column behind an attribute of `model`, as the value that a `member` hook gives. */
export function columnOf(model: LinkedDeclaration, table: string, name: string, linker: Linker): Value | undefined {
  const [column] = nearestDefinitions(linker.lookup(columnsOf(table), name.toLowerCase()), model.file.path);
  if (column) linker.markInferred();
  return column && { kind: 'unknown', origin: column };
}
