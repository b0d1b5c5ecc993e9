import type { TestFile, TestRunner, TestSurroundings } from 'spangraph/language';
import { folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';

const PROJECT_FILE = /^(\.?pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.(cfg|py)|manage\.py)$/;
const SETTINGS = /^(pyproject\.toml|tox\.ini|setup\.cfg|Pipfile|.*requirements.*\.txt)$/;

function usesPytest(path: string, { above, read }: TestSurroundings): boolean {
  if (above(/^(\.?pytest\.(ini|toml)|conftest\.py)$/).length > 0) return true;
  return /^(import|from) pytest\b/m.test(read(path)) || above(SETTINGS).some((one) => read(one).includes('pytest'));
}

/** pytest puts the folder above a test's package on the path, and that of each `conftest.py`, but not its own. */
function seesProject(path: string, folder: string, { graph }: TestSurroundings): boolean {
  const between = foldersAbove(path).filter((one) => one !== folder && isInside(one, folder));
  const arePackages = between.every((one) => graph.file(joinPath(one, '__init__.py')));
  return arePackages || graph.file(joinPath(folder, 'conftest.py')) !== undefined;
}

const moduleOf = ({ path }: TestFile) => path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');

export function testRunner({ path }: TestFile, around: TestSurroundings): TestRunner {
  const [django] = around.above(/^manage\.py$/).filter((one) => around.read(one).includes('django'));
  if (django && !usesPytest(path, around))
    return { folder: folderOf(django), words: ['python', 'manage.py', 'test'], select: (files) => files.map(moduleOf) };
  const folder = folderOf(around.above(PROJECT_FILE)[0] ?? '');
  return { folder, words: seesProject(path, folder, around) ? ['pytest'] : ['python', '-m', 'pytest'] };
}
