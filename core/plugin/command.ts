import type { Configuration } from '../config/configure.js';
import type { OpenOptions, Project } from '../project/project.js';
import type { Parameters, ValuesOf } from './parameter.js';
import type { Dependent, ServiceUser } from './service.js';
import type { Host } from './tool.js';

/** Its services have no project. For one that needs a project or a graph, ask `Project.services`. */
export interface CommandContext extends ServiceUser {
  /** Of the command's project: its `dir` parameter, else `--project`, else the project around the working folder. */
  readonly configuration: Configuration;
  /** Whether the user named that folder, by argument, flag or variable. */
  readonly isProjectExplicit: boolean;
  /** Opens the command's project, or another with the same flags. It is closed when the command ends. */
  open(dir?: string, options?: OpenOptions): Promise<Project>;
  /** The JSON Schema of a config file. */
  configSchema(): Promise<object>;
  /** Records or withdraws the user's trust in the project's config. */
  setTrust(isTrusted: boolean): Promise<void>;
  /** Draws progress on a terminal. */
  readonly host: Host;
  /** Writes a line to stdout. */
  print(text: string): void;
  /** Writes a line to stderr. */
  log(text: string): void;
}

export interface Command<Input extends Parameters = Parameters> extends Dependent {
  readonly name: string;
  readonly description: string;
  /** The first is positional unless `positional` is false; the others are flags. Every setting is a flag too. */
  readonly input: Input;
  readonly positional?: boolean;
  /** Where nobody named a project, it is the working folder itself, rather than the project around that. */
  readonly makesProjectHere?: boolean;
  /** Resolves when the command is over, with an exit code if that is not 0. */
  run(context: CommandContext, input: ValuesOf<Input>): Promise<number | undefined>;
}

export function defineCommand<Input extends Parameters>(command: Command<Input>): Command<Input> {
  return command;
}

/** More work for the `index` command, asked for by a flag. */
export interface IndexStep extends Dependent {
  readonly flag: string;
  readonly description: string;
  /** Gives a line that says what it did. */
  run(project: Project, host: Host): Promise<string>;
}
