/** Which module a file is in, and which declarations of other files it sees. */
import {
  external,
  type LinkedDeclaration,
  type LinkedFile,
  type Linker,
  scopeOf,
  Trait,
  type Value,
} from 'spangraph/language';
import { foldersAbove } from 'spangraph/plugin';
import { GLOBAL, IMPORTS, INTERNAL, TARGETS } from './names.js';

const STANDARD =
  /^(Swift|SwiftUI|Foundation|UIKit|AppKit|Combine|Dispatch|Darwin|Glibc|XCTest|Testing|Observation|os)$/;
/** How far a declaration is from a file. The nearest of several with one name hides the others. */
const Distance = { Module: 0, Imported: 1, Nearby: 2, Prelude: 3, Hidden: 4 } as const;

interface Module {
  readonly name: string;
  readonly folder: string;
  /** No manifest lists it, as in an Xcode project, so its folder stands for it. */
  readonly isGuessed: boolean;
}

function findModule(linker: Linker, path: string): Module {
  for (const folder of foldersAbove(path)) {
    const target = linker.lookup(TARGETS, `${folder}/`)[0];
    if (target) return { name: target.tag, folder, isGuessed: false };
  }
  const folder = /^(.*\/)?(Sources|Tests)\/[^/]+(?=\/)|^[^/]+(?=\/)/.exec(path)?.[0] ?? '';
  return { name: folder.slice(folder.lastIndexOf('/') + 1).replace(/\W/g, '_'), folder, isGuessed: true };
}

export function moduleOf(linker: Linker, { path }: LinkedFile): Module {
  return linker.memo(path, 'swift module', () => findModule(linker, path), { name: '', folder: '', isGuessed: true });
}

/** The attributes with which any file of `module` imports `name`, itself or through a re-export; undefined if none does. */
function importOf(linker: Linker, module: Module, name: string): string | undefined {
  const find = () => {
    const imports = linker.lookup(IMPORTS, name);
    const own = imports.filter(({ file }) => moduleOf(linker, file).folder === module.folder);
    if (own.length > 0) return own.map(({ tag }) => tag).join(' ');
    const exporters = imports.filter(({ tag }) => tag.includes('@_exported')).map(({ file }) => moduleOf(linker, file));
    return exporters.some((exporter) => importOf(linker, module, exporter.name) !== undefined) ? '' : undefined;
  };
  return linker.memo(`${IMPORTS} ${module.folder}`, name, find, undefined);
}

function distanceOf(linker: Linker, { file, traits }: LinkedDeclaration, from: LinkedFile): number {
  if (file === from) return Distance.Module;
  if (file.isPrelude) return Distance.Prelude;
  if (traits & Trait.Private || from.isPrelude) return Distance.Hidden;
  const [ours, theirs] = [moduleOf(linker, from), moduleOf(linker, file)];
  if (ours.folder === theirs.folder) return Distance.Module;
  const attributes = importOf(linker, ours, theirs.name);
  if (attributes !== undefined && (!(traits & INTERNAL) || attributes.includes('@testable'))) return Distance.Imported;
  // An Xcode target may take files from any folder, but an app takes none from tests.
  const mayShareTarget = ours.isGuessed && theirs.isGuessed && (!(traits & Trait.Test) || /test/i.test(from.path));
  return mayShareTarget ? Distance.Nearby : Distance.Hidden;
}

export function visible(found: readonly LinkedDeclaration[], from: LinkedFile, linker: Linker): LinkedDeclaration[] {
  return found.filter((declaration) => distanceOf(linker, declaration, from) < Distance.Hidden);
}

/** The top-level declarations that a name means. Functions of all modules in reach are overloads of each other. */
export function nearest(found: readonly LinkedDeclaration[], from: LinkedFile, linker: Linker): LinkedDeclaration[] {
  const ranked = found.map((declaration) => ({ declaration, distance: distanceOf(linker, declaration, from) }));
  const least = Math.min(Distance.Prelude, ...ranked.map(({ distance }) => distance));
  const competes = ({ declaration, distance }: (typeof ranked)[number]) =>
    distance === least || (declaration.form === 'function' && distance === Distance.Imported);
  const kept = ranked.filter(competes).sort((a, b) => a.distance - b.distance);
  if (least === Distance.Nearby) linker.markInferred();
  // A file's private declaration hides its module's.
  const own = kept.filter(({ declaration }) => declaration.file === from && declaration.form !== 'function');
  return (own.length > 0 ? own : kept).map(({ declaration }) => declaration);
}

export function isOwnModule(linker: Linker, name: string): boolean {
  return linker.lookup(TARGETS, name).length > 0 || linker.hasFolder(name) || linker.hasFolder(`Sources/${name}`);
}

/** A module of the repository is a scope, which no one file stands for. */
export function resolveModule(name: string, _from: LinkedFile, linker: Linker): Value {
  const isStandard = STANDARD.test(name);
  return !isStandard && isOwnModule(linker, name)
    ? scopeOf([GLOBAL, name])
    : external({ package: name, path: name, isStandard });
}
