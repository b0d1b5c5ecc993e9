import { parameter } from '../plugin/parameter.js';
import { defineSetting } from '../plugin/setting.js';

export const DEFAULT_OUT_DIR = '.spangraph';

/** The settings that core reads. Plugins add their own. */
export const coreSettings = {
  include: defineSetting({
    name: 'include',
    parameter: parameter.list('Index only files that match these .gitignore-style patterns').default([]),
    isSafe: true,
  }),
  exclude: defineSetting({
    name: 'exclude',
    parameter: parameter.list('Leave out files that match these .gitignore-style patterns').default([]),
    isSafe: true,
  }),
  submodules: defineSetting({
    name: 'submodules',
    parameter: parameter.flag('Index submodules and nested repositories too'),
    isSafe: true,
  }),
  codeOnly: defineSetting({
    name: 'codeOnly',
    parameter: parameter.flag('Leave out documents and media'),
    isSafe: true,
  }),
  maxFileSize: defineSetting({
    name: 'maxFileSize',
    parameter: parameter.integer('Skip larger files, in bytes', { min: 1, max: 50_000_000 }).default(2_000_000),
    isSafe: true,
  }),
  outDir: defineSetting({
    name: 'outDir',
    parameter: parameter
      .text("Where the index lives, relative to the project; if set, the notes too, rather than in git's folder")
      .default(DEFAULT_OUT_DIR),
  }),
  seed: defineSetting({
    name: 'seed',
    parameter: parameter.text('Start a new index from this file of export --format seed; relative to the project'),
  }),
  plugins: defineSetting({
    name: 'plugins',
    parameter: parameter.list('Plugins to load, by package name or path').default([]),
  }),
  disable: defineSetting({ name: 'disable', parameter: parameter.list('Plugins to leave out, by name').default([]) }),
  executor: defineSetting({
    name: 'executor',
    parameter: parameter
      .text("Where files are parsed: threads, or a plugin's executor by name or URL")
      .default('threads'),
  }),
  workers: defineSetting({
    name: 'workers',
    parameter: parameter.integer('How many workers; by default, what cores and memory allow', { min: 1, max: 256 }),
  }),
  fileTimeout: defineSetting({
    name: 'fileTimeout',
    parameter: parameter.number('Seconds after which a worker stuck on one file is replaced', { min: 0.1 }).default(30),
  }),
  timeout: defineSetting({
    name: 'timeout',
    variables: ['GRAPHLORE_TIMEOUT', 'GRAPHIFY_TIMEOUT'],
    parameter: parameter.number('Seconds that one call to a server may take', { min: 0.001, max: 86_400 }).default(600),
  }),
  watch: defineSetting({
    name: 'watch',
    variables: ['GRAPHLORE_WATCH', 'GRAPHIFY_WATCH'],
    parameter: parameter.flag('In a server, update in the background, ahead of the next call'),
  }),
  watchDebounce: defineSetting({
    name: 'watchDebounce',
    variables: ['GRAPHLORE_WATCH_DEBOUNCE', 'GRAPHIFY_WATCH_DEBOUNCE'],
    parameter: parameter.number('Seconds of quiet before a background update', { max: 3600 }).default(2),
  }),
  watcher: defineSetting({
    name: 'watcher',
    parameter: parameter
      .flag('Let a server trust file events; if false, it checks every file before each answer')
      .default(true),
  }),
  tokenizer: defineSetting({
    name: 'tokenizer',
    variables: ['GRAPHLORE_TOKENIZER', 'GRAPHIFY_TOKENIZER'],
    parameter: parameter.choice('How budgets are counted', ['estimate', 'tiktoken']).default('estimate'),
    isSafe: true,
  }),
};
