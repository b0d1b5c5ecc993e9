/** Which of the many runners a test file is written for, and the folder in which that runner is set up. */
import { parse } from 'jsonc-parser';
import { pathFrom, type TestFile, type TestRunner, type TestSurroundings } from 'spangraph/language';
import { folderOf, isInside, joinPath } from 'spangraph/plugin';

interface Runner extends Omit<TestRunner, 'folder'> {
  /** Its package, which a manifest depends on. */
  readonly name: string;
  /** What a test file may import from it, if not its package. */
  readonly module?: string;
  /** How a script starts it. */
  readonly program: RegExp;
  readonly configFile?: RegExp;
}

const escaped = ({ path }: TestFile) => path.replace(/[$()*+?[\]^{|}]/g, '\\$&');

const CYPRESS: Runner = {
  name: 'cypress',
  program: /\bcypress run\b/,
  configFile: /^cypress\.config\./,
  words: ['npx', 'cypress', 'run'],
  select: (files) => ['--spec', files.map(({ path }) => path).join(',')],
};

/** Where a project has several and the test imports none, the first wins. Jest and Playwright read paths as patterns. */
const RUNNERS: readonly Runner[] = [
  {
    name: 'vitest',
    program: /\bvitest\b/,
    configFile: /^vitest\.(config|workspace)\./,
    words: ['npx', 'vitest', 'run'],
  },
  {
    name: 'jest',
    module: '@jest/globals',
    program: /\bjest\b/,
    configFile: /^jest\.config\./,
    words: ['npx', 'jest'],
    select: (files) => ['--runTestsByPath', ...files.map(({ path }) => path)],
  },
  { name: 'mocha', program: /\bmocha\b/, configFile: /^\.mocharc\./, words: ['npx', 'mocha'] },
  { name: 'ava', program: /\bava\b/, configFile: /^ava\.config\./, words: ['npx', 'ava'] },
  { name: 'bun:test', program: /\bbun test\b/, words: ['bun', 'test'] },
  { name: 'node:test', program: /\b(node|tsx)\b.* --test\b/, words: ['node', '--test'] },
  {
    name: '@playwright/test',
    program: /\bplaywright test\b/,
    configFile: /^playwright\.config\./,
    words: ['npx', 'playwright', 'test'],
    select: (files) => files.map(escaped),
  },
  CYPRESS,
];

/** A script that sets these up cannot be replaced by the bare runner. */
const NEEDS_SCRIPT = /--experimental-vm-modules|\bTZ=|\bNODE_ENV=/;

interface Manifest {
  readonly folder: string;
  readonly scripts: Readonly<Record<string, unknown>>;
  readonly fields: Readonly<Record<string, Record<string, unknown> | undefined>>;
}

function manifestsOf({ above, read }: TestSurroundings): Manifest[] {
  return above(/^package\.json$/).map((path) => {
    const fields = Object(parse(read(path)));
    return { folder: folderOf(path), scripts: Object(fields.scripts), fields };
  });
}

const scriptsFor = ({ program }: Runner, { scripts }: Manifest) =>
  Object.entries(scripts).flatMap(([name, text]) => (program.test(String(text)) ? { name, text: String(text) } : []));

/** The runner that a file imports, itself or through a file of fixtures. */
function importedRunner(path: string, { graph, read }: TestSurroundings): Runner | undefined {
  if (/\.cy\.\w+$/.test(path)) return CYPRESS;
  const file = graph.file(path);
  const helpers = (file ? graph.sitesFrom(file, ['imports']) : []).filter(({ target }) => target.name === 'test');
  const text = [path, ...helpers.map(({ target }) => target.path)].map(read).join('\n');
  const imported = new Set([...text.matchAll(/(?:from|require\()\s*['"]([^'"]+)/g)].map(([, name]) => name));
  return RUNNERS.find(({ name, module }) => imported.has(module ?? name));
}

/** The folders that set a runner up: by a config file, or by a field or a script of the manifest. */
function homesOf(runner: Runner, manifests: readonly Manifest[], { above, read }: TestSurroundings): string[] {
  const configs = runner.configFile ? above(runner.configFile) : [];
  if (runner.name === 'vitest') configs.push(...above(/^vite\.config\./).filter((one) => /\btest\s*:/.test(read(one))));
  const named = manifests.filter((one) => one.fields[runner.name] || scriptsFor(runner, one).length > 0);
  return [...configs.map(folderOf), ...named.map(({ folder }) => folder)];
}

/** Takes the nearest folder, which is the longest, and the first runner among those in it. */
function nearest(runners: readonly Runner[], foldersOf: (runner: Runner) => string[]) {
  const found = runners.flatMap((runner) => foldersOf(runner).map((folder) => ({ runner, folder })));
  return found.sort((a, b) => b.folder.length - a.folder.length)[0];
}

/** A script's own config counts if the test lies beside it, as end-to-end tests often do, or if it is `test`'s. */
function wordsFor(runner: Runner, manifest: Manifest, path: string): readonly string[] {
  const scripts = scriptsFor(runner, manifest).map(({ name, text }) => {
    const config = /(?:--config[= ]| -c )['"]?([\w./-]+)/.exec(text.slice(text.search(runner.program)))?.[1];
    return { name, text, config: config && joinPath(manifest.folder, config) };
  });
  const isBeside = (config: string) => folderOf(config) !== manifest.folder && isInside(path, folderOf(config));
  const script =
    scripts.find(({ config }) => config && isBeside(config)) ?? scripts.find(({ name }) => name === 'test');
  if (!script) return runner.words;
  const isReusable = runner.name !== 'vitest' && !/[&|;]|--watch/.test(script.text);
  if (isReusable && NEEDS_SCRIPT.test(script.text)) return ['npm', 'run', script.name, '--'];
  return script.config ? [...runner.words, '--config', pathFrom(manifest.folder, script.config)] : runner.words;
}

export function testRunner({ path }: TestFile, around: TestSurroundings): TestRunner | undefined {
  const manifests = manifestsOf(around);
  const imported = importedRunner(path, around);
  // Playwright's tests always import it, and a project's other tests are not for Cypress.
  const isImplicit = ({ name }: Runner) => name !== '@playwright/test' && name !== 'cypress';
  const runners = imported ? [imported] : RUNNERS.filter(isImplicit);
  const dependents = ({ name }: Runner) =>
    manifests.filter(({ fields }) => fields.devDependencies?.[name] ?? fields.dependencies?.[name]);
  const found =
    nearest(runners, (runner) => homesOf(runner, manifests, around)) ??
    nearest(runners, (runner) => dependents(runner).map(({ folder }) => folder)) ??
    (imported && { runner: imported, folder: manifests[0]?.folder ?? '' });
  if (!found) {
    const manifest = manifests.find(({ scripts }) => scripts.test);
    return manifest && { folder: manifest.folder, words: ['npm', 'test', '--'] };
  }
  const { runner, folder } = found;
  const manifest = manifests.find((one) => one.folder === folder);
  return { folder, words: manifest ? wordsFor(runner, manifest, path) : runner.words, select: runner.select };
}
