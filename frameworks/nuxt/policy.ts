/** Gives a meaning to names that a file neither declares nor imports, by the folders of its application. */
import {
  camelCase,
  isFound,
  type LinkedExpr,
  type Linker,
  moduleAtPath,
  type PolicyExtension,
  UNKNOWN,
  type Value,
} from 'spangraph/framework';
import { fileNameOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { componentPath } from './components.js';
import { PACKAGE_OF } from './provided.js';

/** The operation by which the Vue plugin asks for a component that is not imported. */
const GLOBAL_COMPONENT = 'vue.globalComponent';
const SCRIPT = /(?<!\.(d|test|spec))\.m?[jt]s$/;

function sourceFolders(root: string): string[] {
  return ['', 'app', 'src'].map((name) => joinPath(root, name));
}

function exportingFolders(root: string, from: string): string[] {
  const own = isInside(from, joinPath(root, 'server'))
    ? [joinPath(root, 'server/utils')]
    : sourceFolders(root).flatMap((source) => ['composables', 'utils', 'stores'].map((name) => joinPath(source, name)));
  return [...own, joinPath(root, 'shared/utils')];
}

/** A default export goes by the name of its file. */
function exportedFrom(folders: readonly string[], site: LinkedExpr, linker: Linker): Value | undefined {
  const { name, flags, file } = site;
  for (const path of folders.flatMap((folder) => linker.filesIn(folder)).filter((one) => SCRIPT.test(one))) {
    const module = moduleAtPath(path, file, linker);
    const exported = camelCase(fileNameOf(path).replace(SCRIPT, '')) === name ? [name, 'default'] : [name];
    for (const one of exported) {
      const value = linker.member(module, one, site, flags);
      if (isFound(value) && value.kind !== 'scope' && (value.origin || value.kind !== 'external')) return value;
    }
  }
  return undefined;
}

function importedAutomatically(root: string, site: LinkedExpr, linker: Linker): Value | undefined {
  const { name, flags, file } = site;
  const folders = exportingFolders(root, file.path);
  const label = `auto-import ${file.language} ${flags} ${name}`;
  const own = linker.memo(folders[0], label, () => exportedFrom(folders, site, linker), undefined);
  if (own) linker.markInferred();
  const owner = PACKAGE_OF.get(name);
  if (own || !owner) return own;
  return linker.member(file.policy.resolveModule?.(owner, file, linker) ?? UNKNOWN, name, site, flags);
}

/** Whether nothing declares or imports a name. One such as `defineStore` may have been taken for the platform's. */
function isFree(expr: LinkedExpr, value: Value, linker: Linker): boolean {
  const isOpen = value.kind === 'external' ? !value.package && PACKAGE_OF.has(expr.name) : !isFound(value);
  return (
    isOpen && expr.args.every((place) => place.op === 'scope' && linker.lookup(place.name, expr.name).length === 0)
  );
}

/** `config` is the name, without its extension, of the file that marks an application's folder. */
export function autoImports(config: string): PolicyExtension {
  const rootOf = ({ file }: LinkedExpr, linker: Linker) => {
    const isRoot = (folder: string) =>
      ['ts', 'js', 'mts', 'mjs'].some((end) => linker.hasFile(joinPath(folder, `${config}.${end}`)));
    return file.isPrelude
      ? undefined
      : linker.memo(file, config, () => foldersAbove(file.path).find(isRoot), undefined);
  };
  return {
    operations: {
      name(expr, linker, next) {
        const value = next();
        const root = isFree(expr, value, linker) ? rootOf(expr, linker) : undefined;
        return (root !== undefined && importedAutomatically(root, expr, linker)) || value;
      },
      [GLOBAL_COMPONENT](expr, linker, next) {
        const root = rootOf(expr, linker);
        const find = (name: string) => componentPath(name, sourceFolders(root ?? ''), linker);
        const search = () =>
          find(expr.name) ?? (/^Lazy[A-Z]/.test(expr.name) ? find(expr.name.slice('Lazy'.length)) : undefined);
        const path = root !== undefined && linker.memo(root, `component ${expr.name}`, search, undefined);
        if (!path) return next();
        linker.markInferred();
        return moduleAtPath(path, expr.file, linker);
      },
    },
  };
}
