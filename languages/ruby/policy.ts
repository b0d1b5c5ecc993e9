import {
  BUILTIN,
  type CallChoice,
  chooseFor,
  evaluatePassed,
  external,
  type Instance,
  isFound,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  type Linker,
  type LinkPolicy,
  type MemberQuery,
  MISSING,
  NOTHING,
  operand,
  PASSED,
  scopeOf,
  Trait,
  UNKNOWN,
  unionOf,
  type Value,
} from 'spangraph/language';
import { folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { HOME } from './classes.js';
import { CORE_CONSTANTS, STANDARD_LIBRARIES, UNIVERSAL_METHODS } from './standard-names.js';
import { BLOCK, CORE_CLASS, DYNAMIC, EXTENDS, OF_COLLECTION, OPERATOR, Side, TOP } from './vocabulary.js';

/** The folders that gems and their test runners put on the load path. */
const LOAD_PATH = ['lib', 'spec', 'test'];
/** Folders whose files are run, and never loaded by the rest of a project. */
const SCRIPT_FOLDER = /^(benchmarks?|examples?|samples?|scripts?|bin)\//;

function library(name: string, path: string): Value {
  return external({ package: name, path, isStandard: STANDARD_LIBRARIES.has(name) });
}

function resolveModule(specifier: string, from: LinkedFile, linker: Linker): Value {
  const name = specifier.endsWith('.rb') ? specifier : `${specifier}.rb`;
  const isRelative = specifier.startsWith('.');
  const roots = isRelative
    ? [folderOf(from.path)]
    : foldersAbove(from.path).flatMap((folder) => LOAD_PATH.map((root) => joinPath(folder, root)));
  // Another gem of the same repository.
  const inGem = () => linker.filesNamed(name.split('/').at(-1) ?? '').find((path) => path.endsWith(`/lib/${name}`));
  const path = roots.map((root) => joinPath(root, name)).find((one) => linker.hasFile(one)) ?? inGem();
  if (path) return scopeOf([path], path);
  return isRelative ? MISSING : library(specifier.split('/', 1)[0] ?? '', specifier);
}

/** A constant that no file defines is Ruby's own, or that of the gem that is named like it. */
function foreignConstant(name: string): Value {
  const isCore = CORE_CONSTANTS.has(name) || /Error$|^RUBY_/.test(name);
  const lowered = name.toLowerCase();
  const gem = STANDARD_LIBRARIES.has(lowered) ? lowered : name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return isCore ? external({ package: '', path: name, isStandard: true }) : library(gem, name);
}

function classesOf(value: Value, linker: Linker): Instance[] {
  const type = linker.concrete(value.kind === 'type' ? value.of : value);
  return type.kind === 'instance' ? linker.lineage(type).filter((one) => one.kind === 'instance') : [];
}

function isOurs(value: Value): boolean {
  return isFound(value) && (value.kind !== 'external' || value.origin !== undefined);
}

/** A class's own singleton methods, and then those of the modules that it extends, as concerns do `ClassMethods`. */
function singletonMember({ receiver, name, site }: MemberQuery, linker: Linker): Value {
  let outcome = linker.member(receiver, name, site, Side.Singleton);
  if (isOurs(outcome)) return outcome;
  for (const { declaration } of classesOf(receiver.kind === 'super' ? receiver.self : receiver, linker)) {
    const extended = linker.lookup(declaration.members, EXTENDS).map(({ type }) => linker.evaluate(type));
    const concern = declaration.traits & Trait.Interface && linker.lookup(declaration.members, 'ClassMethods')[0];
    if (concern) extended.push({ kind: 'instance', declaration: concern, args: [] });
    for (const module of extended) {
      const value = linker.member(module, name, site);
      if (isOurs(value)) return value;
      if (outcome.kind === 'missing' && module.kind !== 'instance') outcome = value;
    }
  }
  return outcome;
}

/** A module's methods may call whatever its includers have, and macros make methods that no `def` shows. */
function mayHaveMore(receiver: Value, linker: Linker): boolean {
  const classes = classesOf(receiver.kind === 'super' ? receiver.self : receiver, linker);
  const isMixin = receiver.kind !== 'type' && (classes[0]?.declaration.traits ?? 0) & Trait.Interface;
  return Boolean(isMixin) || classes.some(({ declaration }) => linker.lookup(declaration.members, DYNAMIC).length > 0);
}

/** An assignment that tells no type does not hide what an ancestor puts in the same instance variable. */
function inheritedVariable(own: Value, { receiver, name, space }: MemberQuery, linker: Linker): Value {
  for (const { declaration } of classesOf(receiver, linker).slice(1)) {
    const value = linker.valueFrom(linker.lookup(declaration.members, name).filter((one) => one.space & space));
    if (isKnown(value) && value.kind !== 'nothing') return { ...value, origin: own.origin };
  }
  return own;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, space } = query;
  if (receiver.kind === 'shape') return BUILTIN;
  const isClass = (receiver.kind === 'super' ? receiver.self : receiver).kind === 'type';
  const value = isClass && space === Side.Instance ? singletonMember(query, linker) : next();
  if (name.startsWith('@') && value.origin && !isKnown(value)) return inheritedVariable(value, query, linker);
  if (isOurs(value) || space === Side.Singleton) return value;
  if (space === Side.Constant) {
    const isTop = receiver.kind === 'scope' && receiver.keys[0] === TOP;
    return isTop ? foreignConstant(name) : value;
  }
  // An instance variable needs no definition, and a subclass may be the one that assigns it.
  if (name.startsWith('@')) return UNKNOWN;
  if (receiver.kind === 'scope') {
    if (receiver.keys[0] !== TOP) return UNKNOWN;
    return UNIVERSAL_METHODS.has(name)
      ? { ...BUILTIN, isGuess: false }
      : query.site.args.length > 1
        ? MISSING
        : UNKNOWN;
  }
  if (value.kind !== 'missing') return value;
  return UNIVERSAL_METHODS.has(name) ? BUILTIN : mayHaveMore(receiver, linker) ? UNKNOWN : value;
}

