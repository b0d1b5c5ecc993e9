/** What a language tells tools about tests: which files they are in, and how to run them. */
import type { Graph } from '../graph/graph.js';
import type { GraphSymbol } from '../graph/symbol.js';

const TEST_PATH = /(^|\/)([Tt]ests?|__tests__|unit_?tests?)\/|[._-]tests?\.\w+$/;
const TEST_SOURCE_SET = /(^|\/)(src\/(test\w*|\w+Test|it)|javatests)\/|^tests?\//;
const MAIN_SOURCE_SET = /(^|\/)src\/(main|\w+Main)\//;

/** The folders and file names that mean tests in every language. */
export function isTestPathByDefault(path: string): boolean {
  return TEST_PATH.test(path);
}

/** For languages whose builds have source sets, as Maven's and Gradle's do. In `src/main`, `test` is only a package. */
export function isInTestSourceSet(path: string, isByDefault: boolean): boolean {
  return TEST_SOURCE_SET.test(path) || (isByDefault && !MAIN_SOURCE_SET.test(path));
}

export interface TestFile {
  /** From the project's root. For `TestRunner.select`, from the runner's folder. */
  readonly path: string;
  /** The tests to run. All of the file's, if empty. */
  readonly tests: readonly GraphSymbol[];
}

/** The repository around a test file. */
export interface TestSurroundings {
  readonly graph: Graph;
  /** The paths of the files with such a name in the folders around the test file, nearest first. */
  above(name: RegExp): string[];
  /** A file's text, or '' if there is no such file. */
  read(path: string): string;
}

/** Files whose runners have the same folder and words are run by one command. The tool quotes it for the shell. */
export interface TestRunner {
  /** Where the command runs, from the project's root. */
  readonly folder: string;
  readonly words: readonly string[];
  /** The arguments that select these files. Their paths, if absent. */
  select?(files: readonly TestFile[]): string[];
}
