/** Which of a name's declarations a place may use: by arity, by accessibility and by project. */
import {
  instanceOf,
  JvmTrait,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  type Linker,
  nearestTwin,
  operand,
  Trait,
} from 'spangraph/language';
import { fileNameOf, foldersAbove, joinPath } from 'spangraph/plugin';
import { CSharpTrait, FRIENDS, USE_BITS } from './names.js';

const RESTRICTED = Trait.Private | CSharpTrait.Protected | CSharpTrait.Internal;

/** The folder of a file's project, if its project file is named after it, as is the custom. */
function projectOf(file: LinkedFile, linker: Linker): string | undefined {
  const find = () =>
    [...foldersAbove(file.path)].find((folder) => linker.readManifest(projectFile(folder)) !== undefined);
  return linker.memo(file, 'project', find, undefined);
}

function projectFile(folder: string): string {
  return joinPath(folder, `${fileNameOf(folder)}.csproj`);
}

/** Project files may compute the names of their friends, so one that has any is taken to let everyone in. */
function seesInternals(from: LinkedFile, home: LinkedFile, linker: Linker): boolean {
  const [own, other] = [projectOf(from, linker), projectOf(home, linker)];
  if (own === undefined || other === undefined || own === other) return true;
  if (linker.lookup(FRIENDS, fileNameOf(own)).some(({ file }) => projectOf(file, linker) === other)) return true;
  const shared = [...foldersAbove(projectFile(other))].map((folder) => joinPath(folder, 'Directory.Build.props'));
  return [projectFile(other), ...shared].some((path) => linker.readManifest(path)?.includes('InternalsVisibleTo'));
}

/** The types around a place, if its expression shows them. A construction has them in the name of its type. */
function typesAround(site: LinkedExpr, linker: Linker): LinkedDeclaration[] | undefined {
  let named = site.op === 'construct' ? operand(site) : site;
  if (named.op === 'apply') named = operand(named);
  if (named.op !== 'select') return undefined;
  return operand(named).args.flatMap((part) => {
    const self = part.op === 'own' ? linker.evaluate(part) : undefined;
    return self?.kind === 'instance' ? self.declaration : [];
  });
}

function isAccessible({ traits, file, scope, name }: LinkedDeclaration, site: LinkedExpr, linker: Linker): boolean {
  if (!(traits & RESTRICTED)) return true;
  if (traits & CSharpTrait.Internal && seesInternals(site.file, file, linker)) return true;
  if (!(traits & (Trait.Private | CSharpTrait.Protected))) return false;
  const around = typesAround(site, linker);
  if (!around) return true;
  // An extension is filed under its namespace, and under its class too.
  if (traits & JvmTrait.Extension)
    return around.some(({ members }) => linker.lookup(members, name).some((one) => one.file === file));
  if (traits & Trait.Private) return around.some(({ members }) => members === scope);
  return around.some((type) =>
    linker.lineage(instanceOf(type)).some((one) => one.kind === 'instance' && one.declaration.members === scope),
  );
}

export function visible(
  found: readonly LinkedDeclaration[],
  site: LinkedExpr,
  linker: Linker,
): readonly LinkedDeclaration[] {
  const named = found.filter(({ traits, form, typeParameters }) =>
    form === 'type'
      ? site.op !== 'select' || typeParameters.length === site.flags >> USE_BITS
      : !(traits & CSharpTrait.Explicit),
  );
  if (named[0]?.form === 'type') return named.length > 1 ? [nearestTwin(named, site.file) as LinkedDeclaration] : named;
  const open = named.filter((one) => isAccessible(one, site, linker));
  // Projects may share a source file, so being internal only settles which overload is meant.
  return open.length > 0 ? open : named.filter(({ traits }) => traits & CSharpTrait.Internal);
}
