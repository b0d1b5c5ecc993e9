/** The command lines that run some test files. Each file's language knows its runner. */
import { posix } from 'node:path';
import type { TestSurroundings } from 'spangraph/language';
import { fileNameOf, folderOf, foldersAbove, groupBy } from 'spangraph/plugin';
import type { Graph, Project, RankedTest } from 'spangraph/tool';

/** File names come from the repository, and someone will paste this into a shell. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const notAFlag = (path: string) => (path.startsWith('-') ? `./${path}` : path);

function surroundingsOf(project: Project, graph: Graph, testPath: string): TestSurroundings {
  const byFolder = graph.memo('files by folder', () => groupBy(graph.allFiles(), ({ path }) => folderOf(path)));
  const paths = foldersAbove(testPath).flatMap((folder) => byFolder.get(folder)?.map(({ path }) => path) ?? []);
  return {
    graph,
    above: (name) => paths.filter((path) => name.test(fileNameOf(path))),
    read: (path) => project.currentText(graph, path),
  };
}

export async function testCommands(project: Project, graph: Graph, ranked: readonly RankedTest[]): Promise<string[]> {
  const placed = await Promise.all(
    ranked.map(async ({ file: { path, language }, tests }) => {
      const implementation = await graph.language(language)?.load();
      const runner = implementation?.testRunner?.({ path, tests }, surroundingsOf(project, graph, path));
      return runner ? { path, tests, runner } : [];
    }),
  );
  const groups = groupBy(placed.flat(), ({ runner }) => JSON.stringify([runner.folder, runner.words]));
  return [...groups.values()].map((group) => {
    const { runner } = group[0] as (typeof group)[number];
    const { folder, words } = runner;
    const files = group.map(({ path, tests }) => ({ path: notAFlag(posix.relative(`/${folder}`, `/${path}`)), tests }));
    const command = [...words, ...(runner.select?.(files) ?? files.map(({ path }) => path))].map(quoted).join(' ');
    return folder ? `(cd ${quoted(notAFlag(folder))} && ${command})` : command;
  });
}
