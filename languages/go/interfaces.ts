/**
 * Finds the interfaces that a type satisfies by shape. Each interface is published under its first method, so a type
 * asks only for the keys of its own methods, and no answer depends on a whole package.
 */
import {
  type Callable,
  directSupertypes,
  type ImpliedLink,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  NO_BINDINGS,
  operand,
  ParameterFlag,
  returnOf,
  sameType,
  Trait,
  typeOfParameter,
  type Value,
} from 'spangraph/language';
import { folderOf, groupBy } from 'spangraph/plugin';
import { twinFor } from './constraints.js';
import { GoTrait, methodKey, Scope } from './vocabulary.js';

/** By `methodKey`. */
type MethodSet = ReadonlyMap<string, LinkedDeclaration>;

interface Feature {
  readonly place: string;
  readonly identity: string | undefined;
}

const NO_METHODS: MethodSet = new Map();
const NONE: never[] = [];
const MAX_EMBEDDERS = 200;
const MAX_TYPE_DEPTH = 6;
const MAX_IDENTITY_DEPTH = 3;
const MIN_INDEXED = 16;

function isInterface({ traits }: LinkedDeclaration): boolean {
  return (traits & Trait.Interface) !== 0;
}

function keyOf(method: LinkedDeclaration): string {
  return methodKey(method.name, method.type, folderOf(method.file.path));
}

function embeddedIn(type: LinkedDeclaration, linker: Linker): LinkedDeclaration[] {
  const embedded = directSupertypes(linker, type).flatMap((one) => (one.kind === 'instance' ? one.declaration : []));
  return type.traits & GoTrait.Defined ? embedded.filter(isInterface) : embedded;
}

/** A type's own methods and those promoted to it, the shallowest first. Pointer and value receivers count alike. */
function methodSetOf(type: LinkedDeclaration, linker: Linker): MethodSet {
  const collect = () => {
    const methods = new Map<string, LinkedDeclaration>();
    const taken = new Set<string>();
    const owners = new Set([type]);
    for (const owner of owners) {
      for (const { name } of linker.lookupAll(owner.members)) {
        if (taken.has(name)) continue;
        taken.add(name);
        const twins = linker.lookup(owner.members, name);
        const member = twins.length > 1 ? twinFor(type.file, twins, linker) : twins[0];
        if (member?.form === 'function') methods.set(keyOf(member), member);
      }
      for (const embedded of embeddedIn(owner, linker)) owners.add(embedded);
    }
    return methods;
  };
  return linker.memo(type, 'methods', collect, NO_METHODS);
}

function typesOf(callable: Callable, linker: Linker): Value[] {
  const { args, flags: count } = callable.signature;
  const parameters = args.slice(1, count + 1).filter(({ flags }) => !(flags & ParameterFlag.Receiver));
  return [returnOf(linker, callable), ...parameters.map((parameter) => typeOfParameter(linker, callable, parameter))];
}

function allMayMatch(a: readonly Value[], b: readonly Value[], linker: Linker, depth: number): boolean {
  return a.length === b.length && a.every((type, position) => mayMatch(type, b[position] as Value, linker, depth + 1));
}

function mayMatch(a: Value, b: Value, linker: Linker, depth: number): boolean {
  if (a.kind === 'variable' || b.kind === 'variable') return a.kind !== 'nothing' && b.kind !== 'nothing';
  if (!isKnown(a) || !isKnown(b) || depth > MAX_TYPE_DEPTH) return true;
  if (a.kind === 'instance' && b.kind === 'instance') {
    // Anonymous interfaces are one type wherever they are written alike.
    const isAnonymous = a.declaration.name === 'interface' && b.declaration.name === 'interface';
    return isAnonymous || (sameType(a.declaration, b.declaration) && allMayMatch(a.args, b.args, linker, depth));
  }
  if (a.kind === 'external' && b.kind === 'external')
    return a.path === b.path && allMayMatch(a.args, b.args, linker, depth);
  if (a.kind === 'tuple' && b.kind === 'tuple') return allMayMatch(a.parts, b.parts, linker, depth);
  if (a.kind === 'function' && b.kind === 'function') {
    const [first, second] = [a, b].map(({ overloads }) => typesOf(overloads[0] as Callable, linker));
    return allMayMatch(first ?? NONE, second ?? NONE, linker, depth);
  }
  return a.kind === b.kind;
}

