/** Joins statements, models and their uses to tables. */

import type { LinkedFile, Linker, PassContext, PassEdge, PassResult } from 'spangraph/framework';
import { append, digest } from 'spangraph/plugin';
import { nodeKey } from 'spangraph/tool';
import { type SqlFinding, sqlChannel } from './findings.js';
import { type Model, ModelUses } from './model-uses.js';
import { Tables } from './tables.js';

interface Owner {
  readonly file: Pick<LinkedFile, 'id' | 'path'>;
  readonly slot: number;
}

interface Place extends Owner {
  readonly line: number;
  readonly isTest: boolean;
}

type Found<Kind> = Extract<SqlFinding, { kind: Kind }> & Place;

const keyOf = ({ file, slot }: Owner): number => nodeKey(file.id, slot);

class TableLinker {
  private readonly edges: PassEdge[] = [];
  private readonly models = new Map<number, Model & Owner>();
  private readonly findings = new Map<string, (SqlFinding & Place)[]>();
  private readonly twins = new Set<string>();
  private readonly linker: Linker;
  private readonly tables: Tables;

  constructor(private readonly context: PassContext) {
    this.linker = context.linker;
    this.tables = new Tables(context.linker);
    for (const found of sqlChannel.read(context)) append(this.findings, found.kind, found);
  }

  run(): PassResult {
    for (const found of this.all('table')) {
      this.tables.ensure(found.table, found);
      this.link(found, found.table, 'writes');
    }
    for (const found of this.all('model')) this.addModel(found, found.table, found.isGuess);
    for (const found of this.all('repository')) this.addRepository(found);
    const uses = this.all('use');
    for (const found of uses) if (found.isCertain) this.tables.ensure(found.table, found);
    for (const found of this.all('column')) this.addColumn(found);
    for (const found of this.all('declared column')) this.addDeclaredColumn(found);
    for (const found of uses) this.linkStatement(found);
    for (const found of this.all('foreign key')) this.linkForeignKey(found);
    this.linkClients();
    this.linkModelUses();
    return { nodes: [...this.tables.added.values()], edges: this.edges };
  }

  private all<Kind extends SqlFinding['kind']>(kind: Kind): Found<Kind>[] {
    // The first to name a table places its node, so tests come last.
    const found = (this.findings.get(kind) ?? []) as (Found<Kind> & Place)[];
    return found.sort((a, b) => Number(a.isTest) - Number(b.isTest));
  }

  private link({ file, slot, line }: Omit<Place, 'isTest'>, table: string, relation: string, isInferred = false): void {
    const to = this.tables.find(table, file.path);
    const isItself = typeof to === 'object' && to.file.id === file.id && to.slot === slot;
    if (to && !isItself) this.edges.push({ from: { file, slot }, to, relation, line, isInferred });
    this.linkTwins(table, file.path);
  }

  /** Uses point at one definition, which leads on to the others, so that any of them can be asked about. */
  private linkTwins(table: string, from: string): void {
    const [main, ...others] = this.tables.definitions(table, from);
    for (const to of others) {
      const pair = `${keyOf(main as Owner)} ${keyOf(to)}`;
      if (!this.twins.has(pair))
        this.edges.push({ from: main as Owner, to, relation: 'references', line: 0, isInferred: true });
      this.twins.add(pair);
    }
  }

  private addColumn(found: Found<'column'>): void {
    const from = this.tables.find(found.table, found.file.path);
    const to = from && this.tables.ensureColumn(found.table, found.column, found, found.signature);
    if (from && to) this.edges.push({ from, to, relation: 'contains', line: 0 });
  }

  private addDeclaredColumn({ table, file, slot }: Found<'declared column'>): void {
    const from = this.tables.find(table, file.path);
    if (from) this.edges.push({ from, to: { file, slot }, relation: 'contains', line: 0 });
  }

  private addModel(place: Place, table: string, isGuess = false, isRepository = false): void {
    const { file, slot } = place;
    this.models.set(keyOf(place), { file, slot, table, isRepository });
    this.tables.ensure(table, place);
    this.link(place, table, 'references', isGuess);
  }

  private addRepository(found: Found<'repository'>): void {
    const [type, other] = this.linker.lookupAnywhere(found.model).filter(({ form }) => form === 'type');
    const tables = new Set(this.all('model').flatMap(({ name, table }) => (name === found.model ? [table] : [])));
    const table = tables.size === 1 ? [...tables][0] : found.table;
    if (!table) return;
    this.addModel(found, table, true, true);
    if (type && !other && !this.models.has(keyOf(type))) {
      this.models.set(keyOf(type), { file: type.file, slot: type.slot, table, isRepository: false });
    }
  }

  private linkStatement(found: Found<'use'>): void {
    const { file, slot, line, table, relation, words = [] } = found;
    this.link(found, table, relation);
    for (const word of words) {
      const to = this.tables.column(table, word, file.path);
      const isInferred = relation !== 'references';
      if (to) this.edges.push({ from: { file, slot }, to, relation: 'references', line, isInferred });
    }
  }

  private linkForeignKey({ table, column, target, file }: Found<'foreign key'>): void {
    const from = this.tables.column(table, column, file.path) ?? this.tables.find(table, file.path);
    const to = this.tables.find(target, file.path);
    if (from && to && from !== to) this.edges.push({ from, to, relation: 'references', line: 0 });
  }

  private linkClients(): void {
    const tables = new Map(this.all('model').map(({ client, table }) => [client, table]));
    for (const found of this.all('client')) {
      const table = tables.get(found.property);
      if (table) this.link(found, table, found.relation, found.relation !== 'references');
    }
  }

  private linkModelUses(): void {
    const uses = new ModelUses(this.linker, (declaration) => this.models.get(keyOf(declaration)));
    const { context, linker } = this;
    const usesIn = (path: string) =>
      context.referencesIn(path).flatMap(({ relation, expr, from: slot, line }) => {
        const found = relation === 'calls' ? linker.tracker.attempt(() => uses.of(expr)) : undefined;
        return (found ?? []).map((use) => ({ slot, line, table: use.model.table, relation: use.relation }));
      });
    const models = [...this.models.values()];
    const key = digest(JSON.stringify(models.map(({ file, ...model }) => [file.path, model])));
    for (const path of context.filesNear(models)) {
      const file = { id: linker.fileId(path) as number, path };
      for (const { table, relation, ...place } of context.part(`${key} ${path}`, () => usesIn(path))) {
        this.link({ file, ...place }, table, relation, true);
      }
    }
  }
}

export function linkTables(context: PassContext): PassResult {
  return new TableLinker(context).run();
}
