/** The command lines that run some test files, going by their language and the manifests above them. */
import { posix } from 'node:path';
import { fileNameOf, folderOf, foldersAbove, groupBy, joinPath } from 'spangraph/plugin';
import type { Graph, RankedTest } from 'spangraph/tool';

/** With more names than this, running the whole package is the shorter command. */
const MAX_NAMED = 8;

interface Suite {
  /** Relative to the manifest's folder. */
  readonly paths: readonly string[];
  readonly testNames: readonly string[];
  /** The manifest's file name, or ''. */
  readonly manifest: string;
  readonly manifestText: string;
}

interface Runner {
  readonly extensions: RegExp;
  readonly manifests: readonly string[];
  words(suite: Suite): string[];
}

const stems = (paths: readonly string[]) => paths.map((path) => fileNameOf(path).replace(/\.\w+$/, ''));
const canName = ({ testNames }: Suite) => testNames.length > 0 && testNames.length <= MAX_NAMED;

const SCRIPT_RUNNERS: readonly [RegExp, string[]][] = [
  [/"vitest"/, ['npx', 'vitest', 'run']],
  [/"jest"/, ['npx', 'jest']],
  [/"mocha"/, ['npx', 'mocha']],
  [/"ava"/, ['npx', 'ava']],
  [/\bbun test\b/, ['bun', 'test']],
  [/\bnode\b[^"]* --test\b/, ['node', '--test']],
  [/"@playwright\/test"/, ['npx', 'playwright', 'test']],
];

const RUNNERS: readonly Runner[] = [
  { extensions: /\.py$/, manifests: [], words: ({ paths }) => ['pytest', ...paths] },
  {
    extensions: /\.[cm]?[jt]sx?$/,
    manifests: ['package.json'],
    words: ({ paths, manifestText }) => [
      ...(SCRIPT_RUNNERS.find(([sign]) => sign.test(manifestText))?.[1] ?? ['npm', 'test', '--']),
      ...paths,
    ],
  },
  {
    extensions: /\.go$/,
    manifests: ['go.mod'],
    words: (suite) => [
      ...['go', 'test', ...new Set(suite.paths.map((path) => (folderOf(path) ? `./${folderOf(path)}` : '.')))],
      ...(canName(suite) ? ['-run', `^(${suite.testNames.join('|')})$`] : []),
    ],
  },
  {
    extensions: /\.(java|kt|scala|groovy)$/,
    manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
    words: ({ paths, manifest }) =>
      manifest.startsWith('build.gradle')
        ? ['gradle', 'test', ...stems(paths).flatMap((name) => ['--tests', name])]
        : ['mvn', 'test', `-Dtest=${stems(paths).join(',')}`],
  },
  {
    extensions: /\.rs$/,
    manifests: ['Cargo.toml'],
    words: (suite) => ['cargo', 'test', ...(canName(suite) ? ['--', ...suite.testNames] : [])],
  },
  { extensions: /_spec\.rb$/, manifests: ['Gemfile'], words: ({ paths }) => ['bundle', 'exec', 'rspec', ...paths] },
  {
    extensions: /\.rb$/,
    manifests: ['Gemfile'],
    words: ({ paths }) => ['ruby', '-Ilib:test', '-e', 'ARGV.each { |file| load file }', ...paths],
  },
  { extensions: /\.php$/, manifests: ['composer.json'], words: ({ paths }) => ['vendor/bin/phpunit', ...paths] },
  {
    extensions: /\.cs$/,
    manifests: [],
    words: ({ paths }) => ['dotnet', 'test', '--filter', stems(paths).join('|')],
  },
];

/** File names come from the repository, and someone will paste this into a shell. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const notAFlag = (path: string) => (path.startsWith('-') ? `./${path}` : path);

export function testCommands(graph: Graph, tests: readonly RankedTest[]): string[] {
  const placed = tests.flatMap((test) => {
    const runner = RUNNERS.find(({ extensions }) => extensions.test(test.file.path));
    if (!runner) return [];
    const candidates = foldersAbove(test.file.path).flatMap((up) => runner.manifests.map((name) => joinPath(up, name)));
    return { test, runner, manifest: candidates.find((path) => graph.file(path)) ?? '' };
  });
  const groups = groupBy(placed, ({ runner, manifest }) => `${RUNNERS.indexOf(runner)} ${manifest}`);
  return [...groups.values()].map((group) => {
    const { runner, manifest } = group[0] as (typeof group)[number];
    const folder = folderOf(manifest);
    const manifestFile = graph.file(manifest);
    const namesAll = group.every(({ test }) => test.tests.length > 0);
    const words = runner.words({
      paths: group.map(({ test }) => notAFlag(posix.relative(`/${folder}`, `/${test.file.path}`))),
      testNames: namesAll ? [...new Set(group.flatMap(({ test }) => test.tests.map(({ name }) => name)))] : [],
      manifest: fileNameOf(manifest),
      manifestText: (manifestFile && graph.storedText(manifestFile)) ?? '',
    });
    const command = words.map(quoted).join(' ');
    return folder ? `(cd ${quoted(notAFlag(folder))} && ${command})` : command;
  });
}
