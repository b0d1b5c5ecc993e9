import type { TestFile, TestRunner, TestSurroundings } from 'spangraph/language';
import { fileNameOf, folderOf } from 'spangraph/plugin';

/** The suites that hold the tests, or the tests themselves where they stand at the top level. */
function filtersOf({ path, tests }: TestFile): string[] {
  if (tests.length === 0) return [fileNameOf(path).replace(/\W.*/, '')];
  return tests.map(({ qualifiedName }) => qualifiedName.replace(/\W.*/s, ''));
}

/** An Xcode project gets no command: that needs a scheme and a device, which its sources do not name. */
export function testRunner(_file: TestFile, { above }: TestSurroundings): TestRunner | undefined {
  const [manifest] = above(/^Package\.swift$/);
  if (!manifest) return undefined;
  const select = (files: readonly TestFile[]) =>
    [...new Set(files.flatMap(filtersOf))].flatMap((name) => ['--filter', name]);
  return { folder: folderOf(manifest), words: ['swift', 'test'], select };
}
