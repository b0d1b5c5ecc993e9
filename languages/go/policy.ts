import {
  type CallChoice,
  type External,
  type ExternalName,
  type ImpliedLink,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  type MemberQuery,
  NO_BINDINGS,
  NO_SLOT,
  Space,
  typeParametersOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { folderOf } from 'spangraph/plugin';
import { twinFor, twinUnder } from './constraints.js';
import { shapeLinks } from './interfaces.js';
import { resolveModule, splitManifest } from './modules.js';
import { operations, underlying } from './operations.js';
import { tracing } from './tracing.js';
import { REDEFINABLE_FUNCTIONS } from './universe.js';
import { FORWARDS_RESULTS, Scope } from './vocabulary.js';

/** A file that was skipped, as a huge generated one is, may declare what its package seems to lack. */
function mayBeUnread({ receiver, name, site }: MemberQuery, linker: Linker): boolean {
  if (REDEFINABLE_FUNCTIONS.has(name)) return false;
  const home =
    receiver.kind === 'instance' ? receiver.declaration.file.path : receiver.kind === 'scope' && receiver.path;
  const folder = folderOf(home || site.file.path);
  const isUnread = (path: string) => path.endsWith('.go') && linker.lookup(Scope.files, path).length === 0;
  return linker.memo(folder, 'go unread', () => linker.filesIn(folder).some(isUnread), false);
}

function foreignMember(receiver: External, name: string, linker: Linker, next: () => Value): Value {
  const isStandardPackage = receiver.isStandard && receiver.path === receiver.package;
  const declared = isStandardPackage ? linker.lookup(Scope.prelude(receiver.package), name) : [];
  if (declared.length > 0) return linker.valueFrom(declared);
  const value = next();
  // The members of a foreign `Cache[User]` may well give a `User`.
  return value.kind === 'external' && receiver.args.length > 0 ? { ...value, args: receiver.args } : value;
}

/** After `type A = B`, a method that is declared on `A` is one of `B`. */
function methodThroughAlias({ receiver, name }: MemberQuery, linker: Linker): Value | undefined {
  if (receiver.kind !== 'instance') return undefined;
  const aliases = linker.lookup(Scope.aliases(receiver.declaration.scope), receiver.declaration.name);
  const [method] = aliases.flatMap(({ members }) => linker.lookup(members, name));
  return method && linker.valueFrom([method], Space.Value, NO_BINDINGS, receiver);
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name } = query;
  if (receiver.kind === 'external' && receiver.package) return foreignMember(receiver, name, linker, next);
  const value = next();
  if (value.kind !== 'missing') return value;
  return methodThroughAlias(query, linker) ?? (mayBeUnread(query, linker) ? UNKNOWN : value);
}

/** Inference matches `[]E` against type arguments, so a named slice or map shows those of what it is made of. */
function withElementTypes(value: Value, linker: Linker): Value {
  if (value.kind !== 'instance' || value.args.length > 0) return value;
  const made = underlying(value, linker);
  return made.kind === 'external' && !made.package ? { ...value, args: made.args } : value;
}

function forInference(choice: CallChoice, linker: Linker): CallChoice {
  if (!choice.callable || typeParametersOf(choice.callable).length === 0) return choice;
  const args = choice.args.map((arg) => ({ ...arg, value: () => withElementTypes(arg.value(), linker) }));
  return { ...choice, args };
}

function withForwarded(choice: CallChoice, call: LinkedExpr): CallChoice {
  if (!choice.problem || call.flags !== FORWARDS_RESULTS) return choice;
  const mayBeSeveral = ['tuple', 'unknown', 'external'].includes(choice.args[0]?.value().kind ?? '');
  return mayBeSeveral ? { ...choice, problem: '' } : choice;
}

function externalName({ scope, name }: LinkedDeclaration): ExternalName {
  const end = scope.lastIndexOf('/');
  const importPath = scope.slice(scope.indexOf(':') + 1, end);
  return { package: importPath, path: `${importPath}${scope.slice(end + 1)}.${name}`, isStandard: true };
}

/** Calls go to one twin of a function. The others override that one, so that a change to them reaches its callers. */
function twinLinks(from: LinkedDeclaration, linker: Linker): ImpliedLink[] {
  if (!from.tag || from.form !== 'function' || from.tag.includes('ignore')) return [];
  const to = twinUnder('', linker.lookup(from.scope, from.name));
  return to && to !== from ? [{ from, to, relation: 'overrides' }] : [];
}

export const policy: LinkPolicy = {
  splitManifest,
  tracing,
  resolveModule,
  operations,
  member,
  externalName,
  choose: (call, linker, next) => next().map((choice) => forInference(withForwarded(choice, call), linker)),
  memberOrder: 'breadthFirst',
  visible: (found, site, linker) => (found.length > 1 ? [twinFor(site.file, found, linker)] : found),
  functionOf(instance, linker) {
    const type = underlying(instance, linker);
    return type.kind === 'function' ? type : undefined;
  },
  impliedLinks: (declaration, linker) =>
    declaration.slot === NO_SLOT ? [] : [...shapeLinks(declaration, linker), ...twinLinks(declaration, linker)],
};
