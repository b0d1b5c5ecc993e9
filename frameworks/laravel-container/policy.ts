import {
  declarationOf,
  isKnown,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  NO_SLOT,
  operand,
  type PolicyExtension,
  Space,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { BINDINGS, ROOT } from './vocabulary.js';

const REAL_TIME = 'Facades\\';

function hasSymbol(member: Value): boolean {
  return (declarationOf(member)?.slot ?? NO_SLOT) !== NO_SLOT;
}

/** The object behind a facade. One under `Facades\` stands for the class with the rest of its name. */
function rootOf({ receiver, site }: MemberQuery, linker: Linker): Value | undefined {
  if (receiver.kind === 'type') return [linker.member(receiver, ROOT, site)].find(({ origin }) => origin);
  if (receiver.kind !== 'external' || !receiver.path.startsWith(REAL_TIME)) return undefined;
  const path = receiver.path.slice(REAL_TIME.length).split('\\');
  const name = path.pop() ?? '';
  const type = linker.valueFrom(linker.lookup(`php:${path.join('\\')}`, name), Space.Type);
  return type.kind === 'type' ? type.of : undefined;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const value = next();
  const root =
    query.name === ROOT || query.space !== Space.Value || hasSymbol(value) ? undefined : rootOf(query, linker);
  const forwarded = root && linker.member(root, query.name, query.site);
  if (!forwarded || !hasSymbol(forwarded)) return value;
  linker.markInferred();
  return forwarded;
}

/** `app('key')` gives what is bound to that key. */
function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const key = expr.args[1];
  if (key?.op !== 'literal' || !/^(app|resolve|make)$/.test(operand(expr).name)) return next();
  const bound = linker.valueFrom(linker.lookup(BINDINGS, key.name));
  return isKnown(bound) && !hasSymbol(linker.evaluate(operand(expr))) ? withOrigin(bound, undefined) : next();
}

export const policy: PolicyExtension = { member, operations: { call } };
