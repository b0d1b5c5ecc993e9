import { type TestFile, type TestRunner, type TestSurroundings, testNamesIn } from 'spangraph/language';
import { folderOf } from 'spangraph/plugin';
import { constraintOf, tagsNeededBy } from './constraints.js';

/** `-run` sees only top-level functions. A subtest runs with the test around it, and a suite's method with some test. */
function topLevelTests({ path, tests }: TestFile, { graph }: TestSurroundings): TestFile {
  const outermost = tests.map((test) => {
    let outer = test;
    for (let parent = graph.parent(outer); parent && !parent.isFile; parent = graph.parent(parent)) outer = parent;
    return outer;
  });
  const canRun = outermost.every(
    ({ kind, name, qualifiedName }) => kind === 'test' && name === qualifiedName && !name.startsWith('Benchmark'),
  );
  return { path, tests: canRun ? outermost : [] };
}

export function testRunner({ path }: TestFile, around: TestSurroundings): TestRunner {
  const [header = ''] = around.read(path).split(/^package /m, 1);
  const tags = tagsNeededBy(constraintOf(path, header));
  return {
    folder: folderOf(around.above(/^go\.mod$/)[0] ?? ''),
    words: ['go', 'test', ...(tags.length > 0 ? ['-tags', tags.join(',')] : [])],
    select(files) {
      const packages = new Set(files.map((file) => (folderOf(file.path) ? `./${folderOf(file.path)}` : '.')));
      const names = testNamesIn(files.map((file) => topLevelTests(file, around)));
      return [...packages, ...(names.length > 0 ? ['-run', `^(${names.join('|')})$`] : [])];
    },
  };
}
