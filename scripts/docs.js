// Writes the reference pages and the config's JSON Schema from the built plugins. With --check, fails if they are old,
// or if a link in the docs leads nowhere.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_BUDGET, flagOf, variableOf } from 'spangraph/plugin';
import { BUILT_INS } from '../dist/built-ins.js';
import { configure } from '../dist/core/config/configure.js';
import { configJsonSchema } from '../dist/core/config/schema.js';
import { linkProblems } from './doc-links.js';
import { languagesPage } from './language-page.js';

process.chdir(join(import.meta.dirname, '..'));

const NOTICE = '<!-- Written by `npm run docs` from the definitions in the source. Edit those, or scripts/docs.js. -->';
const code = (text) => `\`${text}\``;
const codes = (names) => names.map(code).join(', ');
const prose = (text) => text.replace(/[*<]/g, '\\$&');

function table(head, rows) {
  const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 ? [head, head.map(() => '---'), ...rows].map(row).join('\n') : '';
}

function typeOf({ type, choices, isSymbol, schema }) {
  if (isSymbol) return 'symbol';
  if (choices) return `${type === 'array' ? 'list of ' : ''}${codes(choices)}`;
  return type === 'array' && !schema ? 'list' : type;
}

function defaultOf({ isRequired, fallback }) {
  if (isRequired) return 'required';
  return fallback === undefined || String(fallback) === '' ? '' : code(String(fallback));
}

function parameterTable(input, labelOf = (name) => name) {
  const rows = Object.entries(input).map(([name, { spec }], index) => [
    code(labelOf(name, index)),
    typeOf(spec),
    defaultOf(spec),
    prose(spec.description),
  ]);
  return table(['Parameter', 'Type', 'Default', 'Meaning'], rows);
}

function toolSection(tool) {
  const facts = [
    `Toolsets: ${codes(['full', ...(tool.toolsets ?? [])])}.`,
    { writes: 'It writes.', deletes: 'It deletes.' }[tool.effect],
    tool.usesNetwork && 'It may use the network.',
    tool.spansProjects && 'It takes `project: "*"`.',
  ];
  return [`### ${tool.name}`, prose(tool.description), facts.filter(Boolean).join(' '), parameterTable(tool.input)];
}

/** Other plugins add flags to `index` and `export`. */
function commandSection(command, registry) {
  const labelOf = (name, index) => (index === 0 && command.positional !== false ? name.toUpperCase() : flagOf(name));
  const steps = registry.all('indexSteps').map(({ flag, description }) => [code(flagOf(flag)), prose(description)]);
  const formats = registry
    .all('exporters')
    .map(({ format, description, input = {} }) => [
      code(format),
      prose(description),
      codes(Object.keys(input).map(flagOf)),
    ]);
  return [
    `### spangraph ${command.name}`,
    `${prose(command.description)}.`,
    parameterTable(command.input, labelOf),
    command.name === 'index' && table(['Further step', 'Meaning'], steps),
    command.name === 'export' && table(['Format', 'Meaning', 'Flags'], formats),
  ];
}

function toolsPage({ registry }) {
  const tools = registry.all('tools').toSorted((one, other) => (one.name < other.name ? -1 : 1));
  const inToolset = (name) => tools.filter(({ toolsets }) => toolsets?.includes(name));
  const links = (some) => some.map(({ name }) => `[${name}](#${name})`).join(', ');
  const toolsets = [...new Set(tools.flatMap(({ toolsets = [] }) => toolsets))].sort();
  const resources = registry.all('resources').map(({ uri, description }) => [code(uri), prose(description)]);
  const prompts = registry
    .all('prompts')
    .map(({ name, input, description }) => [code(name), codes(Object.keys(input)), prose(description)]);
  return [
    '# Tools and commands',
    NOTICE,
    'Each tool is an MCP tool and a command: `spangraph callers Client.send --project DIR --json`. The first parameter\n' +
      'is positional and the others are flags. Commands exit with 0 if they answered, 1 if they failed and 2 if misused.',
    table(
      ['Every tool takes', 'Meaning'],
      [
        [
          '`budget`',
          `The most tokens in the answer, which says what it cut; ${DEFAULT_BUDGET} by default. Some clients cut an answer near 10000`,
        ],
        ['`as_json`', 'JSON instead of text, for errors too'],
        ['`project`', 'Which project, where [the server has several](server.md#several-repositories)'],
      ],
    ),
    'A symbol is an id (`src/client.py::Client.send`), a qualified or bare name, a file, or `file:line`. Where several\n' +
      'match, the answer lists them.',
    '## Toolsets',
    '`--toolset` takes one of these, or names of tools, or both: `--toolset lean,cycles`.',
    table(
      ['Toolset', 'Tools'],
      [...toolsets.map((name) => [code(name), links(inToolset(name))]), ['`full`', links(tools)]],
    ),
    '## Tools',
    ...tools.flatMap(toolSection),
    '## Resources',
    table(['URI', 'Content'], resources),
    '## Prompts',
    table(['Prompt', 'Arguments', 'Purpose'], prompts),
    '## Other commands',
    ...registry.all('commands').flatMap((command) => commandSection(command, registry)),
  ];
}

