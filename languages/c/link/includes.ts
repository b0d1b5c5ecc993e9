/** Finds the files that includes name, and the headers that a file sees, without knowing the include path. */

import { external, type LinkedFile, type Linker, scopeOf, type Value } from 'spangraph/language';
import { fileNameOf, folderOf, isInside, joinPath, sharedDepth } from 'spangraph/plugin';
import { COMPUTED_INCLUDE, INCLUDES_SCOPE } from '../model.js';
import { ALL_TARGETS, architectureOf, DEFAULT_ARCHITECTURE, preferredTarget, targetsOfPath } from '../targets.js';
import { isLanguageHeader, isSystemHeader } from './standard.js';

/** What a path says about the builds that a file is part of. */
export interface Placement {
  readonly targets: number;
  readonly architecture: string;
}

export interface Reach {
  /** The nearest headers that the file includes, directly or not, each with its distance. */
  readonly distances: ReadonlyMap<string, number>;
  /** Whether it may include more of the repository's headers than these. */
  readonly isPartial: boolean;
  /** Whether any of them includes a library that may declare any name. */
  readonly usesLibraries: boolean;
}

/** A kernel's file reaches thousands of headers, and each one walked is a dependency to store. */
const MAX_WALKED = { c: 40, cpp: 200 };
const ANYWHERE: Placement = { targets: ALL_TARGETS, architecture: '' };
const NO_REACH: Reach = { distances: new Map(), isPartial: true, usesLibraries: true };

export function placementOf(path: string, linker: Linker): Placement {
  const place = () => ({ targets: targetsOfPath(path), architecture: architectureOf(path) });
  return linker.memo(path, 'c placement', place, ANYWHERE);
}

/** Those of `items` that score highest, comparing scores from the left. */
export function bestBy<Item>(items: readonly Item[], scoresOf: (item: Item) => readonly number[]): Item[] {
  let best: Item[] = [];
  let top: readonly number[] = [];
  for (const item of items) {
    const scores = scoresOf(item);
    const differs = scores.findIndex((score, position) => score !== top[position]);
    if (differs < 0) best.push(item);
    else if (best.length === 0 || (scores[differs] as number) > (top[differs] as number))
      [best, top] = [[item], scores];
  }
  return best;
}

export function suitsArchitecture(candidate: Placement, from: Placement): boolean {
  return !candidate.architecture || candidate.architecture === (from.architecture || DEFAULT_ARCHITECTURE);
}

/** Whether `path` is in an `include` folder that stands beside or above `from`. */
export function isPublicTo(path: string, from: string): boolean {
  const at = `/${path}`.lastIndexOf('/include/');
  return at >= 0 && isInside(from, path.slice(0, Math.max(0, at - 1)));
}

/** The files that a specifier may name, equally well. It starts with the `<` or `"` that it was written with. */
function findIncluded(specifier: string, from: string, linker: Linker): readonly string[] {
  const name = specifier.slice(1);
  const beside = joinPath(folderOf(from), name);
  if (specifier.startsWith('"') && beside !== from && linker.hasFile(beside)) return [beside];
  const tail = joinPath(name).replace(/^(?:\.\.\/)+/, '');
  const isSystem = specifier.startsWith('<') && isSystemHeader(name);
  const own = placementOf(from, linker);
  const candidates = linker.filesNamed(fileNameOf(name)).filter((path) => {
    if (path === from || (path !== tail && !path.endsWith(`/${tail}`))) return false;
    // A project's own `time.h` does not stand in for the system's unless it is in an include root.
    return !isSystem || (`/${path}`.endsWith(`/include/${tail}`) && isPublicTo(path, from));
  });
  if (candidates.length < 2) return candidates;
  return bestBy(candidates, (path) => {
    const placement = placementOf(path, linker);
    const suits = suitsArchitecture(placement, own) && placement.targets & preferredTarget(own.targets);
    const isRooted = isPublicTo(path, from) || isInside(from, path.slice(0, -tail.length - 1));
    const depth = path.split('/').length;
    return [suits ? 1 : 0, Number(isRooted), isRooted ? sharedDepth(path, from) : 0, -depth];
  });
}

export function resolveInclude(specifier: string, from: LinkedFile, linker: Linker): Value {
  const [path, rival] = findIncluded(specifier, from.path, linker);
  if (rival) linker.markInferred();
  if (path) return scopeOf([path], path);
  const name = specifier.slice(1);
  const library = name.split('/')[0]?.replace(/\.\w+$/, '') ?? '';
  const isStandard = isSystemHeader(name);
  // A header in quotes that the repository lacks is more often generated than a dependency's.
  const isLibrary = specifier.startsWith('<') || (name.includes('/') && library !== '.' && library !== '..');
  const owner = isStandard ? (name.endsWith('.h') ? 'libc' : 'std') : isLibrary ? library : '';
  return external({ package: owner, path: name, isStandard });
}

function directIncludes(path: string, linker: Linker): Omit<Reach, 'distances'> & { paths: readonly string[] } {
  const compute = () => {
    const specifiers = linker.lookup(INCLUDES_SCOPE, path)[0]?.tag.split('\n') ?? [];
    const isPartial = specifiers.includes(COMPUTED_INCLUDE);
    let usesLibraries = isPartial;
    const paths = specifiers.flatMap((specifier) => {
      const found = specifier === COMPUTED_INCLUDE ? [] : findIncluded(specifier, path, linker);
      usesLibraries ||= found.length === 0 && !isLanguageHeader(specifier.slice(1));
      return found;
    });
    return { paths, isPartial, usesLibraries };
  };
  return linker.memo(path, 'c includes', compute, { ...NO_REACH, paths: [] });
}

export function reachOf(file: LinkedFile, linker: Linker): Reach {
  const compute = (): Reach => {
    const distances = new Map([[file.path, 0]]);
    let [isPartial, usesLibraries] = [false, false];
    let budget = file.language === 'c' ? MAX_WALKED.c : MAX_WALKED.cpp;
    for (const [path, distance] of distances) {
      if (budget-- === 0) return { distances, isPartial: true, usesLibraries: true };
      const direct = directIncludes(path, linker);
      isPartial ||= direct.isPartial;
      usesLibraries ||= direct.usesLibraries;
      for (const included of direct.paths) if (!distances.has(included)) distances.set(included, distance + 1);
    }
    return { distances, isPartial, usesLibraries };
  };
  return linker.memo(file, 'c reach', compute, NO_REACH);
}
