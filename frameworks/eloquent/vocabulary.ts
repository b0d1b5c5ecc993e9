/** What the extractor and the policy agree on. */
import { type Expr, Space, x } from 'spangraph/framework';

/** By the name of a builder's class, a row of each model that uses it. */
export const BUILT_FOR = 'eloquent:builders';

/** Names in a model's scope that no identifier can spell. */
export const Member = {
  /** The builder class that it has chosen, as an instance. */
  Builder: '<builder>',
  /** The query that a local scope is handed. */
  queryOf: (method: string): string => `<query of ${method}>`,
} as const;

/** The operation (value): a row of the model behind a model, a row, a builder, a relation or a collection. */
export const ROW = 'eloquent.row';

export function rowOf(value: Expr): Expr {
  return value === x.unknown ? value : x.custom(ROW, [value]);
}

/** A value of a class in or below Eloquent's namespace. */
export function eloquent(path: string, ...args: Expr[]): Expr {
  const names = ['Illuminate', 'Database', 'Eloquent', ...path.split('\\')];
  const name = names.pop() ?? '';
  return x.instance(x.apply(x.name(name, Space.Type, [x.scope(`php:${names.join('\\')}`)]), args));
}
