import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { open, scratch } from './support.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PLUGIN_FOLDERS = ['plugins', 'languages', 'frameworks', 'backends'];
const ENTRY_POINTS = ['plugin', 'tool', 'language', 'framework', 'backend'].map((name) => `spangraph/${name}`);

function sources(folder) {
  if (!existsSync(join(ROOT, folder))) return [];
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => path.endsWith('.ts') && !/\bprelude\b/.test(dirname(path)))
    .map((path) => ({
      path: `${folder}/${path.replaceAll('\\', '/')}`,
      text: readFileSync(join(ROOT, folder, path), 'utf8'),
    }));
}

/** Each import, and each URL made from the module's own: a package's name, or the path from the root. */
function importsOf({ path, text }) {
  const pattern =
    /(?:^(?:import|export|\})[^'\n]* from |^import |(?<!")\bimport\(\s*|\bnew URL\((?='\.))['`]([^'`]+)['`]/gm;
  return [...text.matchAll(pattern)].map(([, specifier]) => ({
    path,
    target: specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier) : specifier,
    isRelative: specifier.startsWith('.'),
  }));
}

test('core imports no plugin, and neither do the entry points', () => {
  const leaks = (folder, allowed) =>
    sources(folder)
      .flatMap(importsOf)
      .filter(({ target, isRelative }) => (isRelative ? !allowed.test(target) : target.startsWith('spangraph')));
  expect(sources('core').flatMap(importsOf).length).toBeGreaterThan(100);
  expect(leaks('core', /^core\/|^[^/]+$|^\.\.\/package.json$/)).toEqual([]);
  expect(leaks('sdk', /^(core|sdk)\//)).toEqual([]);
});

test("core's files import no values from each other in a circle", () => {
  const withoutTypes = ({ path, text }) => ({ path, text: text.replace(/^(import|export) type [^;=]* from .*/gm, '') });
  const targetsOf = (file) => importsOf(withoutTypes(file)).map(({ target }) => target.replace(/\.js$/, '.ts'));
  const imports = new Map(sources('core').map((file) => [file.path, targetsOf(file)]));
  const cleared = new Set();
  const visit = (path, chain) => {
    if (cleared.has(path)) return;
    expect(chain, [...chain, path].join(' -> ')).not.toContain(path);
    for (const target of imports.get(path) ?? []) visit(target, [...chain, path]);
    cleared.add(path);
  };
  for (const path of imports.keys()) visit(path, []);
  expect(imports.get('core/link/calls.ts')).toContain('core/link/generics.ts');
});

test("no import leaves a plugin's folder, but for the entry points", () => {
  const homeOf = (path) => path.split('/', 2).join('/');
  const isAllowed = ({ path, target, isRelative }) =>
    isRelative ? homeOf(target) === homeOf(path) : !target.startsWith('spangraph') || ENTRY_POINTS.includes(target);
  const imports = PLUGIN_FOLDERS.flatMap(sources).flatMap(importsOf);
  expect(imports.length).toBeGreaterThan(500);
  expect(imports.filter((one) => !isAllowed(one))).toEqual([]);
});

test('the linker knows neither the store nor the disk', () => {
  const leaks = sources('core/link').filter(({ text }) =>
    /from '(node:|\.\.\/(store|scan|project|index|answer)\/)/.test(text),
  );
  expect(leaks.map(({ path }) => path)).toEqual([]);
});

test('core names no language, framework, backend or tool', async () => {
  const { registry } = (await open(scratch())).project;
  const kinds = ['languages', 'frameworks', 'backends', 'tools'];
  // These are also plain words, which core uses in their plain sense.
  const plainWords = ['path', 'search', 'static', 'diff', 'add', 'build', 'scheme', 'query', 'http'];
  const names = kinds
    .flatMap((kind) => registry.all(kind).map(({ name }) => name))
    .filter((name) => !plainWords.includes(name));
  expect(names).toEqual(expect.arrayContaining(['python', 'callers']));
  const mentions = sources('core').flatMap(({ path, text }) =>
    names.filter((name) => text.includes(`'${name}'`)).map((name) => `${path}: ${name}`),
  );
  expect(mentions).toEqual([]);
});
