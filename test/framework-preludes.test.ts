import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { graphOf, memoryProject, snapshotOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test("a framework's prelude and policy hold only while a file uses it, and an update equals a rebuild", async () => {
  const prelude = join(mkdtempSync(join(tmpdir(), 'prelude-')), 'boxes.d.ts');
  writeFileSync(prelude, `declare module 'boxes' { function unbox<T>(make: () => T): T; }`);
  let loads = 0;
  const member = (query, linker, next) =>
    query.name === 'keep' ? linker.member(query.receiver, 'save', query.site) : next();
  const framework = {
    name: 'boxes',
    languages: ['typescript'],
    packages: ['boxes'],
    preludes: [{ language: 'typescript', url: pathToFileURL(prelude) }],
    policy: async () => {
      loads++;
      return { member };
    },
  };
  const options = { plugins: [{ name: 'boxes', apiVersion: 1, frameworks: [framework] }] };
  const base = { 'store.ts': 'export class Store { save() {} }\nnew Store().keep();' };
  const user = `import { unbox } from 'boxes';\nimport { Store } from './store';\nunbox(Store).save();`;
  const project = await memoryProject(base, options);
  const before = snapshotOf((await project.sync()).graph);
  expect(loads).toBe(0);

  project.files.set('user.ts', user);
  const after = snapshotOf((await project.sync()).graph);
  expect(after).toContain('user.ts:3 calls store.ts::Store.save EXTRACTED');
  expect(after).toContain('store.ts:2 calls store.ts::Store.save EXTRACTED');
  expect(after).toContain('external user.ts:3 boxes.unbox');
  expect(after).toEqual(snapshotOf(await graphOf({ ...base, 'user.ts': user }, options)));

  project.files.delete('user.ts');
  expect(snapshotOf((await project.sync()).graph)).toEqual(before);
});
