import type { Answer } from '../../../core/answer/answer.js';
import type { ToolContext } from '../../../core/plugin/tool.js';
import type { Project } from '../../../core/project/project.js';

/** The project that a call of `build` worked on, which with `path` is not the one that it was sent to. */
export async function builtProject({ project, host }: ToolContext, { root }: Answer): Promise<Project> {
  return root === project.root || !host.workspace ? project : host.workspace.add(String(root));
}
