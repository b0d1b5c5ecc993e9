/** The workspace packages and services of a repository, by the manifests at their roots. */
import { fileNameOf, folderOf, foldersAbove } from 'spangraph/plugin';
import type { Graph } from 'spangraph/tool';

const MANIFEST =
  /^(package\.json|project\.json|deno\.jsonc?|go\.mod|Cargo\.toml|pyproject\.toml|setup\.py|pom\.xml|build\.(gradle(\.kts)?|sbt)|composer\.json|Gemfile|pubspec\.yaml|Package\.swift|mix\.exs|.+\.[cf]sproj)$/;

/** Gives the folder of the innermost package around a path; '' for the root. */
export function packagesOf(graph: Graph): (path: string) => string {
  const manifests = graph.allFiles().filter(({ path }) => MANIFEST.test(fileNameOf(path)));
  const roots = new Set(manifests.map(({ path }) => folderOf(path)));
  return (path) => foldersAbove(path).find((folder) => roots.has(folder)) ?? '';
}
