import type { TestFile, TestRunner, TestSurroundings } from 'spangraph/language';
import { fileNameOf, folderOf } from 'spangraph/plugin';

/** A file's classes need not bear its name, so those of the tests are taken where there are any. */
function classesOf({ path, tests }: TestFile, { graph }: TestSurroundings): string[] {
  const names = tests.flatMap((test) => graph.parent(test)?.name ?? []);
  return names.length > 0 ? names : [fileNameOf(path).replace(/\..*/, '')];
}

/** The project is named, as `dotnet test` otherwise needs a folder with exactly one project or solution. */
export function testRunner(_file: TestFile, around: TestSurroundings): TestRunner | undefined {
  const [project] = around.above(/\.csproj$/);
  if (!project) return undefined;
  return {
    folder: folderOf(project),
    words: ['dotnet', 'test', `./${fileNameOf(project)}`],
    select: (files) => ['--filter', [...new Set(files.flatMap((file) => classesOf(file, around)))].join('|')],
  };
}
