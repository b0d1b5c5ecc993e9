/**
 * Members that are added to a type from outside it. An extension keeps its members in a scope of its own, and lists
 * each name in an index, with the type that it extends.
 */

import type { FileBuilder } from '../../../core/extract/file-builder.js';
import { Trait } from '../../../core/facts/declaration.js';
import { type Expr, SELF } from '../../../core/facts/expr.js';
import { Inference } from '../../../core/link/generics.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit } from '../../../core/link/overloads.js';
import type { MemberQuery } from '../../../core/link/policy.js';
import { isKnown, type LinkedDeclaration, MISSING, UNKNOWN, type Value } from '../../../core/link/values.js';
import { fitTyped } from './fit.js';

export interface ExtensionOptions {
  /** The scope key of the language's index. */
  readonly index: string;
  /** The scope key of the extension's members. */
  readonly members: string;
  /** A value of the extended type. */
  readonly type: Expr;
  readonly typeParameters?: readonly Expr[];
  /** For the language, as are `supertypes`: what it needs to tell where the extension applies. */
  readonly tag?: string;
  readonly supertypes?: readonly Expr[];
}

/** Runs `lowerMembers`, and lists the members that it declares in the index. */
export function declareExtension(file: FileBuilder, { index, ...entry }: ExtensionOptions, lowerMembers: () => void) {
  const start = file.declarations.length;
  lowerMembers();
  const members = file.declarations.slice(start).filter(({ scope }) => scope === entry.members);
  for (const name of new Set(members.map(({ name }) => name))) {
    file.declare({ ...entry, scope: index, name, form: 'alias' });
  }
}

function memberThrough(linker: Linker, entry: LinkedDeclaration, { receiver, name, space, site }: MemberQuery): Value {
  const open = entry.typeParameters.map(({ name }) => name);
  const inference = new Inference(linker, new Set(open), site);
  inference.match(linker.evaluate(entry.type), receiver);
  const bindings = new Map(open.map((id) => [id, inference.bindings.get(id) ?? UNKNOWN])).set(SELF, receiver);
  const found = linker.lookup(entry.members, name).filter(({ traits }) => !(traits & Trait.Static));
  return linker.valueFrom(found, space, bindings);
}

/** The member of the extension that suits the receiver best. Unknown, if a type that cannot be known decides. */
export function extensionMember(linker: Linker, entries: readonly LinkedDeclaration[], query: MemberQuery): Value {
  if (entries.length === 0) return MISSING;
  if (!isKnown(query.receiver)) return UNKNOWN;
  const costs = entries.map((entry) => fitTyped(query.receiver, linker.evaluate(entry.type), linker));
  const least = Math.min(...costs);
  if (least === Fit.No) return MISSING;
  if (least >= Fit.Unsure || (least > Fit.Exact && costs.some((cost) => cost >= Fit.Unsure && cost < Fit.No))) {
    return UNKNOWN;
  }
  const values = entries.filter((_, at) => costs[at] === least).map((entry) => memberThrough(linker, entry, query));
  if (values.length === 1) return values[0] as Value;
  const overloads = values.flatMap((value) => (value.kind === 'function' && !value.origin ? value.overloads : []));
  return overloads.length > 0 ? { kind: 'function', overloads } : UNKNOWN;
}
