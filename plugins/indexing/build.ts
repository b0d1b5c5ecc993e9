import { resolve } from 'node:path';
import { defineCommand, parameter, relativeInside, UserError } from 'spangraph/plugin';
import { type Answer, defineTool, gapsNote, type Host, line, type Project } from 'spangraph/tool';

interface Built {
  readonly lines: string[];
  readonly figures: Answer;
}

async function buildProject(project: Project, options: Parameters<Project['build']>[0], host: Host): Promise<Built> {
  const start = performance.now();
  const { extracted, removed, linked, times, seed } = await project.build(options, host);
  return project.withStoredGraph((graph) => {
    const files = graph?.files().length ?? 0;
    const symbols = (graph?.nodeCount() ?? 0) - files;
    const seconds = Number(((performance.now() - start) / 1000).toFixed(2));
    const work =
      extracted.length + removed.length + linked > 0
        ? `${extracted.length} read, ${removed.length} removed, ${linked} linked`
        : 'up to date';
    const failed = graph?.files().filter(({ diagnostic }) => diagnostic.includes('plugin ')) ?? [];
    const lines = [
      `${project.root}: ${files} files, ${symbols} symbols (${work}) in ${seconds} s`,
      seed?.message ?? '',
      graph ? gapsNote(graph) : '',
      failed[0]
        ? `${failed[0].path}: ${failed[0].diagnostic}${failed.length > 1 ? ` (and in ${failed.length - 1} more files)` : ''}`
        : '',
    ];
    const figures = {
      root: project.root,
      files,
      symbols,
      read: extracted.length,
      removed: removed.length,
      linked,
      seconds,
      times,
    };
    return { lines: lines.filter(Boolean), figures };
  });
}

export const indexCommand = defineCommand({
  name: 'index',
  description: 'Builds or updates the index',
  input: {
    dir: parameter.text("The project's folder"),
    rebuild: parameter.flag('Start from nothing; notes are kept'),
    as_json: parameter.flag('Answer in JSON'),
  },
  async run({ open, host, print }, input) {
    const project = await open();
    const { lines, figures } = await buildProject(project, { rebuild: input.rebuild }, host);
    for (const step of project.registry.all('indexSteps')) {
      if ((input as Record<string, unknown>)[step.flag]) lines.push(await step.run(project, host));
    }
    print(input.as_json ? JSON.stringify({ ...figures, messages: lines.slice(1) }) : lines.join('\n'));
    return 0;
  },
});

async function projectAt(project: Project, path: string | undefined, host: Host): Promise<Project> {
  if (path === undefined || relativeInside(project.root, path) !== undefined) return project;
  if (!host.workspace) throw new UserError(`${path} is outside this project; run: spangraph index ${path}`);
  return host.workspace.add(resolve(project.root, path));
}

export const build = defineTool({
  name: 'build',
  title: 'Build or update the index',
  // Its deep mode sends documents to a model.
  usesNetwork: true,
  description: 'Builds or updates the index. Rarely needed: every tool updates it first.',
  input: {
    path: parameter.text('Another project to add'),
    update: parameter.flag('false rebuilds from nothing').default(true),
    cluster_only: parameter.flag('Only recompute communities'),
    code_only: parameter.flag('Skip documents and media'),
    mode: parameter.choice('deep: a model extracts concepts from documents', ['deep']),
  },
  toolsets: ['locate'],
  effect: 'writes',
  index: 'none',
  async run(context, { path, update, cluster_only, code_only }) {
    const project = await projectAt(context.project, path, context.host);
    const options = { rebuild: !update && !cluster_only, codeOnly: code_only };
    const { lines, figures } = await buildProject(project, options, context.host);
    return { message: line(lines.join('\n')), ...figures };
  },
});
