/** One MCP server: the registry's tools, prompts and resources, for one connection or one request. */
import {
  type CallToolResult,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type ServerContext,
  UriTemplate,
} from '@modelcontextprotocol/server';
import {
  coreSettings,
  failureOf,
  type Reply,
  readArguments,
  suggest,
  UsageError,
  UserError,
  VERSION,
} from 'spangraph/plugin';
import { DEFAULT_BUDGET, estimateTokens, type Host, type Project, type Tool } from 'spangraph/tool';
import { type Exchange, NeedsInput, withHost } from './host.js';
import type { Projects } from './projects.js';
import { askForRoots, settleRoots } from './roots.js';
import { askAll } from './span.js';

type Arguments = Record<string, unknown>;

/** Below this budget, a warning waits for a roomier answer. */
const MIN_BUDGET_BESIDE_WARNING = 200;

function resultOf({ text, images, status }: Reply): CallToolResult {
  const pictures = images.map(({ bytes, mimeType }) => ({
    type: 'image' as const,
    data: Buffer.from(bytes).toString('base64'),
    mimeType,
  }));
  return { content: [{ type: 'text', text }, ...pictures], ...(status !== 'answered' && { isError: true }) };
}

/** Prompts and resources have no failed result, so their failures are errors of the protocol. */
function protocolErrorOf(error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  const code = error instanceof UserError ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
  return new ProtocolError(code, failureOf(error, {}).text);
}

function decoded(variables: Record<string, string | string[]>): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).map(([name, text]) => [name, decodeURIComponent(String(text))]));
}

class Session {
  readonly server: Server;
  private readonly warned = new Set<Project>();

  constructor(
    private readonly projects: Projects,
    private readonly isModern: boolean,
  ) {
    const capabilities = { tools: { listChanged: true }, prompts: {}, resources: {} };
    const instructions = projects.offer.instructions(projects.names, projects.warnings);
    this.server = new Server({ name: 'spangraph', version: VERSION }, { capabilities, instructions });
    this.server.oninitialized = () => askForRoots(this.server, projects);
    this.server.setNotificationHandler('notifications/roots/list_changed', () => {
      projects.doubtRoots();
      if (!isModern) askForRoots(this.server, projects);
    });
    this.offerTools();
    this.offerPrompts();
    this.offerResources();
  }

  private exchangeOf({ mcpReq }: ServerContext): Exchange {
    return { server: this.server, request: mcpReq, isModern: this.isModern };
  }

  /** What a listing holds depends on the project's plugins. If it cannot be opened, calls will say why. */
  private async offer(context: ServerContext) {
    settleRoots(this.exchangeOf(context), this.projects, false);
    if (this.projects.isChosen) await this.projects.named().catch(() => {});
    return this.projects.offer;
  }

  private async run<Result>(
    context: ServerContext,
    work: (host: Host) => Promise<Result>,
    onFailure: (error: unknown) => Result,
  ): Promise<Result | InputRequiredResult> {
    const exchange = this.exchangeOf(context);
    try {
      settleRoots(exchange, this.projects, true);
      const { settings } = await this.projects.pick(undefined);
      return await withHost(exchange, this.projects, settings.get(coreSettings.timeout), work);
    } catch (error) {
      return error instanceof NeedsInput ? error.result : onFailure(error);
    }
  }

  private offerTools(): void {
    const { server, projects } = this;
    server.setRequestHandler('tools/list', async (_, context) => ({
      tools: (await this.offer(context)).list(projects.names),
    }));
    server.setRequestHandler('tools/call', ({ params }, context) => {
      const { project, ...args } = params.arguments ?? {};
      const call = async (host: Host) => {
        const tool = projects.offer.find(params.name);
        if (project === '*') return resultOf(await askAll(await projects.named(), tool, args, host));
        return resultOf(await this.ask(await projects.pick(project), tool, args, host));
      };
      return this.run(context, call, (error) => resultOf(failureOf(error, args)));
    });
  }

  /** Agents never see stderr, so a project's config warnings lead its first answer in text. */
  private async ask(project: Project, tool: Tool, args: Arguments, host: Host): Promise<Reply> {
    const notice = project.configuration.warnings.map((warning) => `warning: ${warning}\n`).join('');
    const budget = Number(args.budget ?? tool.defaultBudget ?? DEFAULT_BUDGET) - Math.ceil(estimateTokens(notice));
    const isDue = notice && !this.warned.has(project) && String(args.as_json) !== 'true';
    if (!isDue || !(budget >= MIN_BUDGET_BESIDE_WARNING)) return project.ask(tool.name, args, host);
    const reply = await project.ask(tool.name, { ...args, budget }, host);
    this.warned.add(project);
    return { ...reply, text: notice + reply.text };
  }

  private offerPrompts(): void {
    this.server.setRequestHandler('prompts/list', async (_, context) => ({
      prompts: (await this.offer(context)).registry.all('prompts').map(({ name, description, input }) => ({
        name,
        description,
        arguments: Object.entries(input).map(([name, { spec }]) => ({
          name,
          description: spec.description,
          required: spec.isRequired === true,
        })),
      })),
    }));
    this.server.setRequestHandler('prompts/get', async ({ params }, context) => {
      const { registry, nameOf } = await this.offer(context);
      const names = registry.all('prompts').map(({ name }) => name);
      const prompt = registry.all('prompts').find(({ name }) => name === params.name);
      // Clients send an empty string for a field that the user left blank.
      const given = Object.fromEntries(Object.entries(params.arguments ?? {}).filter(([, value]) => value !== ''));
      try {
        const name = params.name.slice(0, 60);
        if (!prompt) throw new UsageError(`unknown prompt ${name}; ${suggest(name, names)}`);
        const text = prompt.render(readArguments(prompt.input, given), nameOf);
        return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
      } catch (error) {
        throw protocolErrorOf(error);
      }
    });
  }

  private offerResources(): void {
    const listed = async (context: ServerContext, areTemplates: boolean) =>
      (await this.offer(context)).registry
        .all('resources')
        .filter(({ uri }) => UriTemplate.isTemplate(uri) === areTemplates)
        .map(({ uri, name, description, mimeType }) => ({ uri, name, description, mimeType }));
    this.server.setRequestHandler('resources/list', async (_, context) => ({
      resources: await listed(context, false),
    }));
    this.server.setRequestHandler('resources/templates/list', async (_, context) => ({
      resourceTemplates: (await listed(context, true)).map(({ uri, ...rest }) => ({ uriTemplate: uri, ...rest })),
    }));
    this.server.setRequestHandler('resources/read', ({ params }, context) =>
      this.run(
        context,
        async (host) => ({ contents: [await this.read(params.uri, host)] }),
        (error) => {
          throw protocolErrorOf(error);
        },
      ),
    );
  }

  /** `?project=name` after a URI reads it from another project. */
  private async read(uri: string, host: Host) {
    const [path = '', query] = uri.split('?', 2);
    const project = await this.projects.pick(new URLSearchParams(query).get('project'));
    for (const resource of project.registry.all('resources')) {
      const variables = new UriTemplate(resource.uri).match(path);
      if (!variables) continue;
      const text = await project.withGraph(
        (graph) => resource.read({ project, graph, host, ...project.services(graph, host) }, decoded(variables)),
        host,
      );
      return { uri, mimeType: resource.mimeType, text };
    }
    throw new ResourceNotFoundError(uri);
  }
}

export function createServer(projects: Projects, era: 'legacy' | 'modern'): Server {
  return new Session(projects, era === 'modern').server;
}
