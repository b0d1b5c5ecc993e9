/** Links a class to each protocol of the repository that it satisfies by shape. */
import {
  declarationOf,
  type ImpliedLink,
  instanceOf,
  type LinkedDeclaration,
  type Linker,
  ParameterFlag,
  parametersOf,
  Trait,
  type Value,
} from 'spangraph/language';
import { Scopes } from '../vocabulary.js';

const NOT_REQUIRED = ParameterFlag.Optional | ParameterFlag.Rest | ParameterFlag.NamedRest;

/** Whether `given` takes every call that `wanted` does, going by the number of parameters. */
function standsFor(given: Value, wanted: Value): boolean {
  const [own, other] = [given, wanted].map((value) => (value.kind === 'function' ? value.overloads[0] : undefined));
  if (!own || !other) return given.origin !== undefined || (own !== undefined && wanted.kind === 'function');
  const parameters = parametersOf(own);
  const count = parametersOf(other).length;
  const required = parameters.filter(({ flags }) => !(flags & NOT_REQUIRED)).length;
  return (
    required <= count && (parameters.length >= count || parameters.some(({ flags }) => flags & ParameterFlag.Rest))
  );
}

function linksTo(protocol: LinkedDeclaration, type: LinkedDeclaration, linker: Linker): ImpliedLink[] {
  const [instance, wanted] = [instanceOf(type), instanceOf(protocol)];
  if (linker.upcast(instance, protocol)) return [];
  const links: ImpliedLink[] = [{ from: type, to: protocol, relation: 'implements' }];
  const members = linker
    .lineage(wanted)
    .flatMap((one) => (one.kind === 'instance' ? linker.lookupAll(one.declaration.members) : []));
  for (const member of members) {
    if (!/^\w+$/.test(member.name) || member.traits & Trait.Private) continue;
    const given = linker.member(instance, member.name, type.type);
    if (!standsFor(given, linker.member(wanted, member.name, type.type))) return [];
    const from = declarationOf(given);
    if (from?.scope === type.members && member.form === 'function')
      links.push({ from, to: member, relation: 'overrides' });
  }
  linker.markInferred();
  return links;
}

export function protocolLinks(type: LinkedDeclaration, linker: Linker): ImpliedLink[] {
  if (type.traits & Trait.Interface) return [];
  const names = new Set(
    linker.lookupAll(type.members).flatMap(({ form, name }) => (form === 'function' ? [name] : [])),
  );
  return [...names]
    .flatMap((name) => linker.lookup(Scopes.Protocols, name))
    .flatMap((entry) => declarationOf(linker.evaluate(entry.type)) ?? [])
    .flatMap((protocol) => linksTo(protocol, type, linker));
}
