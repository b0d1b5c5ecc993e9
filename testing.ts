/** `spangraph/testing`: checks for plugins, on tiny projects that are indexed in memory by the real pipeline. */
import { deepStrictEqual, ok } from 'node:assert';
import { join, resolve } from 'node:path';
import { BUILT_INS } from './built-ins.js';
import { coreSettings } from './core/config/core-settings.js';
import type { Graph } from './core/graph/graph.js';
import { discoverPlugins } from './core/plugin/discovery.js';
import type { Plugin } from './core/plugin/manifest.js';
import { configurePlugin, Registry } from './core/plugin/registry.js';
import { droppedWarnings } from './core/plugin/requirements.js';
import { Settings } from './core/plugin/setting.js';
import { MemoryProject } from './core/project/memory.js';
import type { Project } from './core/project/project.js';
import { ownerOfKey } from './core/store/node-rows.js';

export type Files = string | Record<string, string | Uint8Array>;

export interface TestOptions {
  /** Loaded after the built-ins. */
  readonly plugins?: readonly Plugin[];
  /** Plugin options by plugin name. */
  readonly options?: Record<string, unknown>;
  /** The names of plugins to leave out. */
  readonly disable?: readonly string[];
}

let builtIns: Promise<Registry> | undefined;

/** Splits text at lines such as `// file: src/a.ts` or `# file: a.py`. Those lines are not part of any file. */
export function filesOf(files: Files): Record<string, string | Uint8Array> {
  if (typeof files !== 'string') return files;
  const parts = files.split(/^(?:\/\/|#|--) file: (.+)\n/m).slice(1);
  return Object.fromEntries(
    parts.flatMap((part, index) => (index % 2 === 0 ? [[part, parts[index + 1] as string]] : [])),
  );
}

export async function memoryProject(
  files: Files,
  { plugins = [], options = {}, disable = [] }: TestOptions = {},
): Promise<MemoryProject> {
  const root = process.cwd();
  builtIns ??= Registry.load({ root, plugins: discoverPlugins(BUILT_INS).map((url) => ({ url })) });
  const manifests = [...(await builtIns).plugins.map(({ manifest }) => manifest), ...plugins];
  const loaded = manifests
    .filter(({ name }) => !disable.includes(name))
    .map((manifest) => configurePlugin(manifest, { url: '', options: options[manifest.name] }, root));
  return new MemoryProject(new Registry(root, loaded, disable), Object.entries(filesOf(files)));
}

export async function graphOf(files: Files, options?: TestOptions): Promise<Graph> {
  return (await (await memoryProject(files, options)).sync()).graph;
}

export interface TestProject {
  readonly project: Project;
  /** Change these, and the next answer follows. */
  readonly files: Map<string, string | Uint8Array>;
  /** A tool's answer, or its failure, as text. */
  text(tool: string, args?: Record<string, unknown>): Promise<string>;
  /** The same as parsed JSON. */
  json(tool: string, args?: Record<string, unknown>): Promise<unknown>;
}

/** A project in memory to run tools on. It has no git history, and needs no closing. `settings` bear on tools only. */
export async function toolsOn(
  files: Files,
  options: TestOptions & { readonly settings?: Record<string, unknown> } = {},
): Promise<TestProject> {
  const memory = await memoryProject(files, options);
  const { registry } = memory;
  // No such folder exists, so that a tool which looks at the disk does not find the repository of the test itself.
  const root = resolve('/spangraph-in-memory');
  const project = memory.open({
    root,
    outDir: join(root, '.spangraph'),
    registry,
    settings: new Settings(options.settings ?? {}),
    definitions: [...Object.values(coreSettings), ...registry.all('settings')],
    gated: {},
    isTrusted: true,
    disabled: options.disable ?? [],
    failures: [],
    warnings: droppedWarnings(registry.dropped),
  });
  const text: TestProject['text'] = async (tool, args) => (await project.ask(tool, args)).text;
  const json: TestProject['json'] = async (tool, args) => JSON.parse(await text(tool, { ...args, as_json: true }));
  return { project, files: memory.files, text, json };
}

function assertNoGaps(graph: Graph): void {
  const failures = graph.allFiles().filter(({ diagnostic }) => /plugin \S+ failed/.test(diagnostic));
  const gaps = [...graph.gaps(), ...failures.map((file) => ({ file, reason: file.diagnostic }))];
  deepStrictEqual(
    gaps.map(({ file, reason }) => `${file.path}: ${reason}`),
    [],
  );
}

/** One file's symbols, each as `kind Qualified.name start-end`. */
export async function outlineOf(path: string, text: string | Uint8Array, options?: TestOptions): Promise<string[]> {
  const graph = await graphOf({ [path]: text }, options);
  assertNoGaps(graph);
  const symbols = graph.symbolsIn(path).filter(({ isFile }) => !isFile);
  return symbols.map(
    ({ kind, qualifiedName, startLine, endLine }) => `${kind} ${qualifiedName} ${startLine}-${endLine}`,
  );
}

/** What each line of a file links to, in the words of an annotation. */
function outcomesIn(graph: Graph, path: string): { line: number; outcome: string; name?: string }[] {
  const file = graph.file(path);
  if (!file) return [];
  const added = [...graph.passSymbols().values()].filter((symbol) => symbol.path === path);
  const sites = [...graph.sitesFrom(file), ...added.flatMap((symbol) => graph.outgoing(symbol))];
  const possible = graph.allPossibleSites().filter(({ sourceKey }) => ownerOfKey(sourceKey) === file.id);
  return [
    ...sites.map(({ line, relation, target }) => ({ line, outcome: `${relation} ${target.id}`, name: target.name })),
    ...graph.packageUses(file).map((use) => ({ line: use.line, outcome: `external ${use.path}` })),
    ...graph.brokenReferences(file).map(({ line }) => ({ line, outcome: 'broken' })),
    ...possible.map(({ line }) => ({ line, outcome: 'possible' })),
  ];
}

/**
 * Checks annotated source. A comment that starts with `^` speaks of the nearest line of code above it:
 *
 * - `^ RELATION ID`, as in `^ calls store.ts::Store.save`: that line has this edge
 * - `^ unresolved`: the name above the `^` is not linked as a call
 * - `^ possible`, `^ broken`, `^ external os.path.join`: that line has this outcome
 * - `^ not ...`: it does not
 */
export async function checkLinks(files: Files, options?: TestOptions): Promise<void> {
  const graph = await graphOf(files, options);
  assertNoGaps(graph);
  const failures: string[] = [];
  let checks = 0;
  for (const [path, content] of Object.entries(filesOf(files))) {
    const lines = String(content).split('\n');
    const outcomes = outcomesIn(graph, path);
    let subject = 0;
    for (const [index, text] of lines.entries()) {
      const [, margin, negation, expected] = /^(\s*(?:\/\/|#|--|;|%)\s*)\^ (not )?(.+?)\s*$/.exec(text) ?? [];
      if (margin === undefined) subject = index;
      if (margin === undefined) continue;
      const found = outcomes.filter(({ line }) => line === subject + 1);
      const code = lines[subject] as string;
      const word = [...code.matchAll(/[\p{L}\p{N}_$]+/gu)].findLast((match) => match.index <= margin.length)?.[0];
      const holds =
        expected === 'unresolved'
          ? !found.some(({ outcome, name }) => outcome.startsWith('calls ') && name === word)
          : found.some(({ outcome }) => outcome === expected);
      checks++;
      if (holds === !negation) continue;
      const actual = found.map(({ outcome }) => outcome).join(', ') || 'nothing';
      failures.push(
        `${path}:${subject + 1} ${code.trim()}\n  expected ${negation ?? ''}${expected}\n  found ${actual}`,
      );
    }
  }
  ok(checks > 0, 'the source has no annotations');
  ok(failures.length === 0, failures.join('\n'));
}

/** A graph's files, nodes, sites and unresolved references as sorted lines: equal for an update and its rebuild. */
export function snapshotOf(graph: Graph): string[] {
  const symbols = [...graph.allSymbols()];
  const idOf = (key: number) => graph.symbol(key)?.id ?? 'DANGLING';
  return [
    ...graph
      .allFiles()
      .map(({ path, language, skipped, diagnostic }) => `file ${path} ${language} ${skipped} ${diagnostic}`),
    ...graph.gaps().map(({ file, reason }) => `gap ${file.path} ${reason}`),
    ...symbols.map(
      ({ id, kind, startLine, endLine, flags, signature }) =>
        `${kind} ${id} ${startLine}-${endLine} ${flags} ${signature}`,
    ),
    ...symbols.flatMap((symbol) =>
      graph
        .outgoing(symbol)
        .map((site) => `${symbol.id}:${site.line} ${site.relation} ${idOf(site.targetKey)} ${site.confidence}`),
    ),
    ...graph
      .allPossibleSites()
      .map(({ sourceKey, line, nameHash }) => `possible ${idOf(sourceKey)}:${line} ${nameHash}`),
    ...graph
      .brokenReferences()
      .map(({ file, line, name, problem }) => `broken ${file.path}:${line} ${name} ${problem}`),
    ...graph.packageUses().map(({ file, line, path }) => `external ${file.path}:${line} ${path}`),
  ].sort();
}
