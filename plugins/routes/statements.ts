/** Reads back the statements that `defineFramework` recorded. */
import type { Dialect, LinkedExpr, LinkedFile, PassContext, Statement } from 'spangraph/framework';

type Field =
  | 'origin'
  | 'router'
  | 'parent'
  | 'child'
  | 'self'
  | 'callback'
  | 'target'
  | 'value'
  | 'handler'
  | 'method'
  | 'prefix'
  | 'path'
  | 'url';

export interface Stated extends Readonly<Partial<Record<Field, LinkedExpr>>> {
  readonly kind: Statement['kind'];
  readonly dialect: Dialect;
  readonly file: LinkedFile;
  /** The slot of the symbol around it, or of its handler if `isOwnHandler`. */
  readonly from: number;
  readonly line: number;
  readonly endLine: number;
  readonly call: LinkedExpr;
  /** The calls in a handler that is written in place. */
  readonly inner: readonly LinkedExpr[];
  readonly dispatch?: string;
  readonly isPattern?: boolean;
  readonly markers?: readonly string[];
  readonly tokens?: Readonly<Record<string, string>>;
  readonly inherits?: boolean;
  readonly replaces?: boolean;
  readonly mayLackPrefix?: boolean;
  readonly isOwnHandler?: boolean;
}

export function readStatements(context: PassContext, channel: string): Stated[] {
  const findings = context.findings(channel).map((finding) => ({ finding, data: JSON.parse(finding.data) }));
  const dialects = new Map<string, Dialect>();
  for (const { data } of findings) if (data?.kind === 'dialect') dialects.set(data.dialect.name, data.dialect);
  return findings.flatMap(({ finding: { file, from, line, exprs }, data }) => {
    const dialect = dialects.get(data?.framework);
    if (!dialect) return [];
    const given: Field[] = data.given;
    const fields = Object.fromEntries(given.map((field, index) => [field, exprs[index + 1]]));
    return { ...data, ...fields, dialect, file, from, line, call: exprs[0], inner: exprs.slice(given.length + 1) };
  });
}
