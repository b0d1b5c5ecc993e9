/** Types that no longer give what their supertypes ask for, and overrides that lost what they override. */
import {
  foreignSupertypes,
  type Graph,
  type GraphSymbol,
  overriddenMethods,
  ownerOf,
  relatives,
  SymbolFlag,
  type SymbolParameter,
} from 'spangraph/tool';
import { type Break, blame, parameterCount } from './break.js';
import { type Comparison, changesSignature, type SymbolChange } from './comparison.js';
import { lostShapes } from './shapes.js';

const ROOT_METHODS = /^(toString|hashCode|getHashCode|clone|finalize|__\w+__)$/i;
const OPEN_KINDS = new Set(['interface', 'trait', 'protocol']);

function isConcrete({ flags, kind }: GraphSymbol): boolean {
  return !(flags & SymbolFlag.Abstract) && !OPEN_KINDS.has(kind);
}

function isRequired(symbol: GraphSymbol): boolean {
  const { flags, signature, name } = symbol;
  return (flags & SymbolFlag.Abstract) !== 0 && symbol.is('callable') && !signature.includes(`${name}?`);
}

function fulfils(graph: Graph, member: GraphSymbol, required: GraphSymbol): boolean {
  if (member.name !== required.name || isRequired(member)) return false;
  if (!member.is('callable') || overriddenMethods(graph, member).some(({ key }) => key === required.key)) return true;
  return parameterCount(member) === parameterCount(required);
}

/** The abstract methods above a type that nothing in its lineage gives a body. */
function unimplementedIn(graph: Graph, type: GraphSymbol): GraphSymbol[] {
  const lineage = relatives(graph, type, 'above');
  const keys = new Set(lineage.map(({ key }) => key));
  const members = lineage.flatMap((one) => graph.children(one));
  const writtenOutside = ({ name }: GraphSymbol) =>
    graph.symbolsNamed(name).filter((one) => one.kind === 'method' && keys.has(ownerOf(graph, one)?.key ?? -1));
  return members.filter(
    (required) =>
      isRequired(required) &&
      required.parentKey !== type.key &&
      !members.some((member) => fulfils(graph, member, required)) &&
      !writtenOutside(required).some((member) => fulfils(graph, member, required)),
  );
}

/** Markers such as `ABC` bring no members, and nor does an interface. */
function hasForeignBase(graph: Graph, type: GraphSymbol): boolean {
  return foreignSupertypes(graph, type).some(
    ({ relation, path }) => relation === 'inherits' && !/\.(ABC|Generic|Protocol)$/.test(path),
  );
}

function touchesContract(change: SymbolChange): boolean {
  const { status, before, after } = change;
  return status !== 'modified' || changesSignature(change) || before?.flags !== after?.flags;
}

/** The types of the head whose own declaration or members changed. */
function touchedTypes(comparison: Comparison): GraphSymbol[] {
  const types = comparison.symbols.filter(touchesContract).flatMap(({ symbol, after }) => {
    if (after?.is('type')) return after;
    const owner = symbol.kind === 'method' ? ownerOf(after ? comparison.head : comparison.base, symbol) : undefined;
    return (after ? owner : owner && comparison.after(owner)) ?? [];
  });
  return [...new Map(types.map((type) => [type.key, type])).values()];
}

function missingMembers(comparison: Comparison, type: GraphSymbol): Break[] {
  const { base, head } = comparison;
  // A struct that embeds an interface has all its methods.
  if (!isConcrete(type) || type.path.endsWith('.go')) return [];
  const missing = unimplementedIn(head, type);
  const was = comparison.before(type);
  // A type that already lacked members is abstract without saying so, or gets them in a way that we cannot see.
  if (missing.length === 0 || (was && unimplementedIn(base, was).length > 0)) return [];
  // Where a concrete superclass lacks it too, that is the place to mend.
  const concrete = relatives(head, type, 'above').filter((one) => one.key !== type.key && isConcrete(one));
  const inherited = new Set(concrete.flatMap((one) => unimplementedIn(head, one)).map(({ key }) => key));
  return missing
    .filter(({ key }) => !inherited.has(key))
    .map((required) => {
      const old = comparison.before(required);
      const change = old && comparison.changeTo(old);
      const isCause = change && touchesContract(change);
      return {
        kind: 'unimplemented',
        ...blame(
          required,
          isCause ? change : undefined,
          old ? 'must be implemented' : 'is new and must be implemented',
        ),
        holder: type,
        line: type.line,
        problem: `${type.qualifiedName} lacks ${required.name}`,
        isCertain: !!was && !hasForeignBase(head, type),
      };
    });
}

