/** Build constraints, and which of several twins (`open_unix.go`, `open_windows.go`) a file is built with. */

import { type LinkedDeclaration, type LinkedFile, type Linker, Trait } from 'spangraph/language';
import { cached, fileNameOf } from 'spangraph/plugin';
import { Scope } from './vocabulary.js';

// Both lists are in order of preference.
const UNIX = 'linux darwin freebsd netbsd openbsd dragonfly solaris illumos aix android ios hurd'.split(' ');
const SYSTEMS = [...UNIX.slice(0, 2), 'windows', ...UNIX.slice(2), 'plan9', 'js', 'wasip1', 'zos'];
const ARCHITECTURES =
  'amd64 arm64 386 arm riscv64 ppc64le ppc64 s390x loong64 mips mipsle mips64 mips64le sparc64 wasm'.split(' ');
const PLATFORM_TAGS: ReadonlySet<string> = new Set([...SYSTEMS, ...ARCHITECTURES, 'unix']);
const IMPLIED_SYSTEM: Readonly<Record<string, string>> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };
const TOKEN = /[\w.]+|&&|\|\||[!()]/g;
const MAX_TOKENS = 400;
/** Each subset of a constraint's own tags is tried, so only this many count. */
const MAX_CUSTOM_TAGS = 4;

/** The tags that hold in one build. */
type Build = ReadonlySet<string>;

/** `// +build a,b c` is the older way to write `a && b || c`. */
function writtenConstraints(header: string): string[] {
  const current = /^\/\/go:build (.+)/m.exec(header)?.[1];
  if (current) return [current.trim()];
  const lines = [...header.matchAll(/^\/\/ ?\+build (.+)/gm)];
  return lines.map(([, line = '']) => line.trim().replace(/\s+/g, ' || ').replaceAll(',', ' && '));
}

/** What a file's name and the text above its package clause demand, as a `//go:build` expression, or ''. */
export function constraintOf(path: string, header: string): string {
  const words = fileNameOf(path)
    .replace(/(_test)?\.go$/, '')
    .split('_')
    .slice(1);
  const terms = writtenConstraints(header).map((written) => `(${written})`);
  if (ARCHITECTURES.includes(words.at(-1) ?? '')) terms.push(words.pop() as string);
  if (SYSTEMS.includes(words.at(-1) ?? '')) terms.push(words.pop() as string);
  return terms.join('&&');
}

// These caches hold what follows from a constraint's text alone, so they hide no lookup.
const tokenLists = new Map<string, readonly string[]>();
const buildLists = new Map<string, readonly Build[]>();
const sharedBuilds = new Map<string, Map<string, number>>();

function tokensOf(constraint: string): readonly string[] {
  return cached(tokenLists, constraint, () => constraint.match(TOKEN)?.slice(0, MAX_TOKENS) ?? []);
}

function isAlwaysSet(tag: string): boolean {
  return tag === 'gc' || tag.startsWith('go1.');
}

function isCustom(token: string): boolean {
  return /^\w/.test(token) && !PLATFORM_TAGS.has(token) && !isAlwaysSet(token);
}

function holds(constraint: string, build: Build): boolean {
  const tokens = tokensOf(constraint);
  let at = 0;
  const operand = (): boolean => {
    const token = tokens[at++] ?? '';
    if (token === '!') return !operand();
    if (token !== '(') return build.has(token) || isAlwaysSet(token);
    const value = either();
    at++;
    return value;
  };
  const both = (): boolean => {
    let value = operand();
    while (tokens[at] === '&&' && ++at) value = operand() && value;
    return value;
  };
  const either = (): boolean => {
    let value = both();
    while (tokens[at] === '||' && ++at) value = both() || value;
    return value;
  };
  return tokens.length === 0 || either();
}

/** The builds that include a file with this constraint, the most usual first. */
function buildsFor(constraint: string): readonly Build[] {
  return cached(buildLists, constraint, () => {
    const custom = [...new Set(tokensOf(constraint).filter(isCustom))].slice(0, MAX_CUSTOM_TAGS);
    const builds: Build[] = [];
    for (let subset = 0; subset < 1 << custom.length && builds.length === 0; subset++) {
      const tags = custom.filter((_, bit) => subset & (1 << bit));
      for (const system of SYSTEMS) {
        const family = [system, IMPLIED_SYSTEM[system] ?? system, UNIX.includes(system) ? 'unix' : system];
        for (const architecture of ARCHITECTURES) {
          const build = new Set([...family, architecture, ...tags]);
          if (holds(constraint, build)) builds.push(build);
        }
      }
    }
    return builds;
  });
}

/** What `-tags` must name for a file with this constraint to be built. */
export function tagsNeededBy(constraint: string): string[] {
  return [...(buildsFor(constraint)[0] ?? [])].filter((tag) => isCustom(tag) && tag !== 'cgo');
}

/** The position of the first of the builds with `constraint` in which `other` holds too. */
function firstSharedBuild(constraint: string, other: string): number {
  const known = cached(sharedBuilds, constraint, () => new Map<string, number>());
  return cached(known, other, () => {
    const position = buildsFor(constraint).findIndex((build) => holds(other, build));
    return position < 0 ? Number.POSITIVE_INFINITY : position;
  });
}

/** The twin that the most usual of the builds with `constraint` includes. */
export function twinUnder(constraint: string, twins: readonly LinkedDeclaration[]): LinkedDeclaration | undefined {
  const positions = twins.map(({ tag }) => firstSharedBuild(constraint, tag));
  return twins[positions.indexOf(positions.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY))];
}

/** Go has no overloads, so of several declarations with one name, a file sees one. */
export function twinFor(file: LinkedFile, twins: readonly LinkedDeclaration[], linker: Linker): LinkedDeclaration {
  const own = twins.find((twin) => twin.file === file);
  if (own) return own;
  const production = file.path.endsWith('_test.go') ? twins : twins.filter(({ traits }) => !(traits & Trait.Test));
  const constraint = linker.lookup(Scope.files, file.path)[0]?.tag ?? '';
  return twinUnder(constraint, production) ?? (twins[0] as LinkedDeclaration);
}
