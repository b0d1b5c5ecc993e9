/** Clients that name a table without a model class: Prisma, Knex, Kysely, Supabase and Laravel's builder. */
import type { FileBuilder } from 'spangraph/framework';
import { report } from './findings.js';
import { accessOf } from './verbs.js';

const GENERATED_CLIENT = /(?:[pP]risma\w*|\b(?:db|tx|trx|client))\s*\.(\w+)\s*\.(\w+)\(/g;
const BUILDER =
  /(?:\bknex(?:\.from|\.table)?|\bsupabase\s*\.from|\bDB::table|\.(selectFrom|insertInto|updateTable|deleteFrom))\(\s*['"](?:\w+\.)?(\w+)/g;
const CHANGES_ROWS = /^(?:(?!\bawait\b|\n\n)[^;])*?(?:\.|->)(insert|update|upsert|del|delete|increment|truncate)\(/;

export function findBuilderCalls(file: FileBuilder): void {
  // Only the calls that the language saw, which leaves out those in comments and strings.
  const callEnds = new Set(file.references.filter(({ relation }) => relation === 'calls').map(({ at }) => at.end));
  for (const { 0: call, 1: model = '', 2: method = '', index } of file.text.matchAll(GENERATED_CLIENT)) {
    const relation = accessOf(method);
    const end = index + call.length - 1;
    if (relation && callEnds.has(end)) report(file, end, { kind: 'client', property: model.toLowerCase(), relation });
  }
  for (const { 0: call, 1: method, 2: table = '', index } of file.text.matchAll(BUILDER)) {
    if (!callEnds.has(index + call.indexOf('('))) continue;
    const verb = method ?? CHANGES_ROWS.exec(file.text.slice(index, index + 400))?.[1];
    const relation = verb && verb !== 'selectFrom' ? 'writes' : 'reads';
    report(file, index, { kind: 'use', table, relation, isCertain: !file.isTest });
  }
}