/** `new` may be a method like any other: a module's only way to be constructed, and a class's step before `initialize`. */
function choose(call: LinkedExpr, linker: Linker, next: () => CallChoice[]): CallChoice[] {
  return next().flatMap((choice) => {
    const { callee, args } = choice;
    const own = call.op === 'construct' && callee.kind === 'type' ? linker.member(callee, 'new', call) : UNKNOWN;
    if (own.kind !== 'function') return [choice];
    const custom = chooseFor(linker, own, args, call);
    return (classesOf(callee, linker)[0]?.declaration.traits ?? 0) & Trait.Interface
      ? [custom]
      : [custom, { ...choice, problem: '' }];
  });
}

function isCollection(value: Value): boolean {
  return value.kind === 'tuple' || value.kind === 'shape' || (value.kind === 'external' && value.path === 'Array');
}

function index(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const collection = linker.evaluate(operand(expr));
  if (collection.kind === 'external') return next();
  const key = linker.evaluate(operand(expr, 1));
  if (collection.kind !== 'shape') return key.kind === 'literal' ? next() : UNKNOWN;
  const fields = collection.expr.args.filter(({ name }) => key.kind !== 'literal' || name === key.text);
  linker.markInferred();
  return unionOf(fields.map((field) => linker.evaluate(field)));
}

/** A script's definitions reach only its neighbours. Of the files that open a class, the one named after it leads. */
function visible(found: readonly LinkedDeclaration[], site: LinkedExpr): readonly LinkedDeclaration[] {
  const loaded = found.filter(({ file }) => isInside(site.file.path, SCRIPT_FOLDER.exec(file.path)?.[1] ?? ''));
  return loaded.sort((a, b) => Number(b.tag === HOME) - Number(a.tag === HOME));
}

export const policy: LinkPolicy = {
  tracing: { loops: ['each', 'map'], texts: { '.strip': { keeps: 'receiver' }, '.to_s': { keeps: 'receiver' } } },
  resolveModule,
  member,
  choose,
  operations: {
    index,
    [PASSED]: evaluatePassed,
    [CORE_CLASS]: ({ name, args }, linker) => ({
      ...external({ package: '', path: name, isStandard: true }),
      args: args.map((arg) => linker.evaluate(arg)),
    }),
    [OF_COLLECTION](expr, linker) {
      const result = isCollection(linker.evaluate(operand(expr, 1))) ? linker.evaluate(operand(expr, 2)) : UNKNOWN;
      return isKnown(result) ? result : linker.evaluate(operand(expr));
    },
    [OPERATOR](expr, linker) {
      const method = linker.evaluate(operand(expr));
      return method.kind === 'function' ? method : NOTHING;
    },
  },
  visible,
  constructorName: 'initialize',
  inheritsConstructors: true,
  callName: 'call',
  overloads: 'first',
  // Keyword arguments also fill a last positional parameter, as one hash.
  checksArity: (_, args) => args.every(({ name }) => name === '' || name === BLOCK),
  impliedLinks: ({ space }, _, next) => (space & Side.Instance ? next() : []),
};