function signatureOf(declaration: LinkedDeclaration, linker: Linker): readonly Value[] {
  const callable = { signature: declaration.type, declaration, bindings: NO_BINDINGS, receiver: undefined };
  return linker.memo(declaration, 'signature', () => typesOf(callable, linker), NONE);
}

function satisfies(methods: MethodSet, contract: LinkedDeclaration, linker: Linker): boolean {
  const required = methodSetOf(contract, linker);
  if (contract.traits & GoTrait.Constraint || required.size === 0) return false;
  for (const key of required.keys()) if (!methods.has(key)) return false;
  for (const [key, wanted] of required) {
    const given = methods.get(key) as LinkedDeclaration;
    if (!allMayMatch(signatureOf(given, linker), signatureOf(wanted, linker), linker, 0)) return false;
  }
  return true;
}

function typesUnder(scope: string, key: string, linker: Linker): readonly LinkedDeclaration[] {
  const typeOf = (published: LinkedExpr) =>
    linker.lookup(operand(published).name, published.name).filter(({ file }) => file === published.file);
  return linker.memo(scope, key, () => linker.lookup(scope, key).flatMap(({ type }) => typeOf(type)), NONE);
}

function embeddersOf(type: LinkedDeclaration, linker: Linker): readonly LinkedDeclaration[] {
  const embedsIt = (other: LinkedDeclaration) => embeddedIn(other, linker).some((one) => sameType(one, type));
  return linker.memo(type, 'embedders', () => typesUnder(Scope.embedders, type.name, linker).filter(embedsIt), NONE);
}

/** Equal for two types that may match, or undefined if the type may match others too. */
function identityOf(type: Value, depth = 0): string | undefined {
  if (depth > MAX_IDENTITY_DEPTH || !isKnown(type)) return undefined;
  const named = (name: string, parts: readonly Value[]) => {
    const inner = parts.map((part) => identityOf(part, depth + 1));
    return inner.includes(undefined) ? undefined : `${name}[${inner}]`;
  };
  if (type.kind === 'instance')
    return type.declaration.name === 'interface' ? undefined : named(type.declaration.members, type.args);
  if (type.kind === 'external') return named(type.path, type.args);
  return type.kind === 'tuple' ? named('', type.parts) : undefined;
}

/** What a method set shows: each method, and each type in a method's signature. */
function featuresOf(type: LinkedDeclaration, linker: Linker): Feature[] {
  const collect = () =>
    [...methodSetOf(type, linker)].flatMap(([key, method]) => [
      { place: key, identity: '' },
      ...signatureOf(method, linker).map((one, position) => ({
        place: `${key} ${position}`,
        identity: identityOf(one),
      })),
    ]);
  return linker.memo(type, 'features', collect, NONE);
}

/** Files each interface under its rarest feature, by place and then by identity. */
function indexOf(contracts: readonly LinkedDeclaration[], linker: Linker) {
  const nameOf = ({ place, identity }: Feature) => `${place} ${identity}`;
  const demands = contracts.map((one) => featuresOf(one, linker).filter(({ identity }) => identity !== undefined));
  const bearers = groupBy(demands.flat(), nameOf);
  const rarity = (feature: Feature) => bearers.get(nameOf(feature))?.length ?? 0;
  const filed = contracts.flatMap((contract, position) => {
    const [rarest] = (demands[position] as Feature[]).sort((a, b) => rarity(a) - rarity(b));
    return rarest ? { ...rarest, contract } : [];
  });
  const byPlace = [...groupBy(filed, ({ place }) => place)];
  return new Map(byPlace.map(([place, group]) => [place, groupBy(group, ({ identity }) => identity)]));
}

