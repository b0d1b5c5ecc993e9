/** Lays what a framework tells the linker over a language's policy. */

import type { Linker } from './linker.js';
import type { LinkPolicy } from './policy.js';
import { type LinkedFile, UNKNOWN, type Value } from './values.js';

/**
 * The hooks of `LinkPolicy` that a framework may have, under the same rules. `next` gives what the language, and any
 * framework before this one, would have said.
 */
export interface PolicyExtension extends Pick<LinkPolicy, 'operations' | 'member' | 'choose' | 'impliedLinks'> {
  resolveModule?(specifier: string, from: LinkedFile, linker: Linker, next: () => Value): Value;
  /** Asked first; the language answers if this does not. */
  externalName?: LinkPolicy['externalName'];
}

type Hook<Subject, Result> = (subject: Subject, linker: Linker, next: () => Result) => Result;

function around<Subject, Result>(
  outer: Hook<Subject, Result> | undefined,
  inner: Hook<Subject, Result> | undefined,
): Hook<Subject, Result> | undefined {
  if (!outer || !inner) return outer ?? inner;
  return (subject, linker, next) => outer(subject, linker, () => inner(subject, linker, next));
}

export function extendPolicy(base: LinkPolicy, extension: PolicyExtension): LinkPolicy {
  const { resolveModule, externalName } = extension;
  const operations = { ...base.operations };
  for (const [op, own] of Object.entries(extension.operations ?? {}))
    operations[op] = around(own, operations[op]) ?? own;
  const policy = {
    ...base,
    operations,
    member: around(extension.member, base.member),
    choose: around(extension.choose, base.choose),
    impliedLinks: around(extension.impliedLinks, base.impliedLinks),
  };
  if (resolveModule) {
    policy.resolveModule = (specifier, from, linker) =>
      resolveModule(specifier, from, linker, () => base.resolveModule?.(specifier, from, linker) ?? UNKNOWN);
  }
  if (externalName)
    policy.externalName = (found, linker) => externalName(found, linker) ?? base.externalName?.(found, linker);
  return policy;
}
