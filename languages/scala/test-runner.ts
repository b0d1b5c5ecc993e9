import { jvmTestRunner, pathFrom, type TestFile, type TestRunner, type TestSurroundings } from 'spangraph/language';
import { fileNameOf, folderOf } from 'spangraph/plugin';

/** Patterns for the suites that hold the tests, in whatever package they are. */
function suitesOf(files: readonly TestFile[]): string[] {
  const names = files.flatMap(({ path, tests }) =>
    tests.length > 0 ? tests.map(({ qualifiedName }) => qualifiedName) : [fileNameOf(path)],
  );
  return [...new Set(names.map((name) => `*${name.replace(/\W.*/s, '')}`))];
}

export function testRunner(file: TestFile, around: TestSurroundings): TestRunner | undefined {
  // sbt and Mill run from the outermost build, where a module may have a file of its own.
  const build = around.above(/^(build\.(sbt|mill|sc)|project\.scala)$/).at(-1);
  if (!build) return jvmTestRunner(file, around);
  const folder = folderOf(build);
  if (build.endsWith('.sbt'))
    return { folder, words: ['sbt'], select: (files) => [`testOnly ${suitesOf(files).join(' ')}`] };
  if (build.endsWith('.scala')) return { folder, words: ['scala-cli', 'test', '.'], select: () => [] };
  const [wrapper] = around.above(/^mill$/);
  return { folder, words: [wrapper ? pathFrom(folder, wrapper) : 'mill', '__.testOnly'], select: suitesOf };
}
