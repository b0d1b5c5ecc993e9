/** What a server offers: which tools, under which names, and the words that introduce them. */

import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { type Configuration, jsonSchemaOf, type Registry, suggest, UsageError } from 'spangraph/plugin';
import { parametersOfTool, type Tool, type ToolOffer } from 'spangraph/tool';
import { serverSettings } from './settings.js';

/** When to use each tool, and instead of what. None says "always", since such an order makes agents do worse. */
const HABITS: Readonly<Record<string, string>> = {
  explore:
    'first, for any question, error, URL or issue: it gives the flow with its source lines, instead of grep and reads. Ask one thing, and name both ends of a flow; a setting or a name is enough alone',
  overview: 'to get your bearings, instead of listing folders',
  locate: 'to find where something happens, instead of guessing words to grep',
  search: 'to find symbols by name or topic',
  skeleton: 'to see what a file or class holds, instead of reading it',
  fetch:
    'to read all the symbols and ranges you need in one call, such as Cart.total and a.py:1-9,20-30, instead of whole files',
  callers: 'for every use of a symbol, instead of grepping its name',
  impact:
    'for which routes and jobs can end up running a symbol, and before changing it: its dependents with their source, and the tests to run',
  diff_context: 'after editing: what the changes break',
  routes: 'to go from a URL to its handler',
};

/** When an answer is the end of a search. An agent that is not told so checks each one with grep. */
const ASSURANCES: Readonly<Record<string, string>> = {
  explore:
    'The numbered lines of explore are the files as they are now: cite them, and fetch only the steps that you need more of.',
  callers:
    'When callers closes with "all N lines", it has counted every line that holds the name, and grep will find no other.',
  impact:
    'When impact says "nothing is linked beyond these", more depth or callers of its hops will link nothing more.',
};

function selectTools(registry: Registry, wanted: readonly string[]): Tool[] {
  const tools = registry.all('tools');
  const namesOf = (tool: Tool) => ['full', ...(tool.toolsets ?? []), tool.name];
  const known = new Set(['full', 'lean', 'agent', 'locate', ...tools.flatMap(namesOf)]);
  const stray = wanted.find((name) => !known.has(name));
  if (stray !== undefined) registry.refuseDropped(stray);
  if (stray !== undefined) throw new UsageError(`no toolset or tool is named ${stray}; ${suggest(stray, [...known])}`);
  // In a list of tools, `locate` is the tool and not the toolset of that name.
  const isToolOnly = (name: string) => wanted.length > 1 && tools.some((tool) => tool.name === name);
  return tools.filter((tool) =>
    wanted.some((name) => (isToolOnly(name) ? name === tool.name : namesOf(tool).includes(name))),
  );
}

export class Offer implements ToolOffer {
  readonly habits = HABITS;
  readonly registry: Registry;
  readonly tools: readonly Tool[];
  private readonly prefix: string;

  constructor({ registry, settings }: Configuration, toolset = settings.get(serverSettings.toolset)) {
    this.registry = registry;
    this.tools = selectTools(registry, toolset);
    this.prefix = settings.get(serverSettings.toolPrefix);
    if (!/^[\w-]{0,32}$/.test(this.prefix)) {
      throw new UsageError('toolPrefix must be at most 32 letters, digits, _ and -, as clients refuse other names');
    }
  }

  readonly nameOf = (tool: string): string => this.prefix + tool;

  get assurances(): string[] {
    const offered = Object.entries(ASSURANCES).filter(([name]) => this.has(name));
    return offered.map(([name, text]) => text.replace(name, this.nameOf(name)));
  }

  has(tool: string): boolean {
    return this.tools.some(({ name }) => name === tool);
  }

  find(name: string): Tool {
    const tool = this.tools.find((one) => this.nameOf(one.name) === name);
    if (tool) return tool;
    if (this.registry.all('tools').some((one) => this.nameOf(one.name) === name)) {
      throw new UsageError(`${name} is not in this server's toolset; start it with --toolset full`);
    }
    const names = this.tools.map((one) => this.nameOf(one.name));
    throw new UsageError(`unknown tool ${name.slice(0, 60)}; ${suggest(name.slice(0, 60), names)}`);
  }

  list(projects: readonly string[]): ListedTool[] {
    return this.tools.map((tool) => {
      const schema = jsonSchemaOf(parametersOfTool(tool));
      const project = { type: 'string', enum: tool.spansProjects ? [...projects, '*'] : projects };
      if (projects.length > 1) schema.properties = { ...(schema.properties as object), project };
      return {
        name: this.nameOf(tool.name),
        title: tool.title,
        description: tool.description,
        inputSchema: schema,
        annotations: {
          readOnlyHint: !tool.effect,
          destructiveHint: tool.effect === 'deletes',
          openWorldHint: tool.usesNetwork === true,
        },
        // Claude Code shows other tools by name alone until the model searches for them.
        ...(tool.toolsets?.includes('agent') && { _meta: { 'anthropic/alwaysLoad': true } }),
      };
    });
  }

  /** Clients cut these at 2 KB. */
  instructions(projects: readonly string[], warnings: readonly string[]): string {
    const habits = Object.entries(HABITS).filter(([name]) => this.has(name));
    const several = `Projects: ${projects.join(', ')}. "project" picks one (the first by default); "*", where offered, asks all.`;
    return [
      ...warnings.slice(0, 3).map((warning) => `Warning: ${warning.slice(0, 250)}`),
      "A graph of this repository's symbols and calls. Every answer reflects the files as they are now.",
      ...habits.map(([name, habit]) => `- ${this.nameOf(name)} ${habit}`),
      ...this.assurances,
      'Grep only for what an answer says it could not prove, or for a pattern.',
      'A symbol is a name, Type.name, an id, a file or file:line. Answers say what they cut; "budget" gives more, but clients cut near 10000.',
      ...(projects.length > 1 ? [several] : []),
    ].join('\n');
  }
}
