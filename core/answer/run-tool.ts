/** Runs a tool: checks its arguments, updates the index, resolves symbols, and renders within the budget. */
import { coreSettings } from '../config/core-settings.js';
import type { Graph } from '../graph/graph.js';
import { type Parameters, readParameter } from '../plugin/parameter.js';
import { DEFAULT_BUDGET, type Host, parametersOfTool, type Tool, type ToolContext } from '../plugin/tool.js';
import type { Project } from '../project/project.js';
import type { Sample } from '../scan/sample.js';
import { Interruption, messageOf, UsageError, UserError } from '../util/errors.js';
import { suggest } from '../util/near.js';
import { type Answer, Image, type Labels, line } from './answer.js';
import { type Lookup, lineOfPlainFile, lookUpSymbol, projectPath, sharedLiteral } from './find-symbol.js';
import { cutText, render } from './render.js';
import { estimateTokens, tokenCounter } from './tokens.js';

export interface Reply {
  /** Text or JSON, as asked; also for a failure. */
  readonly text: string;
  readonly images: readonly Image[];
  /** `misused` is a wrong argument. */
  readonly status: 'answered' | 'failed' | 'misused';
}

/** Checks arguments, and names a wrong one by `label`. */
export function readArguments(
  parameters: Parameters,
  args: Record<string, unknown>,
  label = (name: string) => name,
): Record<string, unknown> {
  const names = Object.keys(parameters);
  const stray = Object.keys(args).find((name) => !names.includes(name));
  if (stray !== undefined)
    throw new UsageError(`unknown argument ${stray.slice(0, 60)}; ${suggest(stray.slice(0, 60), names)}`);
  return Object.fromEntries(
    Object.entries(parameters).map(([name, one]) => [name, readParameter(one, args[name], label(name))]),
  );
}

function labelsFor(graph: Graph | undefined): Labels {
  return {
    name: (symbol) => graph?.distinctName(symbol) ?? symbol.id,
    placed: (symbol) => (symbol.isFile ? symbol.path : `${symbol.qualifiedName}  ${symbol.place}`),
  };
}

async function answerOf(
  tool: Tool,
  context: ToolContext & { lookups: Record<string, Lookup> },
  values: Record<string, unknown>,
): Promise<Answer> {
  const { project, lookups } = context;
  const input = { ...values };
  for (const [name, { spec }] of Object.entries(tool.input)) {
    const text = input[name];
    if (!spec.isSymbol || typeof text !== 'string') continue;
    const { graph } = context;
    const plain = spec.takesAnyLine
      ? (lineOfPlainFile(graph, project.root, text) ??
        sharedLiteral(graph, project.root, text, (path) => project.text(graph, path)))
      : undefined;
    lookups[name] = plain ?? lookUpSymbol(graph, project.root, text);
    input[name] = lookups[name].symbol;
  }
  let answer = await tool.run(context, input);
  if (typeof answer !== 'object' || answer === null) throw new Error('it must return an object of fields');
  for (const extension of project.registry.all('toolExtensions')) {
    if (extension.tools.includes(tool.name))
      answer = { ...answer, ...(await extension.extend(context, input, answer, tool.name)) };
  }
  const notes = Object.values(lookups).flatMap(({ note }) => note ?? []);
  return notes.length > 0 ? { meant: line(notes.join('; ')), ...answer } : answer;
}

/** What a sample lacks may be in the whole index, so a failure here is dropped and the tool runs again later. */
function answerFromSample(
  project: Project,
  { targets, pattern }: Sample,
  respond: (graph: Graph, caveats: readonly string[]) => Promise<Reply>,
): Promise<Reply | undefined> {
  const sample = { pattern, targets: targets?.map((target) => projectPath(project.root, target.trim())) };
  return project.withSample(sample, (graph, caveat) => respond(graph, [caveat])).catch(() => undefined);
}

async function answer(project: Project, tool: Tool, args: Record<string, unknown>, host: Host): Promise<Reply> {
  const { budget: asked, as_json, ...values } = readArguments(parametersOfTool(tool), args);
  const budget = (asked as number | undefined) ?? tool.defaultBudget ?? DEFAULT_BUDGET;
  const count = await tokenCounter(project.settings.get(coreSettings.tokenizer));
  const respond = async (graph: Graph | undefined, caveats = project.caveats): Promise<Reply> => {
    const context = {
      ...project.services(graph, host),
      project,
      host,
      budget,
      lookups: {},
      get graph(): Graph {
        if (!graph) throw new UserError('there is no index yet; run build');
        return graph;
      },
    };
    const fields = { ...(await answerOf(tool, context, values)), caveats: line(caveats.join('\n')) };
    const text = render(fields, { asJson: as_json === true, budget, labels: labelsFor(graph), count });
    return { text, images: Object.values(fields).filter((field) => field instanceof Image), status: 'answered' };
  };
  if (tool.index === 'none') return respond(undefined);
  if (tool.index === 'as-is') return project.withStoredGraph(respond);
  const sample = tool.sample?.(values);
  const early = sample && (await answerFromSample(project, sample, respond));
  return early ?? project.withGraph(respond, host);
}

/** The reply for an error. A plugin's own bug is named as such. */
export function failureOf(error: unknown, args: Record<string, unknown>, culprit = 'spangraph'): Reply {
  const isExpected = error instanceof UserError;
  if (!isExpected && process.env.SPANGRAPH_DEBUG) console.error(error);
  const message = isExpected
    ? error.message
    : `${culprit} failed: ${messageOf(error).split('\n')[0]} (SPANGRAPH_DEBUG=1 logs the stack)`;
  const budget = Math.max(Number(args.budget) || DEFAULT_BUDGET, 50);
  const json = (details: object) =>
    JSON.stringify({ error: cutText(message.split('\n')[0] as string, budget - 10, estimateTokens), ...details });
  const full = json(isExpected ? error.details : {});
  const asJson = String(args.as_json) === 'true';
  const text = asJson ? (estimateTokens(full) <= budget ? full : json({})) : cutText(message, budget, estimateTokens);
  return { text, images: [], status: error instanceof UsageError ? 'misused' : 'failed' };
}

export async function runTool(
  project: Project,
  name: string,
  args: Record<string, unknown>,
  host: Host,
): Promise<Reply> {
  const tools = project.registry.all('tools');
  const tool = tools.find((one) => one.name === name);
  try {
    if (!tool) project.registry.refuseDropped(name);
    if (!tool)
      throw new UsageError(
        `unknown tool ${name}; ${suggest(
          name,
          tools.map((one) => one.name),
        )}`,
      );
    return await answer(project, tool, args, host);
  } catch (error) {
    if (error instanceof Interruption) throw error;
    return failureOf(error, args, tool && `${name}, of plugin ${project.registry.ownerOf(tool)},`);
  }
}
