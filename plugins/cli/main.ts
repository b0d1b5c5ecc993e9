/** The command line: every command and tool that plugins contribute. Exit 0 answered, 1 failed, 2 misused. */

import {
  type Command,
  type CommandContext,
  type Configuration,
  type ConfigureOptions,
  coreSettings,
  failureOf,
  findProject,
  flagOf,
  nearWords,
  type OpenOptions,
  parameter,
  type Registry,
  type Reply,
  readArguments,
  type ServiceUser,
  type Setting,
  UsageError,
  VERSION,
} from 'spangraph/plugin';
import { type Host, type Project, parametersOfTool, type Tool } from 'spangraph/tool';
import { type Grammar, parseArguments } from './arguments.js';
import { commandHelp, generalHelp } from './help.js';
import { ProgressBar } from './progress-bar.js';

/** What the entry point gives the command line, which as a plugin cannot reach into core. */
export interface Core {
  builtIns(): Promise<Registry>;
  configure(dir: string, options: Omit<ConfigureOptions, 'builtIns'>): Promise<Configuration>;
  open(configuration: Configuration, options: OpenOptions): Promise<Project>;
  servicesFor(caller: { registry: Registry; host: Host }): ServiceUser;
  setTrust(configuration: Configuration, isTrusted: boolean): Promise<void>;
  configSchema(configuration: Configuration): Promise<object>;
}

const EXIT_CODES = { answered: 0, failed: 1, misused: 2 };
const PROJECT_VARIABLES = ['SPANGRAPH_PROJECT_DIR', 'GRAPHLORE_PROJECT_DIR', 'GRAPHIFY_PROJECT_DIR'];
const bar = new ProgressBar();

function write(stream: NodeJS.WriteStream, text: string): void {
  bar.clear();
  stream.write(`${text}\n`);
}

function show({ text, status }: Reply, asJson: boolean): number {
  if (status === 'answered' || asJson) write(process.stdout, text);
  else write(process.stderr, `spangraph: ${text}`);
  return EXIT_CODES[status];
}

function commandOf(tool: Tool): Command {
  return {
    name: tool.name,
    description: tool.description,
    input: parametersOfTool(tool),
    positional: Object.keys(tool.input).length > 0,
    run: async ({ open, host }, input) =>
      show(await (await open()).ask(tool.name, input, host), input.as_json === true),
  };
}

/** The flags that other plugins add to a command. */
function withAddedFlags(command: Command, registry: Registry): Command {
  const steps = command.name === 'index' ? registry.all('indexSteps') : [];
  const exporters = command.name === 'export' ? registry.all('exporters') : [];
  const added = [
    ...steps.map(({ flag, description }) => ({ [flag]: parameter.flag(description) })),
    ...exporters.map(({ input }) => input),
  ];
  return { ...command, input: Object.assign({}, command.input, ...added) };
}

function commandsOf(registry: Registry): Command[] {
  return [
    ...registry.all('commands').map((command) => withAddedFlags(command, registry)),
    ...registry.all('tools').map(commandOf),
  ];
}

function grammarOf(command: Command | undefined, settings: readonly Setting[]): Grammar {
  return { input: command?.input ?? {}, hasPositional: command?.positional ?? true, settings };
}

/** The project decides which commands and flags exist, so a first look with the built-ins alone finds the project. */
async function firstLook(name: string, argv: readonly string[], core: Core) {
  const builtIns = await core.builtIns();
  const command = commandsOf(builtIns).find((one) => one.name === name);
  const { input, globals, settings } = parseArguments(
    argv,
    grammarOf(command, [...Object.values(coreSettings), ...builtIns.all('settings')]),
    true,
  );
  const fromEnvironment = PROJECT_VARIABLES.map((variable) => process.env[variable]).find(Boolean);
  const [dir] = [input.dir ?? globals.project ?? fromEnvironment].flat() as (string | undefined)[];
  return { dir, isHere: command?.makesProjectHere, options: { settings, trust: String(globals.trust) === 'true' } };
}

async function run(argv: readonly string[], core: Core, opened: Project[]): Promise<number> {
  const [word = 'help', ...rest] = argv;
  if (['--version', '-v', 'version'].includes(word))
    return show({ text: VERSION, images: [], status: 'answered' }, false);
  const isHelp = ['help', '--help', '-h'].includes(word);
  const name = (isHelp ? (rest[0] ?? '') : word).replaceAll('-', '_');
  if (!isHelp && word.startsWith('-')) throw new UsageError('the command comes first, as in: spangraph index --help');
  const flags = isHelp ? [...rest.slice(1), '--help'] : rest;

  const { dir, options, isHere } = await firstLook(name, flags, core);
  const configuration = await core.configure(dir ?? (isHere ? '.' : await findProject('.')), options);
  const { registry, definitions } = configuration;
  const print = (text: string) => write(process.stdout, text);
  const log = (text: string) => write(process.stderr, text);
  const commands = commandsOf(registry);
  const command = commands.find((one) => one.name.replaceAll('-', '_') === name);
  if (name !== 'trust') for (const warning of configuration.warnings) log(`spangraph: ${warning}`);
  if (!command && !name) print(generalHelp(registry, definitions));
  if (!command && !name) return 0;
  if (!command) {
    registry.refuseDropped(name);
    const [near] = nearWords(
      name,
      commands.map((one) => one.name),
    );
    throw new UsageError(`unknown command ${name}; ${near ? `did you mean ${near}?` : 'see spangraph --help'}`);
  }

  const grammar = grammarOf(command, definitions);
  const { input, globals } = parseArguments(flags, grammar);
  if (globals.help) print(commandHelp(command.name, command.description, grammar));
  if (globals.help) return 0;
  const [first] = grammar.hasPositional ? Object.keys(command.input) : [];
  const values = readArguments(command.input, input, (key) => (key === first ? key : flagOf(key)));
  const host = { progress: bar.draw };
  const context: CommandContext = {
    ...core.servicesFor({ registry, host }),
    configuration,
    isProjectExplicit: dir !== undefined,
    async open(other, openOptions) {
      const theirs = other === undefined ? configuration : await core.configure(other, options);
      const project = await core.open(theirs, { isExplicit: (other ?? dir) !== undefined, ...openOptions });
      opened.push(project);
      return project;
    },
    configSchema: () => core.configSchema(configuration),
    setTrust: (isTrusted) => core.setTrust(configuration, isTrusted),
    host,
    print,
    log,
  };
  return (await command.run(context, values)) ?? 0;
}

export async function main(argv: readonly string[], core: Core): Promise<number> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => process.exit(0));
  const opened: Project[] = [];
  try {
    return await run(argv, core, opened);
  } catch (error) {
    const asJson = argv.some((word) => /^--(as[-_])?json$/.test(word));
    return show(failureOf(error, { as_json: asJson }), asJson);
  } finally {
    bar.clear();
    await Promise.allSettled(opened.map((project) => project.close()));
  }
}
