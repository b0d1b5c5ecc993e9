import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import released from './fixtures/released/exports.json' with { type: 'json' };

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const AUDIENCES = ['plugin', 'tool', 'language', 'framework', 'backend'];
const ENTRY_POINTS = {
  spangraph: 'index.ts',
  'spangraph/testing': 'testing.ts',
  ...Object.fromEntries(AUDIENCES.map((name) => [`spangraph/${name}`, `sdk/${name}/index.ts`])),
};

/** Reads the source, since types leave no trace in the build. */
function exportsOf(path) {
  const text = readFileSync(path, 'utf8').replace(/\/\*.*?\*\//gs, '');
  const all = (pattern) => [...text.matchAll(pattern)].map(([, match]) => match);
  const listed = all(/^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => list.match(/\w+(?=\s*(?:,|$))/g));
  const declared = all(/^export (?:async )?(?:function|const|class|interface|type|\* as) (\w+)/gm);
  const passedOn = all(/^export (?:type )?\* from '(.+)\.js'/gm).flatMap((from) =>
    exportsOf(join(dirname(path), `${from}.ts`)),
  );
  return [...new Set([...listed, ...declared, ...passedOn])].sort();
}

test.each(Object.entries(released))('%s keeps every name that was released', (entry, names) => {
  expect(exportsOf(join(ROOT, ENTRY_POINTS[entry]))).toEqual(expect.arrayContaining(names));
});

test('a name becomes public only on purpose', async () => {
  const lines = Object.entries(ENTRY_POINTS).flatMap(([entry, path]) =>
    exportsOf(join(ROOT, path)).map((name) => `${entry} ${name}\n`),
  );
  await expect(lines.join('')).toMatchFileSnapshot('./__snapshots__/exports.txt');
});