function orphanedOverrides(comparison: Comparison, change: SymbolChange): Break[] {
  const { base, head } = comparison;
  const changed = change.before as GraphSymbol;
  const edges = [...base.incoming(changed, ['overrides']), ...base.outgoing(changed, ['overrides'])];
  return edges.flatMap(({ source, target, confidence }) => {
    const override = comparison.after(source);
    if (!override || confidence === 'INFERRED' || head.outgoing(override, ['overrides']).length > 0) return [];
    const isMarked = (override.flags & SymbolFlag.Override) !== 0;
    // An unmarked override is not reported if it changed too, or if the method that it overrode was removed.
    if (!isMarked && (comparison.changeTo(source) || !comparison.after(target))) return [];
    const mayOverrideForeign = target.flags & SymbolFlag.Override || base.outgoing(target, ['overrides']).length > 0;
    const owner = ownerOf(head, override);
    const oldOwner = ownerOf(base, target);
    const contract = oldOwner && comparison.after(oldOwner);
    const staysBelow = !!owner && relatives(head, owner, 'above').some(({ key }) => key === contract?.key);
    return {
      kind: 'override',
      ...blame(changed, change, ''),
      holder: override,
      line: override.line,
      problem: `${override.qualifiedName} overrides nothing`,
      isCertain: isMarked && staysBelow && (source.key === changed.key || !mayOverrideForeign),
    };
  });
}

/** A method that is marked as overriding something from outside, and no longer has that name or those parameters. */
function strayedOverride(comparison: Comparison, change: SymbolChange): Break[] {
  const { base, head } = comparison;
  const { before, after } = change;
  if (!before || !after || !(before.flags & after.flags & SymbolFlag.Override)) return [];
  if (before.name === after.name && parameterCount(before) === parameterCount(after)) return [];
  if (base.outgoing(before, ['overrides']).length + head.outgoing(after, ['overrides']).length > 0) return [];
  const [was, owner] = [ownerOf(base, before), ownerOf(head, after)];
  if (!owner || was?.signature !== owner.signature) return [];
  return [
    {
      kind: 'override',
      ...blame(after, change, ''),
      holder: after,
      line: after.line,
      problem: `${after.qualifiedName} no longer overrides what it did`,
      // A dependency may have changed with it, and a standard type has many methods to choose from.
      isCertain:
        foreignSupertypes(head, owner).length === 0 && !(ROOT_METHODS.test(after.name) && after.name !== before.name),
    },
  ];
}

/** The parameters of one list that have no counterpart in the other, by position or by name. */
function unmatched(list: readonly SymbolParameter[], other: readonly SymbolParameter[]): SymbolParameter[] {
  const positions = other.filter(({ isNamedOnly }) => !isNamedOnly).length;
  return list.filter(
    ({ name, isNamedOnly }, position) =>
      (isNamedOnly || position >= positions) &&
      !other.some((one) => one.name === name && (isNamedOnly || one.isNamedOnly)),
  );
}

/** How an override fails to take its method's arguments. It is certain if every call that fits the method fails. */
function mismatch(graph: Graph, override: GraphSymbol, method: GraphSymbol) {
  const [own, given] = [override.parameters, method.parameters];
  if (!own || !given || [...own, ...given].some(({ isRest }) => isRest)) return undefined;
  if (unmatched(own, given).some(({ isRequired }) => isRequired)) return { how: 'needs more', isCertain: true };
  const refused = unmatched(given, own);
  if (refused.length === 0) return undefined;
  const isLenient = graph.language(override.file.linkLanguage)?.ignoresExtraArguments;
  return { how: 'takes fewer', isCertain: !isLenient && refused.some(({ isRequired }) => isRequired) };
}

/** Where overriding goes by name, an override stays one when its parameters no longer match. */
function divergedOverrides(comparison: Comparison, change: SymbolChange): Break[] {
  const { base, head } = comparison;
  if (!change.after || change.status !== 'modified') return [];
  const edges = [...head.incoming(change.after, ['overrides']), ...head.outgoing(change.after, ['overrides'])];
  return edges.flatMap(({ source, target }) => {
    const [oldSource, oldTarget] = [comparison.before(source), comparison.before(target)];
    const found = mismatch(head, source, target);
    if (
      !found ||
      source.qualifiedName === target.qualifiedName ||
      !oldSource ||
      !oldTarget ||
      mismatch(base, oldSource, oldTarget)
    )
      return [];
    return {
      kind: 'override',
      ...blame(change.symbol, change, ''),
      holder: source,
      line: source.line,
      problem: `${source.qualifiedName} ${found.how} arguments than ${target.qualifiedName}`,
      isCertain: found.isCertain,
    };
  });
}

export function brokenContracts(comparison: Comparison): Break[] {
  const touched = touchedTypes(comparison);
  const below = new Map(
    touched.flatMap((type) => relatives(comparison.head, type, 'below')).map((type) => [type.key, type]),
  );
  const methods = comparison.symbols.filter((change) => change.before?.kind === 'method' && touchesContract(change));
  return [
    ...[...below.values()].flatMap((type) => missingMembers(comparison, type)),
    ...methods.flatMap((change) => [
      ...orphanedOverrides(comparison, change),
      ...strayedOverride(comparison, change),
      ...divergedOverrides(comparison, change),
    ]),
    ...touched.flatMap((type) => lostShapes(comparison, type)),
  ];
}
