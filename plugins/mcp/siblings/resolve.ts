/**
 * Follows the qualified path of a package use, such as `httpx.Client().send`, into the project that publishes it.
 * It goes by names within that package and evaluates no types, so where several symbols fit it gives them all.
 */
import { type Graph, type GraphSymbol, SymbolFlag } from 'spangraph/tool';
import { type Publication, publicationsOf } from './publications.js';

const SEPARATOR = /::|[./]/;
const ENTRY_FILE = /(^|\/)(index|__init__|lib|mod)\.\w+$/;
const SOURCE_FOLDERS = ['src', 'source', 'lib'];

export interface Resolution {
  readonly targets: readonly GraphSymbol[];
  /** There is one target, and every step to it was proved. */
  readonly isCertain: boolean;
}

const NOTHING: Resolution = { targets: [], isCertain: false };

const bare = (segment: string): string => segment.replace(/(\(\))+$/, '');

/** Without an overload's parameter types, or a twin's ordinal. */
const withoutSuffix = (name: string): string => name.replace(/(\(.*|~\d+)$/, '');

export function lastNameOf(path: string): string {
  return bare(path.split(SEPARATOR).at(-1) as string);
}

function preferring<Item>(items: readonly Item[], isBetter: (item: Item) => boolean): readonly Item[] {
  const better = items.length > 1 ? items.filter(isBetter) : items;
  return better.length > 0 ? better : items;
}

class Package {
  constructor(
    private readonly graph: Graph,
    private readonly publication: Publication,
  ) {}

  resolve(segments: readonly string[]): Resolution {
    for (const [index, segment] of segments.entries()) {
      const found = this.exported(segments.slice(0, index), bare(segment));
      if (found.length > 0) return this.follow(found, segments.slice(index + 1));
    }
    const files = this.moduleFiles(segments).flatMap((path) => this.graph.symbolById(path) ?? []);
    return files.length === 1 ? { targets: files, isCertain: true } : NOTHING;
  }

  private holds(path: string): boolean {
    const { folder, sources } = this.publication;
    return path.startsWith(folder) && sources.test(path) && !this.graph.file(path)?.isTest;
  }

  /** The folders and the file's stem, below the package's folder. An entry file stands for its folder. */
  private partsOf(path: string): string[] {
    const parts = path
      .slice(this.publication.folder.length)
      .replace(/\.[^/]+$/, '')
      .split('/');
    return this.publication.isByFolder || ENTRY_FILE.test(path) ? parts.slice(0, -1) : parts;
  }

  private isInModule(path: string, module: readonly string[]): boolean {
    const parts = this.partsOf(path);
    return this.publication.isByFolder ? parts.join() === module.join() : module.every((part) => parts.includes(part));
  }

  private moduleFiles(module: readonly string[]): readonly string[] {
    const files = this.graph
      .files()
      .map(({ path }) => path)
      .filter((path) => this.holds(path) && this.isInModule(path, module))
      .filter((path) => (module.length > 0 ? this.partsOf(path).at(-1) === module.at(-1) : ENTRY_FILE.test(path)));
    const least = Math.min(...files.map((path) => this.partsOf(path).length));
    const shallowest = files.filter((path) => this.partsOf(path).length === least);
    return preferring(shallowest, (path) => SOURCE_FOLDERS.includes(this.partsOf(path)[0] as string));
  }

  private named(name: string): GraphSymbol[] {
    return this.graph.symbolsNamed(name).filter((one) => one.name === name && !one.isFile && this.holds(one.path));
  }

  private exported(module: readonly string[], name: string): readonly GraphSymbol[] {
    const isTopLevel = (one: GraphSymbol) => withoutSuffix(one.qualifiedName) === name && one.kind !== 'module';
    const all = this.named(name).filter(isTopLevel);
    if (all.length === 0) return all;
    const entries = new Set(this.publication.isByFolder ? [] : this.moduleFiles(module));
    const isOffered = (one: GraphSymbol) =>
      entries.has(one.path) || this.graph.incoming(one, ['imports']).some(({ file }) => entries.has(file.path));
    const offered = all.filter(isOffered);
    if (offered.length > 0) return offered;
    return all.filter((one) => one.flags & SymbolFlag.Exported && this.isInModule(one.path, module));
  }

  private membersOf(type: GraphSymbol, name: string): GraphSymbol[] {
    const candidates = this.named(name);
    const lineage = new Map([[type.key, type]]);
    for (const owner of lineage.values()) {
      // A method may be written apart from its type, but not in a file that has its own type of that name.
      const twins = this.named(owner.name).filter(({ path }) => path !== owner.path);
      const own = candidates.filter(
        ({ qualifiedName, path }) =>
          withoutSuffix(qualifiedName) === `${owner.qualifiedName}.${name}` &&
          !twins.some((twin) => twin.path === path) &&
          (!this.publication.isByFolder || this.isInModule(path, this.partsOf(owner.path))),
      );
      if (own.length > 0) return own;
      for (const site of this.graph.outgoing(owner, this.graph.vocabulary.relationsThat('subtypes')))
        lineage.set(site.targetKey, site.target);
    }
    return [];
  }

  private follow(start: readonly GraphSymbol[], members: readonly string[]): Resolution {
    let targets = start;
    for (const member of members) {
      // What a function returns, or a variable holds, is not known here: any member of the last name may be meant.
      if (targets.some((target) => target.is('callable', 'value'))) {
        const possible = this.named(bare(members.at(-1) as string)).filter(({ kind }) => kind === 'method');
        return { targets: possible, isCertain: false };
      }
      targets = targets.flatMap((owner) => this.membersOf(owner, bare(member)));
    }
    return { targets, isCertain: targets.length === 1 };
  }
}

/** `importer` is the path of the file that holds the use. */
export function resolveUse(graph: Graph, path: string, importer: string): Resolution {
  const fitting = publicationsOf(graph).filter(({ prefix, sources }) => {
    const rest = path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
    return rest !== undefined && /^($|::|[./])/.test(rest) && sources.test(importer);
  });
  const nearest = fitting.filter(({ prefix }) => prefix === fitting[0]?.prefix);
  if (!nearest[0]) return NOTHING;
  return graph.memo(`sibling ${nearest[0].sources} ${path}`, () => {
    const found = nearest
      .map((one) => new Package(graph, one).resolve(path.slice(one.prefix.length).split(SEPARATOR).slice(1)))
      .filter(({ targets }) => targets.length > 0);
    return found.length === 1
      ? (found[0] as Resolution)
      : { ...NOTHING, targets: found.flatMap(({ targets }) => targets) };
  });
}
