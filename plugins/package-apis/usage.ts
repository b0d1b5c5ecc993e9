/** The linker's package uses, grouped by package and by qualified name. */
import { compareText, groupBy } from 'spangraph/plugin';
import type { Graph, Located, PackageUse } from 'spangraph/tool';

export interface ApiSite {
  readonly file: string;
  readonly line: number;
  readonly isTest: boolean;
}

export interface Api {
  readonly path: string;
  /** Source before tests. An import counts only for a name that is not otherwise used. */
  readonly sites: readonly ApiSite[];
}

export interface Package {
  readonly name: string;
  readonly isStandard: boolean;
  /** Most used first. */
  readonly apis: readonly Api[];
  readonly uses: number;
  readonly files: number;
}

type Use = Located<PackageUse>;

function apiOf(path: string, uses: readonly Use[]): Api {
  const real = uses.filter(({ relation }) => relation !== 'imports');
  const lines = new Map((real.length > 0 ? real : uses).map((use) => [`${use.file.id}:${use.line}`, use]));
  const sites = [...lines.values()].map(({ file, line }) => ({ file: file.path, line, isTest: file.isTest }));
  sites.sort((a, b) => Number(a.isTest) - Number(b.isTest) || compareText(a.file, b.file) || a.line - b.line);
  return { path, sites };
}

/** Leaves out the steps on the way to a name, such as `os` and `os.path` where `os.path.join` is used. */
function withoutSteps(uses: readonly Use[]): Use[] {
  const steps = new Set<string>();
  const placeOf = ({ file, line, relation }: Use) => (relation === 'imports' ? '' : `${file.id}:${line}`);
  for (const use of uses) {
    for (const { index } of use.path.matchAll(/\.|::|\\/g)) {
      steps.add(`${placeOf(use)} ${use.path.slice(0, index)}`).add(` ${use.path.slice(0, index)}`);
    }
  }
  return uses.filter((use) => use.relation === 'calls' || !steps.has(`${placeOf(use)} ${use.path}`));
}

/** A fluent chain would give a new name at each length, so only its first call and its last name are kept. */
function withoutMiddle(path: string): string {
  return path.replace(/\(\).*\(\)(?=.)/, '()…');
}

function packageOf(uses: readonly Use[]): Package {
  const { package: name, isStandard } = uses[0] as Use;
  const apis = [...groupBy(withoutSteps(uses), ({ path }) => withoutMiddle(path))].map(([path, own]) =>
    apiOf(path, own),
  );
  apis.sort((a, b) => b.sites.length - a.sites.length || compareText(a.path, b.path));
  const count = apis.reduce((sum, { sites }) => sum + sites.length, 0);
  return { name, isStandard, apis, uses: count, files: new Set(uses.map(({ file }) => file.id)).size };
}

/** Most used first. */
export function packagesOf(graph: Graph): readonly Package[] {
  return graph.memo(packagesOf, () =>
    [...groupBy(graph.packageUses(), (use) => `${use.isStandard} ${use.package}`).values()]
      .map(packageOf)
      .sort((a, b) => b.uses - a.uses || compareText(a.name, b.name)),
  );
}
