/** The tools that report how the index differs from the files, rather than first removing the difference. */
import { compareText, parameter } from 'spangraph/plugin';
import { type Difference, defineTool, line, section, storedAge } from 'spangraph/tool';

function pathList(differences: readonly Difference[], title: string) {
  const sorted = differences.toSorted((a, b) => compareText(a.path, b.path));
  return section(sorted, ({ path, change }) => (change === 'added' ? `${path} (new)` : path), {
    title,
    isInline: true,
    json: ({ path }) => path,
  });
}

function verdict(structural: number, cosmetic: number, sourceFiles: number): [action: string, reason: string] {
  if (structural === 0)
    return ['fresh', cosmetic > 0 ? 'only comments, layout or files that are not source changed' : 'nothing changed'];
  const reason = `${structural} of ${sourceFiles} source files were changed, added or removed`;
  return [
    structural > 1 && structural > sourceFiles / 2 ? 'rebuild' : 'update',
    `${reason}; any other tool updates the index first`,
  ];
}

export const freshness = defineTool({
  name: 'freshness',
  title: 'Compare the index with the files',
  description: 'What changed since the index was built, and which files were skipped and why. Does not update.',
  input: {},
  toolsets: ['locate'],
  index: 'none',
  async run({ project }) {
    const differences = await project.differences();
    return project.withStoredGraph(async (graph) => {
      if (!differences || !graph) {
        const reason = 'there is no finished index from this version and these plugins; any other tool builds it first';
        return { recommended_action: line('rebuild'), reason: line(reason) };
      }
      const source = differences.filter(({ isSource }) => isSource);
      const structural = source.filter(({ change }) => change === 'structural' || change === 'added');
      const cosmetic = source.filter(({ change }) => change === 'cosmetic');
      const added = source.filter(({ change }) => change === 'added').length;
      const sourceFiles = graph.files().filter(({ category }) => category === 'code').length + added;
      const changed = source.length - cosmetic.length;
      const [action, reason] = verdict(changed, differences.length - changed, Math.max(sourceFiles, changed));
      const gaps = graph.gaps().map(({ file, reason }) => ({ file: file.path, reason }));
      const partial = graph
        .files()
        .filter(({ diagnostic }) => diagnostic)
        .map(({ path, diagnostic }) => ({ file: path, reason: diagnostic }));
      const byReason = (rows: typeof gaps, title: string) =>
        section(
          rows.sort((a, b) => compareText(a.reason, b.reason)),
          ({ file }) => file,
          { title, group: ({ reason }) => `${reason}:` },
        );
      return {
        recommended_action: line(action),
        reason: line(reason),
        age: line(await storedAge(project, graph)),
        warnings: section(project.configuration.warnings, String),
        structural_changes: pathList(structural, 'structural'),
        cosmetic_changes: pathList(cosmetic, 'cosmetic'),
        phantom_files: pathList(
          differences.filter(({ change }) => change === 'removed'),
          'gone',
        ),
        non_source_changes: pathList(
          differences.filter(({ isSource, change }) => !isSource && change !== 'removed'),
          'not source',
        ),
        skipped: byReason(gaps, 'skipped'),
        partial: byReason(partial, 'partly indexed'),
      };
    });
  },
});

export const prune = defineTool({
  name: 'prune',
  title: 'Drop files that are gone',
  description: 'Drops the nodes of files that are gone.',
  input: { dry_run: parameter.flag('Only list them') },
  effect: 'deletes',
  index: 'none',
  async run({ project }, { dry_run }) {
    const gone = (await project.differences())?.filter(({ change }) => change === 'removed') ?? [];
    const nodes = await project.withStoredGraph((graph) =>
      gone.reduce((sum, { path }) => sum + (graph?.symbolsIn(path).length ?? 0), 0),
    );
    if (!dry_run && gone.length > 0) await project.sync({ removalsOnly: true });
    const summary =
      gone.length === 0
        ? 'no indexed file is gone'
        : `${dry_run ? 'would drop' : 'dropped'} ${nodes} nodes of ${gone.length} files`;
    return { summary: line(summary), dry_run, nodes, files: pathList(gone, '') };
  },
});
