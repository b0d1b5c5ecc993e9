/** A template's namespace follows from its project and its folder, so names that rest on it are settled here. */
import { type PolicyExtension, viewPolicy } from 'spangraph/framework';
import {
  BUILTIN,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  type Value,
} from 'spangraph/language';
import { fileNameOf, folderOf, foldersAbove, joinPath } from 'spangraph/plugin';
import { levelsOf, typeIn } from '../lookup.js';
import { componentMembers, namespaceScope } from '../names.js';
import { COMPONENTS, isTemplate, NAMESPACES, TAGS } from './names.js';

function statedAt(path: string, linker: Linker): string | undefined {
  return linker.lookup(NAMESPACES, path)[0]?.tag;
}

function projectNamespace(folder: string, linker: Linker): string | undefined {
  const project = linker.filesIn(folder).find((path) => path.endsWith('.csproj'));
  if (!project) return undefined;
  const stated = /<RootNamespace>([\w.]+)</.exec(linker.readManifest(project) ?? '')?.[1];
  return stated ?? fileNameOf(project).replace(/\.csproj$/, '');
}

function namespaceOf(path: string, linker: Linker): string {
  const imports = path.endsWith('.razor') ? '_Imports.razor' : '_ViewImports.cshtml';
  const find = () => {
    for (const folder of foldersAbove(path)) {
      const root = statedAt(joinPath(folder, imports), linker) ?? projectNamespace(folder, linker);
      if (root) return [root, ...folderOf(path).slice(folder.length).split('/').filter(Boolean)].join('.');
    }
    return '';
  };
  return linker.memo(path, 'razor namespace', () => statedAt(path, linker) ?? find().replace(/[^\w.]/g, '_'), '');
}

/** The scopes of a template's namespace and of those around it, innermost first. */
function ownScopes({ file }: LinkedExpr, linker: Linker): string[] {
  const parts = isTemplate(file.path) ? namespaceOf(file.path, linker).split('.') : [];
  return parts.map((_, dropped) => namespaceScope(parts.slice(0, parts.length - dropped).join('.')));
}

function inScopes(scopes: readonly string[], site: LinkedExpr, linker: Linker): Value | undefined {
  const components = linker.lookup(COMPONENTS, site.name);
  const scopeOf = ({ file }: LinkedDeclaration) => namespaceScope(namespaceOf(file.path, linker));
  for (const scope of scopes) {
    const component = components.find((one) => scopeOf(one) === scope);
    const type = typeIn(linker, scope, site.name, site);
    // The part in the code-behind is the one that all other code finds.
    if (isKnown(type)) return type;
    if (component) return linker.evaluate(component.type);
  }
  return undefined;
}

function inReach(site: LinkedExpr, linker: Linker): Value | undefined {
  const opened = levelsOf(linker, operand(site)).flatMap(({ scopes }) => scopes);
  return inScopes([...ownScopes(site, linker), ...opened], site, linker);
}

/** A tag may also name a parameter that takes markup, or a dependency's component, and share that name with a class. */
function tag(site: LinkedExpr, linker: Linker): Value {
  const type = inReach(site, linker);
  if (type?.kind !== 'type' || type.of.kind !== 'instance') return BUILTIN;
  const isComponent = linker.lineage(type.of).some((one) => {
    if (one.kind === 'external') return /Component(Base)?$/.test(one.path);
    return one.kind === 'instance' && componentMembers(one.declaration.file.path, one.declaration.name);
  });
  return isComponent ? type : BUILTIN;
}

function select(site: LinkedExpr, linker: Linker, next: () => Value): Value {
  const receiver = site.args[1];
  if (receiver) return receiver.name === TAGS ? tag(site, linker) : next();
  const found = next();
  const isUndeclared = found.kind === 'external' && found.isGuess;
  if (found.origin || !(isUndeclared || found.kind === 'type')) return found;
  const mayBeComponent = isUndeclared && linker.lookup(COMPONENTS, site.name).length > 0;
  return (mayBeComponent ? inReach(site, linker) : inScopes(ownScopes(site, linker), site, linker)) ?? found;
}

/** A namespace that holds only components is no dependency. */
function namespace({ name }: LinkedExpr, linker: Linker, next: () => Value): Value {
  const found = next();
  if (found.kind !== 'external') return found;
  const list = () => new Set(linker.lookupAll(COMPONENTS).map(({ file }) => namespaceOf(file.path, linker)));
  return linker.sharedMemo('razor namespaces', list)?.has(name) ? NOTHING : found;
}

export const policy: PolicyExtension = { operations: { ...viewPolicy.operations, select, namespace } };
