/** One cheap test for each finder, so that a file without a hit costs a scan and no more. */

export const STATEMENT =
  /\b(?:select\s+[^\s{][^;]{0,2000}?\bfrom|(?:insert|replace|merge)\s+(?:\w+\s+){0,2}into|update\s+\S{1,100}\s[^;]{0,60}?\bset|delete\s+from|create\s+(?:\w+\s+)?table|(?:truncate|alter)\s+table)\b/i;

export const CLIENT_CALL =
  /prisma|\b(?:db|tx|trx)\.\w+\.\w+\(|knex|supabase|DB::table|\.(?:selectFrom|insertInto|updateTable|deleteFrom)\(/i;

export const MIGRATION_CALL =
  /(create|change)_table|(create|alter)Table\(|Schema::(create|table)|add_foreign_key|(add|rename)_column /;

const SCRIPT = /@Entity\b|@Table\b|Repository<|(?:pg|mysql|sqlite)Table\(|[sS]equelize/;
const JVM = /@Entity\b|Repository</;

export const MODEL_HINTS: Readonly<Record<string, RegExp>> = {
  python: /__tablename__|\bmodels\.[A-Z]|\bdb\.Model\b|table ?= ?True|\bTable\(/,
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  java: JVM,
  kotlin: JVM,
  csharp: /DbSet<|\[Table\(/,
  go: /\bgorm[.:]/,
  ruby: /ApplicationRecord|ActiveRecord::/,
  php: /Eloquent|Authenticatable|ORM\\Entity/,
};
