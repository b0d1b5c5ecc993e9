/** The packages that a project publishes, under the names by which others import them. */
import { fileNameOf } from 'spangraph/plugin';
import type { Graph, IndexedFile } from 'spangraph/tool';

export interface Publication {
  /** What a qualified path into it starts with. */
  readonly prefix: string;
  /** Its folder with a closing slash, or '' for the project's root. */
  readonly folder: string;
  /** Matches its source files, and those that can import it. */
  readonly sources: RegExp;
  /** An import names a folder exactly, and nothing is re-exported from another. */
  readonly isByFolder?: boolean;
}

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const PYTHON = /\.pyi?$/;
const JVM = /\.(java|kts?|scala)$/;
const JVM_PACKAGE = /^(?:(?:.*?\/)??(?:java|kotlin|scala)|src)\/(.+)\/$/;

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function npmNameIn(text: string): string | undefined {
  try {
    const { name } = JSON.parse(text);
    return typeof name === 'string' ? name : undefined;
  } catch {
    return undefined;
  }
}

function crateNameIn(text: string): string | undefined {
  const nameIn = (table: string) =>
    new RegExp(`^\\[${table}\\](?:\\n(?!\\[).*)*?\\nname\\s*=\\s*"([^"]+)"`, 'm').exec(text)?.[1];
  return (nameIn('lib') ?? nameIn('package'))?.replaceAll('-', '_');
}

function publicationOf(
  graph: Graph,
  file: IndexedFile,
): (Omit<Publication, 'prefix'> & { prefix?: string }) | undefined {
  const [name, folder] = [fileNameOf(file.path), folderOf(file.path)];
  const text = () => graph.storedText(file)?.replaceAll('\r', '') ?? '';
  if (name === 'package.json') return { prefix: npmNameIn(text()), folder, sources: SCRIPT };
  if (name === 'Cargo.toml') return { prefix: crateNameIn(text()), folder: `${folder}src/`, sources: /\.rs$/ };
  if (name === 'go.mod') {
    return { prefix: /^module\s+"?([^\s"]+)/m.exec(text())?.[1], folder, sources: /\.go$/, isByFolder: true };
  }
  if (name === '__init__.py' && !graph.file(`${folderOf(folder.slice(0, -1))}__init__.py`)) {
    return { prefix: fileNameOf(folder.slice(0, -1)), folder, sources: PYTHON };
  }
  const [, packagePath] = (JVM.test(name) && JVM_PACKAGE.exec(folder)) || [];
  return { prefix: packagePath?.replaceAll('/', '.'), folder, sources: JVM, isByFolder: true };
}

/** Longest prefix first, so that a nested package wins over the one around it. */
export function publicationsOf(graph: Graph): readonly Publication[] {
  return graph.memo(publicationsOf, () => {
    const found = new Map<string, Publication>();
    for (const file of graph.allFiles()) {
      const one = file.isTest ? undefined : publicationOf(graph, file);
      if (one?.prefix) found.set(`${one.prefix} ${one.folder}`, { ...one, prefix: one.prefix });
    }
    return [...found.values()].sort((one, other) => other.prefix.length - one.prefix.length);
  });
}
