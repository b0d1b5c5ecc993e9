import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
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
    .map((path) => ({ path: join(folder, path), text: readFileSync(join(ROOT, folder, path), 'utf8') }));
}

/** Each import as the top folder or package that it leads to. */
function importsOf({ path, text }) {
  return [...text.matchAll(/(?:^(?:import|export|\})[^'\n]* from |\bimport\()'([^']+)'/gm)].map(([, specifier]) => ({
    path,
    target: specifier.startsWith('.')
      ? relative(ROOT, join(ROOT, dirname(path), specifier)).split(/[\\/]/)[0]
      : specifier,
    isRelative: specifier.startsWith('.'),
  }));
}

test('core imports no plugin', () => {
  const imports = sources('core').flatMap(importsOf);
  expect(imports.length).toBeGreaterThan(100);
  expect(
    imports.filter(({ target, isRelative }) => (isRelative ? target !== 'core' : target.startsWith('spangraph'))),
  ).toEqual([]);
});

test('built-in plugins reach core only through the entry points', () => {
  const isAllowed = ({ target, isRelative }) =>
    isRelative ? PLUGIN_FOLDERS.includes(target) : !target.startsWith('spangraph') || ENTRY_POINTS.includes(target);
  expect(
    PLUGIN_FOLDERS.flatMap(sources)
      .flatMap(importsOf)
      .filter((one) => !isAllowed(one)),
  ).toEqual([]);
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
