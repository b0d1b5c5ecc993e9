/** Finds the node that a table's name means, and makes one where no schema file has it. */

import {
  type LinkedDeclaration,
  type Linker,
  type PassEndpoint,
  type PassNode,
  SymbolFlag,
  Trait,
} from 'spangraph/framework';
import { compareText, foldersAbove, isInside } from 'spangraph/plugin';
import { columnsOf, TABLES } from './findings.js';

const MIGRATION = /migrat|(^|\/)V?\d+[^/]*$/i;

export interface Origin {
  readonly file: { readonly path: string };
  readonly line: number;
  readonly isTest: boolean;
}

/** The definitions nearest to a file, real ones before tests'. A schema comes first, and then the latest migration. */
function nearest(found: readonly LinkedDeclaration[], from: string): readonly LinkedDeclaration[] {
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

export class Tables {
  /** By lower-case name: `users`, or `users.email`. */
  readonly added = new Map<string, PassNode>();

  constructor(private readonly linker: Linker) {}

  /** Several, where there is one for each dialect, or one in the schema and one in a migration. */
  definitions(table: string, from: string): readonly LinkedDeclaration[] {
    return nearest(this.linker.lookup(TABLES, table.toLowerCase()), from);
  }

  find(table: string, from: string): PassEndpoint | undefined {
    return this.definitions(table, from)[0] ?? this.added.get(table.toLowerCase())?.id;
  }

  column(table: string, name: string, from: string): PassEndpoint | undefined {
    const found = this.linker.lookup(columnsOf(table), name.toLowerCase());
    const home = found.length > 1 ? this.definitions(table, from)[0]?.file.path : undefined;
    return nearest(found, home ?? from)[0] ?? this.added.get(`${table}.${name}`.toLowerCase())?.id;
  }

  /** Makes sure that a table has a node. */
  ensure(table: string, origin: Origin): void {
    if (!this.find(table, origin.file.path)) this.add(table, 'table', origin, '');
  }

  /** Gives the new node's id, if the column had none. */
  ensureColumn(table: string, name: string, origin: Origin, signature: string): string | undefined {
    return this.column(table, name, origin.file.path)
      ? undefined
      : this.add(`${table}.${name}`, 'column', origin, signature);
  }

  private add(name: string, kind: string, { file, line, isTest }: Origin, signature: string): string {
    const flags = SymbolFlag.Entry | (isTest ? SymbolFlag.Test : 0);
    const id = `table:${name}`;
    this.added.set(name.toLowerCase(), { id, name, kind, path: file.path, line, signature, flags });
    return id;
  }
}
