/** Which symbol a document means by a name. Where two could be meant, it is neither. */
import {
  declarationOf,
  instanceOf,
  type LinkedDeclaration,
  type Linker,
  NO_SLOT,
  ParameterFlag,
  Space,
  Trait,
} from 'spangraph/language';
import { foldersAbove, isInside } from 'spangraph/plugin';
import { Setting } from './markup.js';

const ASIDE = /^(.*?)(?:^|\/)(?:_?examples?|samples?|demos?|bench\w*|docs?|vendor|third_party|testdata|fixtures?)\//;
/** A name that more files declare means no one symbol, and a kernel has thousands with an `init`. */
const MAX_FILES = 100;
/** Types of so many standard libraries that a project's own is rarely the one meant. */
const EVERYDAY = new Set(
  `Array Boolean Buffer Date Error Exception False Function Integer Iterator List Map None Number Object Ok Option Path
  Promise Result Set Some String True Vec`.split(/\s+/),
);

/** Examples and vendored code count only for the documents that stand among them. */
function isInReach({ file, traits, form, scope }: LinkedDeclaration, document: string): boolean {
  if (file.isPrelude || traits & Trait.Test || form === 'alias' || /#\d/.test(scope)) return false;
  if (!ASIDE.test(file.path)) return true;
  const [folder = ''] = foldersAbove(document);
  return ASIDE.test(document) && isInside(file.path, folder) && !/(^|\/)docs?$/.test(folder);
}

function candidates(name: string, document: string, linker: Linker): LinkedDeclaration[] {
  return linker.lookupAnywhere(name, MAX_FILES).filter((declaration) => isInReach(declaration, document));
}

/** Overloads, and a type with its constructors, are one thing to a reader. */
function onlyOne(found: readonly LinkedDeclaration[]): LinkedDeclaration | undefined {
  const main = found.find(({ form }) => form === 'type') ?? found[0];
  const isSame = ({ scope, file, slot }: LinkedDeclaration) =>
    scope === main?.scope || scope === main?.members || (file === main?.file && slot === main.slot);
  return found.every(isSame) ? main : undefined;
}

function isMember({ scope, type }: LinkedDeclaration, linker: Linker): boolean {
  if (type.args.some(({ op, flags }) => op === 'parameter' && flags & ParameterFlag.Receiver)) return true;
  const owner = /[\w$]+$/.exec(scope)?.[0];
  const owns = ({ form, members }: LinkedDeclaration) => form !== 'namespace' && members === scope;
  return owner !== undefined && linker.lookupAnywhere(owner, MAX_FILES).some(owns);
}

/** Whether each qualifier is a folder or the file of the declaration, as with a package and its modules. */
function standsIn({ file }: LinkedDeclaration, qualifiers: readonly string[]): boolean {
  const steps = file.path
    .replace(/\.\w+$/, '')
    .replaceAll('-', '_')
    .split('/');
  return qualifiers.every((qualifier) => steps.includes(qualifier));
}

/** Of several in one package, the one nearest to its top is the one that the package's name reaches. */
function shallowest(found: readonly LinkedDeclaration[]): LinkedDeclaration[] {
  const depthOf = ({ file }: LinkedDeclaration) => file.path.split('/').length;
  const least = found.reduce((depth, declaration) => Math.min(depth, depthOf(declaration)), Number.POSITIVE_INFINITY);
  return found.filter((declaration) => depthOf(declaration) === least);
}

function memberOf(owner: LinkedDeclaration, name: string, linker: Linker): LinkedDeclaration | undefined {
  const [own] = owner.members ? linker.lookup(owner.members, name) : [];
  if (own && own.slot !== NO_SLOT) return own;
  const receiver = owner.form === 'type' ? instanceOf(owner) : linker.valueFrom([owner]);
  // The site is an expression from the owner's file, so that the lookup follows the rules of the owner's language.
  const member = declarationOf(linker.member(receiver, name, owner.type, Space.Any));
  return member?.name === name && !member.file.isPrelude ? member : undefined;
}

function bareName(name: string, setting: number, document: string, linker: Linker): LinkedDeclaration | undefined {
  if (setting !== Setting.Reference && (EVERYDAY.has(name) || /^__\w+__$/.test(name))) return undefined;
  const found = candidates(name, document, linker);
  const types = found.filter(({ form }) => form === 'type');
  const free = () => found.filter((declaration) => !isMember(declaration, linker));
  const only = onlyOne(found) ?? (setting === Setting.Reference ? onlyOne(free()) : onlyOne(types));
  if (!only || setting === Setting.Reference || !isMember(only, linker)) return only;
  // A field's bare name is as likely an argument or a key, and a one-word method is as likely some other type's.
  const isTelling = only.form !== 'variable' && /[a-z\d](_[a-z]|[A-Z])/.test(name);
  return isTelling ? only : undefined;
}

function qualified(parts: readonly string[], setting: number, document: string, linker: Linker) {
  const name = parts.at(-1) as string;
  const qualifiers = parts.slice(0, -1);
  const inPackage = (declaration: LinkedDeclaration) =>
    standsIn(declaration, qualifiers) && !isMember(declaration, linker);
  const owner = ownerNamed(qualifiers, setting, document, linker);
  return (
    (owner && memberOf(owner, name, linker)) ??
    onlyOne(shallowest(candidates(name, document, linker).filter(inPackage)))
  );
}

function ownerNamed(
  parts: readonly string[],
  setting: number,
  document: string,
  linker: Linker,
): LinkedDeclaration | undefined {
  if (parts.length > 1) return qualified(parts, setting, document, linker);
  const name = parts[0] as string;
  const typeNamed = (spelled: string) =>
    onlyOne(candidates(spelled, document, linker).filter(({ form }) => form === 'type' || form === 'namespace'));
  const type = typeNamed(name);
  if (type || setting < Setting.CodeSpan || !/^[a-z]{4}/.test(name)) return type;
  // Writers call an instance after its type: `response.json()`.
  const byConvention = typeNamed(name.charAt(0).toUpperCase() + name.slice(1));
  // But a package is often called after its main type too.
  if (!byConvention || byConvention.file.path.split('/').includes(name)) return undefined;
  linker.markInferred();
  return byConvention;
}

export function symbolNamed(
  parts: readonly string[],
  setting: number,
  document: string,
  linker: Linker,
): LinkedDeclaration | undefined {
  if (parts.length > 1) return qualified(parts, setting, document, linker);
  linker.markInferred();
  return bareName(parts[0] as string, setting, document, linker);
}
