/** The `serve` command: chooses the projects, and runs a transport until it is told to stop. */
import { type CommandContext, findProject, Guard, VERSION } from 'spangraph/plugin';
import { Projects } from './projects.js';
import { serverSettings } from './settings.js';

const SHUTDOWN_LIMIT_MS = 5000;

function signalled(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve());
  });
}

async function rootsOf(projects: Projects): Promise<string> {
  return (await projects.projects()).map(({ root }) => root).join(', ');
}

async function serveStdio(context: CommandContext, dirs: readonly string[]): Promise<void> {
  const { settings, root } = context.configuration;
  if (settings.get(serverSettings.graphUi)) context.log('spangraph: --graph-ui needs --transport streamable-http');
  const projects = new Projects(context, settings.get(serverSettings.restrictPaths));
  const fromClient = process.env.CLAUDE_PROJECT_DIR;
  if (context.isProjectExplicit) await projects.choose([undefined, ...dirs.slice(1)], true);
  // Nobody is at a terminal to read this failure, so the agent gets it with its first call.
  else if (fromClient) await projects.choose([await findProject(fromClient)], false).catch(() => {});

  const where = projects.names.length > 0 ? await rootsOf(projects) : (fromClient ?? `the client's root, else ${root}`);
  context.log(`spangraph ${VERSION}, stdio, ${where}`);
  const connection = { stopped: signalled(), parent: process.ppid };
  const { runStdio } = await import('./stdio.js');
  // Only now, as indexing would take the cores from loading the SDK, which the client waits for.
  if (projects.isChosen) void projects.warm();
  await runStdio(projects, connection);
}

/** A remote client's roots are its own paths, so over HTTP they choose nothing. */
async function serveHttp(context: CommandContext, dirs: readonly string[], transport: string): Promise<void> {
  const { settings } = context.configuration;
  const guard = new Guard(settings);
  const projects = new Projects(context, true);
  await projects.choose([undefined, ...dirs.slice(1)], context.isProjectExplicit);
  const { listen } = await import('./http/listen.js');
  const stopped = signalled();
  const { url, close } = await listen(projects, settings, guard, context.log);
  const endpoint = transport === 'sse' ? `sse at ${url}/sse` : `streamable-http at ${url}/mcp`;
  context.log(`spangraph ${VERSION}, ${endpoint}, ${await rootsOf(projects)}`);
  if (settings.get(serverSettings.graphUi)) context.log(`viewer at ${url}/graph`);
  for (const notice of guard.notices) context.log(`spangraph: ${notice}`);
  void projects.warm();
  await stopped;
  await close();
}

export async function serve(context: CommandContext, dirs: readonly string[]): Promise<number> {
  // Every worker thread of every project listens to these.
  for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
  const transport = context.configuration.settings.get(serverSettings.transport);
  await (transport === 'stdio' ? serveStdio(context, dirs) : serveHttp(context, dirs, transport));
  // Closing the projects comes next, and a stuck plugin must not keep the process alive.
  setTimeout(() => process.exit(0), SHUTDOWN_LIMIT_MS).unref();
  return 0;
}
