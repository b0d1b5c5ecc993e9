/** How Maven and Gradle run tests. */
import type { TestFile, TestRunner, TestSurroundings } from '../../../core/plugin/tests.js';
import { fileNameOf, folderOf } from '../../../core/util/paths.js';
import { pathFrom } from '../test-runners.js';

/** Maven stops at a sibling module that has none of the named tests. Surefire 3 renamed the setting. */
const SKIP_SIBLINGS = ['-DfailIfNoTests=false', '-Dsurefire.failIfNoSpecifiedTests=false'];

/** The top-level classes that hold the tests. A file may have several, and none need bear its name. */
function classesOf(files: readonly TestFile[]): { name: string; hasNested: boolean }[] {
  return files.flatMap(({ path, tests }) => {
    const owners = tests.map(({ qualifiedName, name }) =>
      qualifiedName.slice(0, qualifiedName.lastIndexOf(`.${name}`)),
    );
    const names = new Set(owners.map((owner) => owner.replace(/\..*/, '')));
    if (names.size === 0) names.add(fileNameOf(path).replace(/\.\w+$/, ''));
    return [...names].map((name) => ({ name, hasNested: owners.some((owner) => owner.startsWith(`${name}.`)) }));
  });
}

/** A task is named after its source set. Android's `test` only gathers other tasks, and takes no filter. */
function gradleTask(path: string, script: string): string {
  const sourceSet = /(?:^|\/)src\/(\w+Test)\//.exec(path)?.[1];
  if (sourceSet === 'commonTest') return 'jvmTest';
  if (/^\s*android\s*\{/m.test(script) && (!sourceSet || sourceSet === 'androidUnitTest')) return 'testDebugUnitTest';
  return sourceSet ?? 'test';
}

function gradle({ path }: TestFile, script: string, { above, read }: TestSurroundings): TestRunner {
  // Gradle takes the project from the folder that it runs in, whatever the settings call it.
  const folder = folderOf(script);
  const [wrapper] = above(/^gradlew$/);
  const program = wrapper ? pathFrom(folder, wrapper) : 'gradle';
  // Tests that run on a device take no filter.
  if (/(^|\/)src\/androidTest\//.test(path))
    return { folder, words: [program, 'connectedAndroidTest'], select: () => [] };
  return {
    folder,
    words: [program, gradleTask(path, read(script))],
    select: (files) => classesOf(files).flatMap(({ name, hasNested }) => ['--tests', hasNested ? `${name}*` : name]),
  };
}

/** The outermost build that lists a module, directly or through others. Only there are its siblings built too. */
function reactorOf(module: string, { above, read }: TestSurroundings): string {
  let folder = module;
  for (const pom of above(/^pom\.xml$/)) {
    const listed = [...read(pom).matchAll(/<(?:module|subproject)>\s*(?:\.\/)?([^<]+?)\/?\s*</g)];
    const wanted = pathFrom(folderOf(pom), folder);
    if (listed.some(([, name]) => `./${name}` === wanted)) folder = folderOf(pom);
  }
  return folder;
}

function maven(module: string, around: TestSurroundings): TestRunner {
  const folder = reactorOf(module, around);
  const [wrapper] = around.above(/^mvnw$/);
  const inReactor = folder === module ? [] : ['-pl', pathFrom(folder, module), '-am', ...SKIP_SIBLINGS];
  const patterns = (files: readonly TestFile[]) =>
    classesOf(files).flatMap(({ name, hasNested }) => (hasNested ? [name, `${name}$*`] : name));
  return {
    folder,
    words: [wrapper ? pathFrom(folder, wrapper) : 'mvn', 'test', ...inReactor],
    select: (files) => [`-Dtest=${patterns(files).join(',')}`],
  };
}

export function jvmTestRunner(file: TestFile, around: TestSurroundings): TestRunner | undefined {
  const [build] = around.above(/^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/);
  if (!build) return undefined;
  return fileNameOf(build) === 'pom.xml' ? maven(folderOf(build), around) : gradle(file, build, around);
}