function configurationPage({ definitions }, schema) {
  const open = definitions.filter(({ isSecret }) => !isSecret);
  const settings = open.map(({ name, parameter: { spec }, isSafe }) => [
    code(name),
    typeOf(spec),
    defaultOf(spec),
    isSafe ? '' : 'yes',
    prose(spec.description),
  ]);
  const secrets = definitions
    .filter(({ isSecret }) => isSecret)
    .map(({ name, parameter }) => [code(variableOf(name)), prose(parameter.spec.description)]);
  const fallbacks = definitions
    .filter(({ variables }) => variables?.length)
    .map(({ name, variables }) => [code(variableOf(name)), codes(variables)]);
  const withOptions = Object.keys(schema.properties.options.properties ?? {});
  return [
    '# Configuration',
    NOTICE,
    'A setting is a config key (`outDir`), a flag (`--out-dir`) and a variable (`SPANGRAPH_OUT_DIR`). As a flag or a\n' +
      'variable, a list is comma-separated. Later sources win:',
    [
      '1. Your own config: `spangraph/config.json` under `XDG_CONFIG_HOME`, else `%APPDATA%` on Windows, else `~/.config`.',
      "2. The project's `spangraph.config.json`.",
      '3. The environment.',
      '4. Flags.',
    ].join('\n'),
    'Config files may hold comments. [config.schema.json](../config.schema.json) lets an editor check them:',
    '```json\n{\n  "$schema": "./node_modules/spangraph/config.schema.json",\n  "exclude": ["vendor/"],\n  "toolset": ["lean"]\n}\n```',
    'The project is the folder given as an argument, else `--project`, else `SPANGRAPH_PROJECT_DIR`, else [the one\n' +
      'around the working folder](server.md#which-project). A server also asks its client.',
    '## Settings',
    "In a project's config, a setting that needs trust is ignored until you run `spangraph trust`: see\n[security](security.md).",
    table(['Key', 'Type', 'Default', 'Needs trust', 'Meaning'], settings),
    withOptions.length > 0 &&
      `These plugins also take an entry under \`options\`, which needs trust: ${codes(withOptions)}.`,
    '## Secrets',
    'These are read from the environment alone.',
    table(['Variable', 'Meaning'], secrets),
    '## Fallback variables',
    table(
      ['If this is unset', 'These are read, in order'],
      [[code('SPANGRAPH_PROJECT_DIR'), codes(['GRAPHLORE_PROJECT_DIR', 'GRAPHIFY_PROJECT_DIR'])], ...fallbacks],
    ),
  ];
}

/** As the linter wants it. */
function formatted(json) {
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const options = { input: JSON.stringify(json, null, 2), encoding: 'utf8' };
  return execFileSync(process.execPath, [biome, 'format', '--stdin-file-path=config.schema.json'], options);
}

// An empty folder as project and as home, so that nobody's own config shows in the pages.
const empty = mkdtempSync(join(tmpdir(), 'spangraph-docs-'));
const configuration = await configure(empty, { builtIns: BUILT_INS, env: { XDG_CONFIG_HOME: empty } });
rmSync(empty, { recursive: true });

const manifests = configuration.registry.plugins.map(({ manifest }) => manifest);
const schema = { title: 'spangraph configuration', ...configJsonSchema(configuration.definitions, manifests) };
const page = (parts) => `${parts.filter(Boolean).join('\n\n')}\n`;
const files = {
  'docs/tools.md': page(toolsPage(configuration)),
  'docs/configuration.md': page(configurationPage(configuration, schema)),
  'docs/languages.md': page(languagesPage(configuration, { notice: NOTICE, table, codes })),
  'config.schema.json': formatted(schema),
};

for (const [path, text] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is out of date; run: npm run build && npm run docs`);
    process.exitCode = 1;
  } else writeFileSync(path, text);
}

for (const problem of process.argv.includes('--check') ? linkProblems() : []) {
  console.error(problem);
  process.exitCode = 1;
}
