/** Finds the node that a table's name means, and makes one where no schema file has it. */

import {
  columnsOf,
  type LinkedDeclaration,
  type Linker,
  nearestDefinitions,
  type PassEndpoint,
  type PassNode,
  SymbolFlag,
  TABLES,
} from 'spangraph/framework';

export interface Origin {
  readonly file: { readonly path: string };
  readonly line: number;
  readonly isTest: boolean;
}

export class Tables {
  /** By lower-case name: `users`, or `users.email`. */
  readonly added = new Map<string, PassNode>();

  constructor(private readonly linker: Linker) {}

  /** Several, where there is one for each dialect, or one in the schema and one in a migration. */
  definitions(table: string, from: string): readonly LinkedDeclaration[] {
    return nearestDefinitions(this.linker.lookup(TABLES, table.toLowerCase()), from);
  }

  find(table: string, from: string): PassEndpoint | undefined {
    return this.definitions(table, from)[0] ?? this.added.get(table.toLowerCase())?.id;
  }

  column(table: string, name: string, from: string): PassEndpoint | undefined {
    const found = this.linker.lookup(columnsOf(table), name.toLowerCase());
    const home = found.length > 1 ? this.definitions(table, from)[0]?.file.path : undefined;
    return nearestDefinitions(found, home ?? from)[0] ?? this.added.get(`${table}.${name}`.toLowerCase())?.id;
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
