/** What Python adds to member lookup: submodules, descriptors, inherited annotations and special attributes. */
import {
  BUILTIN,
  external,
  type FunctionValue,
  type Instance,
  instanceOf,
  isFound,
  isKnown,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  MISSING,
  mapUnion,
  type ScopeValue,
  Space,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { isBuiltinName, isSpecialName } from '../standard-names.js';
import { companion, PythonTrait, Scopes } from '../vocabulary.js';
import { installedModule, packageFolder, sharedSubmodule, submodule } from './modules.js';

const DICT_METHODS = new Set([
  'get',
  'pop',
  'popitem',
  'setdefault',
  'keys',
  'values',
  'items',
  'copy',
  'update',
  'clear',
]);

/** A class without bases that calls these is mixed into a `TestCase`. */
const TEST_CASE_METHOD = /^assert[A-Z]|^(subTest|skipTest|fail|addCleanup)$/;

/** The older spellings in `typing` of builtin classes. */
const BUILTIN_ALIASES = new Map(
  ['List', 'Dict', 'Set', 'FrozenSet', 'Tuple'].map((name) => [name, name.toLowerCase()] as const),
);

export function builtinInstance(linker: Linker, name: string, args: readonly Value[] = []): Value {
  const [declaration] = linker.lookup(Scopes.Builtins, name);
  return declaration ? instanceOf(declaration, args) : BUILTIN;
}

/** A dictionary literal with constant keys, as the `dict` that it is. */
export function asDictionary(linker: Linker, value: Value): Value {
  if (value.kind !== 'shape') return value;
  linker.markInferred();
  const values = unionOf(value.expr.args.map((field) => linker.evaluate(field)));
  return builtinInstance(linker, 'dict', [builtinInstance(linker, 'str'), values]);
}

/** A special method, which is looked up on the type and is never a guess. */
export function specialMethod(linker: Linker, value: Value, name: string, site: LinkedExpr): Value | undefined {
  const method = linker.member(value, name, site);
  return method.kind === 'function' ? method : undefined;
}

function moduleMember(module: ScopeValue, { name, site }: MemberQuery, linker: Linker, next: () => Value): Value {
  if (module.keys[0] === Scopes.Builtins) {
    const value = next();
    return !isFound(value) && isBuiltinName(name) ? external({ package: '', path: name, isStandard: true }) : value;
  }
  const folder = packageFolder(module);
  // In its own `__init__.py`, `from . import name` would otherwise find the very name that it binds.
  const isOwnImport = module.path === site.file.path && site.flags === Space.Any;
  const own = folder !== undefined && isOwnImport ? submodule(linker, folder, name) : undefined;
  if (own) return own;
  const value = next();
  const isSure = isFound(value) && !(value.kind === 'external' && value.isGuess);
  // Importing a submodule also binds its name in the package's own code.
  if (isSure || (site.op === 'name' && isBuiltinName(name))) return value;
  const below = folder !== undefined && (submodule(linker, folder, name) ?? sharedSubmodule(folder, name, linker));
  return below || (isSpecialName(name) ? BUILTIN : value);
}

/** An attribute of a decorated function belongs to whatever its decorators made of it. */
function functionMember(receiver: FunctionValue, { name, site }: MemberQuery, linker: Linker): Value {
  const declaration = receiver.overloads[0]?.declaration;
  if (isSpecialName(name)) return BUILTIN;
  const found = declaration ? linker.lookup(declaration.scope, companion.decorated(declaration.name)) : [];
  const made = found[0] ? linker.evaluate(found[0].type) : UNKNOWN;
  return mapUnion(made, (one) => (one.kind === 'function' ? UNKNOWN : linker.member(one, name, site)));
}

/** An attribute without an annotation has the type that a base class declares for it, or else gives it. */
function inheritedAttribute(owner: Instance, value: Value, query: MemberQuery, linker: Linker): Value {
  const isEmpty = !isKnown(value) || value.kind === 'nothing';
  const isOurs =
    value.kind === 'type' ||
    value.kind === 'function' ||
    (value.kind === 'instance' && !value.declaration.file.isPrelude);
  // A class body that names another class or function means exactly that one.
  if (isOurs && (value.origin?.traits ?? 0) & PythonTrait.ClassLevel) return value;
  for (const base of linker.lineage(owner).slice(1)) {
    if (base.kind !== 'instance' || base.declaration.members === value.origin?.scope) continue;
    const found = linker.lookup(base.declaration.members, query.name);
    const isTyped = found.some(({ traits }) => !(traits & PythonTrait.Untyped));
    if (found.length === 0 || !(isTyped || isEmpty)) continue;
    const inherited = linker.member(base, query.name, query.site);
    if (isKnown(inherited)) return inherited.origin ? withOrigin(inherited, value.origin) : inherited;
  }
  return value;
}

/** What reading a class's variable gives: a function is bound, and a descriptor is asked. */
function throughDescriptor(value: Value, { receiver, site }: MemberQuery, linker: Linker): Value {
  if (value.kind === 'function' && receiver.kind !== 'type') {
    return { ...value, overloads: value.overloads.map((one) => ({ ...one, receiver: one.receiver ?? receiver })) };
  }
  if (value.kind !== 'instance') return value;
  const get = specialMethod(linker, value, '__get__', site);
  if (!get) return value;
  const args = receiver.kind === 'type' ? [{ kind: 'nothing' } as const, receiver] : [receiver, UNKNOWN];
  return withOrigin(linker.call(get, site, args), value.origin);
}

/** A name that no class in the lineage has is missing, unless the object can have come by it otherwise. */
function undeclared({ receiver, name }: MemberQuery, linker: Linker): Value {
  if (isSpecialName(name) || name === 'mro') return BUILTIN;
  const self = linker.concrete(receiver.kind === 'super' ? receiver.self : receiver);
  const isInMixin =
    receiver.kind !== 'instance' &&
    self.kind === 'instance' &&
    (/mixin/i.test(self.declaration.name) || TEST_CASE_METHOD.test(name));
  return isInMixin || linker.lookup(Scopes.Patched, name).length > 0 ? UNKNOWN : MISSING;
}

function objectMember(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name } = query;
  if (name === '__class__' && receiver.kind !== 'type') return { kind: 'type', of: receiver };
  let value = next();
  if (value.kind === 'missing') return undeclared(query, linker);
  const traits = value.origin?.traits ?? 0;
  if (traits & PythonTrait.Untyped) {
    const owner = linker.concrete(receiver.kind === 'type' ? receiver.of : receiver);
    if (owner.kind === 'instance') value = inheritedAttribute(owner, value, query, linker);
  }
  return traits & PythonTrait.ClassLevel ? throughDescriptor(value, query, linker) : value;
}

export function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site } = query;
  switch (receiver.kind) {
    case 'scope':
      return moduleMember(receiver, query, linker, next);
    case 'external': {
      const builtin = receiver.path === 'typing' ? BUILTIN_ALIASES.get(name) : undefined;
      if (builtin) return linker.valueFrom(linker.lookup(Scopes.Builtins, builtin));
      const found = receiver.package ? linker.lookup(Scopes.Importable, `${receiver.path}.${name}`) : [];
      if (found[0]) return linker.evaluate(found[0].type);
      // A namespace package with no module of its own looks like a dependency until a part of it is named.
      const isPackage = !receiver.isStandard && receiver.path === receiver.package;
      return (isPackage && installedModule(`${receiver.path}.${name}`, linker)) || next();
    }
    case 'function':
      return functionMember(receiver, query, linker);
    case 'shape':
      return DICT_METHODS.has(name) ? linker.member(asDictionary(linker, receiver), name, site) : next();
    case 'instance':
    case 'variable':
    case 'type':
    case 'super':
      return objectMember(query, linker, next);
    default:
      return next();
  }
}
