/** What the extractor and the policy agree on. */
import { type Expr, x } from 'spangraph/framework';

export const Scopes = {
  /** Each model, as `app.model` in lower case. */
  Models: 'django:models',
  /** By the name of a manager's or a filter's class, the models that use it. */
  Managed: 'django:managed',
  /** The settings modules, under the names of `Source`. */
  Settings: 'django:settings',
} as const;

/** How a module is known to hold the settings, the surer way first. */
export const Source = { Named: 'named', Shaped: 'shaped' } as const;

/** Declared in a view, a serializer, an admin or a filter, as a row of the model that it is about. */
export const SUBJECT = '<subject>';
/** The usual names of the parameters in which the methods of those classes get a row or a query. */
export const ROW_PARAMETER = /^(obj|instance)$/;
export const QUERY_PARAMETER = /^(queryset|qs)$/;

export const Op = {
  /** (value): a row of the model behind a queryset, a manager, a model or a row. */
  Row: 'django.row',
  /** (manager, model): that manager, for this model. */
  Manager: 'django.manager',
  /** Named for a manager's or a filter's class: a row of the one model that uses it. */
  Managed: 'django.managed',
  /** A row of the model that `AUTH_USER_MODEL` names. */
  User: 'django.user',
} as const;

export function rowOf(value: Expr): Expr {
  return value === x.unknown ? value : x.custom(Op.Row, [value]);
}

/** A value of one of the classes in `django.db.models`. */
export function django(name: string, ...args: Expr[]): Expr {
  return x.instance(x.apply(x.member(x.module('django.db.models'), name), args));
}
