/** What the extractor and the policy agree on. */
import { type Expr, Space, x } from 'spangraph/framework';

/** How Ruby's extractor tells apart the three sorts of names in a class. */
export const Side = { Instance: Space.Value, Constant: Space.Type, Singleton: Space.Macro } as const;

/** Declared in a model that names its table, with that name as its tag. */
export const TABLE = '<table>';
/** The scope of the methods that a project gives to `Rails.application`. */
export const APPLICATION = 'rails:application';

export const Op = {
  /** (row): a relation of such rows. */
  Relation: 'activeRecord.relation',
  /** (value): a row of the model behind a model, a row, a relation or an association's reader. */
  Row: 'activeRecord.row',
} as const;

export function relationOf(row: Expr): Expr {
  return x.custom(Op.Relation, [row]);
}

export function rowOf(value: Expr): Expr {
  return value === x.unknown ? value : x.custom(Op.Row, [value]);
}

/** An instance of the class that `A::B` names, seen from inside the scope with the key `from`. */
export function instanceNamed(path: string, from: string): Expr {
  const levels = from.split('::');
  const around = levels.map((_, index) => x.scope(levels.slice(0, levels.length - index).join('::')));
  const [first = '', ...rest] = path.split('::').filter(Boolean);
  const head = x.name(first, Side.Constant, path.startsWith('::') ? around.slice(-1) : around);
  return x.instance(rest.reduce((owner, name) => x.member(owner, name, Side.Constant), head));
}
