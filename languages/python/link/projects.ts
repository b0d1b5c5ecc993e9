/** Where the repository's Python projects keep their packages, as their manifests say. None of them is run. */
import { parse } from 'smol-toml';
import type { Linker } from 'spangraph/language';
import { folderOf, joinPath } from 'spangraph/plugin';

/** The manifests that make their folder a project. */
export const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg'];

/** A folder that holds the package of this dotted name, or top-level packages if the name is ''. */
export interface PackageFolder {
  readonly name: string;
  readonly folder: string;
}

export interface Project {
  /** Its own name, as an import would spell it. */
  readonly name: string;
  readonly folder: string;
  readonly packageFolders: readonly PackageFolder[];
}

type Settings = Omit<Project, 'folder'>;

const NO_SETTINGS: Settings = { name: '', packageFolders: [] };

/** The values at a path of keys, through any lists on the way. */
function valuesAt(data: unknown, path: string): unknown[] {
  const step = (values: unknown[], key: string) =>
    values.flatMap((value) => (value as Record<string, unknown> | undefined)?.[key] ?? []);
  return path.split('.').reduce(step, [data]);
}

function textsAt(data: unknown, ...paths: string[]): string[] {
  return paths.flatMap((path) => valuesAt(data, path)).filter((value) => typeof value === 'string');
}

function readPyproject(text: string): Settings {
  const data = parse(text);
  const roots = [
    ...textsAt(data, 'tool.setuptools.packages.find.where', 'tool.poetry.packages.from', 'tool.pdm.build.package-dir'),
    ...textsAt(data, 'tool.maturin.python-source', 'tool.uv.build-backend.module-root'),
    ...textsAt(data, 'tool.pytest.ini_options.pythonpath', 'tool.pytest.pythonpath'),
    ...textsAt(data, 'tool.hatch.build.targets.wheel.packages').map(folderOf),
  ];
  const mapped = valuesAt(data, 'tool.setuptools.package-dir').flatMap((table) => Object.entries(Object(table)));
  const pairs = [...mapped, ...roots.map((root) => ['', root] as const)];
  return {
    name: textsAt(data, 'project.name', 'tool.poetry.name')[0] ?? '',
    packageFolders: pairs.map(([name, folder]) => ({ name, folder: String(folder) })),
  };
}

/** `package_dir`, as a literal dictionary in `setup.py` or as the indented lines of `setup.cfg`. */
function readSetup(text: string): Settings {
  const [, literal = '', lines = ''] = /\bpackage_dir\s*=[ \t]*(?:\{([^}]*)\}|(.*(?:\n[ \t]+\S.*)*))/.exec(text) ?? [];
  const pairs = [
    ...literal.matchAll(/['"]([\w.]*)['"]\s*:\s*['"]([^'"]*)['"]/g),
    ...lines.matchAll(/^[ \t]*([\w.]*)[ \t]*=[ \t]*([\w./-]+)[ \t]*$/gm),
  ];
  return {
    name: /\bname\s*=\s*['"]?([\w.-]+)/.exec(text)?.[1] ?? '',
    packageFolders: pairs.map(([, name = '', folder = '']) => ({ name, folder })),
  };
}

export function splitManifest(path: string, text: string): { settings: Settings } {
  try {
    return { settings: path.endsWith('.toml') ? readPyproject(text) : readSetup(text) };
  } catch {
    // A manifest in mid-edit still marks its folder as a project.
    return { settings: NO_SETTINGS };
  }
}

function readProject(path: string, linker: Linker): Project {
  const { name, packageFolders } = linker.manifestPart(path, splitManifest, 'settings') ?? NO_SETTINGS;
  const folder = folderOf(path);
  const all = [...packageFolders, ...['', 'src'].map((root) => ({ name: '', folder: root }))];
  return {
    name: name.toLowerCase().replaceAll('-', '_'),
    folder,
    packageFolders: all.map((one) => ({ ...one, folder: joinPath(folder, one.folder) })),
  };
}

export function projectsOf(linker: Linker): readonly Project[] {
  const read = () => PROJECT_FILES.flatMap((name) => linker.filesNamed(name)).map((path) => readProject(path, linker));
  return linker.memo(PROJECT_FILES, 'projects', read, []);
}

/** Where the projects would have a dotted name, without an extension. */
export function placesOf(specifier: string, linker: Linker): string[] {
  const top = specifier.split('.', 1)[0] ?? '';
  const mayHold = ({ name, folder }: PackageFolder) =>
    name
      ? name.split('.', 1)[0] === top
      : linker.hasFolder(joinPath(folder, top)) || linker.hasFile(joinPath(folder, `${top}.py`));
  const gather = () => projectsOf(linker).flatMap(({ packageFolders }) => packageFolders.filter(mayHold));
  const places = linker.memo(PROJECT_FILES, `holders of ${top}`, gather, []).flatMap(({ name, folder }) => {
    if (name && !`${specifier}.`.startsWith(`${name}.`)) return [];
    return joinPath(folder, ...specifier.slice(name.length).split('.'));
  });
  return [...new Set(places)];
}
