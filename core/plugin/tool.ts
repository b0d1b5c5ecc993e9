import type { Answer } from '../answer/answer.js';
import type { Lookup } from '../answer/find-symbol.js';
import type { Graph } from '../graph/graph.js';
import type { Project } from '../project/project.js';
import type { Workspace } from '../project/workspace.js';
import type { Sample } from '../scan/sample.js';
import { type Parameters, parameter, type ValuesOf } from './parameter.js';
import type { Dependent, ServiceUser } from './service.js';

export const DEFAULT_BUDGET = 1900;

const COMMON_PARAMETERS = {
  budget: parameter.integer('Max tokens', { min: 50, max: 10_000_000 }),
  as_json: parameter.flag('Give JSON'),
};

/** What the caller, an MCP client or the command line, offers to a tool. */
export interface Host {
  readonly signal?: AbortSignal;
  progress?(done: number, total: number, message: string): void;
  /**
   * Asks the host's model; absent if the client cannot sample. On protocols that sample in rounds it ends the call,
   * and the tool runs again with the reply, so call it once, before any write, and do not catch what it throws.
   */
  sample?(request: { prompt: string; system?: string; maxTokens: number }): Promise<string>;
  /** The other projects of this server. */
  readonly workspace?: Workspace;
}

export interface ToolContext extends ServiceUser {
  readonly project: Project;
  /** One consistent snapshot, level with the working tree. Do not keep it past the call. */
  readonly graph: Graph;
  readonly host: Host;
  /** In tokens. Core cuts the answer; this lets a tool stop gathering what would not be shown. */
  readonly budget: number;
  /** How each symbol among the arguments was found, by parameter. */
  readonly lookups?: Readonly<Record<string, Lookup>>;
}

/** One definition gives the MCP tool, the CLI command and the reference page. */
export interface Tool<Input extends Parameters = Parameters> extends Dependent {
  readonly name: string;
  readonly title: string;
  /** Every client pays for these words on every request. */
  readonly description: string;
  /** The first parameter is positional on the command line. Core adds `budget`, `as_json` and `project`. */
  readonly input: Input;
  /** The named toolsets that hold it, besides `full`. */
  readonly toolsets?: readonly string[];
  /** What it may change. Nothing, if absent. */
  readonly effect?: 'writes' | 'deletes';
  readonly usesNetwork?: boolean;
  /** `level` (the default) updates the index first; `as-is` reads it without updating; `none` gives no graph. */
  readonly index?: 'level' | 'as-is' | 'none';
  /**
   * For a tool that needs no edges: the files from which it can answer while the first build is under way. Should it
   * fail on those, it runs again on the whole index.
   */
  sample?(input: ValuesOf<Input>): Sample | undefined;
  readonly defaultBudget?: number;
  /** `project: "*"` asks every project of the server. */
  readonly spansProjects?: boolean;
  run(context: ToolContext, input: ValuesOf<Input>): Answer | Promise<Answer>;
}

export function defineTool<Input extends Parameters>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

/** A tool's own parameters, and those that every tool takes. A server with several projects adds `project`. */
export function parametersOfTool(tool: Tool): Parameters {
  return { ...tool.input, ...COMMON_PARAMETERS };
}

/** Adds fields to the answers of other plugins' tools, after their own. */
export interface ToolExtension extends Dependent {
  readonly tools: readonly string[];
  /** `input` has its symbols resolved, and `answer` is what the tool and earlier extensions gave. */
  extend(context: ToolContext, input: Record<string, unknown>, answer: Answer, tool: string): Answer | Promise<Answer>;
}

export interface Prompt extends Dependent {
  readonly name: string;
  readonly description: string;
  readonly input: Parameters;
  /** `toolName` gives a tool's name as this server offers it. */
  render(input: Record<string, unknown>, toolName: (name: string) => string): string;
}

export interface Resource extends Dependent {
  readonly name: string;
  /** It may hold `{variables}`. */
  readonly uri: string;
  readonly description: string;
  readonly mimeType: string;
  read(context: Omit<ToolContext, 'budget'>, variables: Record<string, string>): string | Promise<string>;
}

export interface Exporter extends Dependent {
  readonly format: string;
  readonly description: string;
  /** Flags that this format adds to `export`. */
  readonly input?: Parameters;
  /** Gives the text, in pieces if it is large, or writes to `out` itself and gives a line that says what it did. */
  export(
    context: Omit<ToolContext, 'budget'>,
    input: Record<string, unknown> & { out: string | undefined },
  ): Promise<Iterable<string> | { wrote: string }>;
}
