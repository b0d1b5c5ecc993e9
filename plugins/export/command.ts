import { defineCommand, parameter, suggest, UsageError } from 'spangraph/plugin';
import { writeFile } from 'spangraph/tool';

export const exportCommand = defineCommand({
  name: 'export',
  description: 'Writes the graph in another format',
  input: {
    format: parameter.text('json, report, html, mermaid, cypher, graphml, obsidian, graphify or seed').default('json'),
    out: parameter.text('Where to write; stdout by default'),
  },
  async run({ open, configuration, host, log }, input) {
    const exporters = configuration.registry.all('exporters');
    const exporter = exporters.find(({ format }) => format === input.format);
    if (!exporter) configuration.registry.refuseDropped(input.format);
    if (!exporter)
      throw new UsageError(
        `unknown format ${input.format}; ${suggest(
          input.format,
          exporters.map(({ format }) => format),
        )}`,
      );
    const project = await open();
    await project.withGraph(async (graph) => {
      const result = await exporter.export({ project, graph, host, ...project.services(graph, host) }, input);
      if ('wrote' in result) log(result.wrote);
      else if (input.out) writeFile(input.out, result);
      else for (const piece of result) process.stdout.write(piece);
    }, host);
    return 0;
  },
});