/** Of the interfaces that start with a method, those that a type may satisfy. */
function candidatesFor(type: LinkedDeclaration, scope: string, key: string, linker: Linker) {
  const all = () => typesUnder(scope, key, linker);
  if (linker.lookup(scope, key).length < MIN_INDEXED) return all();
  const index = linker.sharedMemo(`${scope} ${key}`, () => indexOf(all(), linker));
  if (!index) return all();
  return featuresOf(type, linker).flatMap(({ place, identity }) => {
    const groups = index.get(place);
    const found = identity === undefined ? [...(groups?.values() ?? [])].flat() : (groups?.get(identity) ?? []);
    return found.map(({ contract }) => contract);
  });
}

function interfacesOf(type: LinkedDeclaration, linker: Linker): readonly LinkedDeclaration[] {
  const find = () => {
    const methods = methodSetOf(type, linker);
    const scopes = [Scope.interfaces, Scope.testInterfaces(folderOf(type.file.path))];
    const candidates = new Set(
      [...methods.keys()].flatMap((key) => scopes.flatMap((at) => candidatesFor(type, at, key, linker))),
    );
    const found: LinkedDeclaration[] = [];
    for (const candidate of candidates) {
      if (!satisfies(methods, candidate, linker)) continue;
      found.push(candidate);
      for (const wider of embeddersOf(candidate, linker)) if (isInterface(wider)) candidates.add(wider);
    }
    return found;
  };
  return linker.memo(type, 'interfaces', find, NONE);
}

/** For each method of a type, the interface methods that it stands behind: in the type, or promoted to its embedders. */
function overridesIn(owner: LinkedDeclaration, linker: Linker): ReadonlyMap<string, ReadonlySet<LinkedDeclaration>> {
  const collect = () => {
    const overridden = new Map<string, Set<LinkedDeclaration>>();
    const types = new Set([owner]);
    for (const type of types) {
      const methods = methodSetOf(type, linker);
      for (const contract of interfacesOf(type, linker)) {
        for (const [key, wanted] of methodSetOf(contract, linker)) {
          if (methods.get(key)?.scope !== owner.members) continue;
          overridden.set(wanted.name, (overridden.get(wanted.name) ?? new Set()).add(wanted));
        }
      }
      if (types.size < MAX_EMBEDDERS) for (const embedder of embeddersOf(type, linker)) types.add(embedder);
    }
    return overridden;
  };
  return linker.memo(owner, 'overrides', collect, new Map());
}

function receiverTypeOf({ form, type, traits }: LinkedDeclaration, linker: Linker): LinkedDeclaration | undefined {
  const receiver = form === 'function' && !(traits & Trait.Abstract) ? type.args[1] : undefined;
  const value = receiver?.op === 'parameter' && receiver.flags & ParameterFlag.Receiver && linker.evaluate(receiver);
  return value && value.kind === 'instance' ? value.declaration : undefined;
}

/** `implements` edges for a type, and `overrides` edges for a method. */
export function shapeLinks(from: LinkedDeclaration, linker: Linker): ImpliedLink[] {
  if (from.form === 'type') {
    if (isInterface(from)) return [];
    // Nothing in the source says so, and methods that an interface takes from a dependency cannot be checked.
    linker.markInferred();
    return interfacesOf(from, linker).map((to) => ({ from, to, relation: 'implements' }));
  }
  const owner = receiverTypeOf(from, linker);
  const overridden = owner && overridesIn(owner, linker).get(from.name);
  if (!overridden) return [];
  linker.markInferred();
  return [...overridden].map((to) => ({ from, to, relation: 'overrides' }));
}
