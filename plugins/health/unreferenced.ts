/** Finds code that nothing uses. A wrong finding invites deleting live code, so every doubt spares a symbol. */
import { readFileSync } from 'node:fs';
import { decodeText, groupBy, resolveInside } from 'spangraph/plugin';
import { foreignSupertypes, type Graph, type GraphSymbol, ownerOf, SymbolFlag } from 'spangraph/tool';

const { Exported, Test, Abstract, Entry, Local, Decorated, Override } = SymbolFlag;
const USED_FROM_OUTSIDE = Test | Entry | Decorated;
const SPARED = USED_FROM_OUTSIDE | Exported | Abstract | Local | Override;
const JUDGED_KINDS = new Set(['function', 'method', 'class', 'struct', 'interface', 'trait', 'enum', 'type']);
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** The keys of the nodes that no flag spares and no site from outside them reaches, directly or through a member. */
function unreachedKeys(graph: Graph): number[] {
  const { size, keys, parents, flags, sources, targets, relations, relationNames } = graph.topology();
  const isUsed = new Uint8Array(size);
  const encloses = (outer: number, inner: number) => {
    let at = inner;
    while (at >= 0 && at !== outer) at = parents[at] as number;
    return at >= 0;
  };
  const use = (target: number, source: number) => {
    for (let at = target; at >= 0 && !isUsed[at] && !encloses(at, source); at = parents[at] as number) isUsed[at] = 1;
  };
  for (const [site, target] of targets.entries()) {
    const relation = relationNames[relations[site] as number];
    const source = sources[site] as number;
    if (!graph.vocabulary.relationIs(relation, 'loose')) use(target, source);
    if (graph.vocabulary.relationIs(relation, 'replaces') && source >= 0) isUsed[source] = 1;
  }
  for (const [position, mask] of flags.entries()) if (mask & USED_FROM_OUTSIDE) use(position, -1);
  return [...keys].filter((_, position) => !isUsed[position] && !((flags[position] as number) & SPARED));
}

/** A supertype from a dependency may call any method of its subtypes. */
function mayBeHook(graph: Graph, symbol: GraphSymbol): boolean {
  const owner = symbol.kind === 'method' ? ownerOf(graph, symbol) : undefined;
  return !!owner && foreignSupertypes(graph, owner).length > 0;
}

function textOf(root: string, path: string): string {
  try {
    return decodeText(readFileSync(resolveInside(root, path)));
  } catch {
    return '';
  }
}

/**
 * The names among `names` that are written somewhere the graph does not account for: in a string, a macro, a template
 * or an attribute of an unknown value.
 */
function namesWrittenElsewhere(graph: Graph, root: string, names: ReadonlySet<string>): Set<string> {
  const written = new Set<string>();
  for (const file of graph.allFiles()) {
    if (!file.hash || file.category === 'document' || file.category === 'media') continue;
    let symbols: readonly GraphSymbol[] | undefined;
    for (const [index, text] of textOf(root, file.path).split('\n').entries()) {
      for (const name of text.match(WORD) ?? []) {
        if (!names.has(name) || written.has(name)) continue;
        const line = index + 1;
        symbols ??= graph.symbolsIn(file.path);
        const isExplained =
          symbols.some((one) => one.name === name && one.startLine <= line && line <= one.endLine) ||
          graph.sitesFrom(file).some((site) => site.line === line && site.target?.name === name);
        if (!isExplained) written.add(name);
      }
    }
  }
  return written;
}

export function findUnreferenced(graph: Graph, root: string): GraphSymbol[] {
  const candidates = unreachedKeys(graph)
    .flatMap((key) => graph.symbol(key) ?? [])
    .filter(({ kind, name }) => JUDGED_KINDS.has(kind) && name.match(WORD)?.[0] === name && name !== '_')
    .filter((symbol) => graph.possibleSites(symbol).length === 0)
    .filter((symbol) => !mayBeHook(graph, symbol));
  if (candidates.length === 0) return [];
  const written = namesWrittenElsewhere(graph, root, new Set(candidates.map(({ name }) => name)));
  const unused = candidates.filter(({ name }) => !written.has(name));
  const byKey = groupBy(unused, ({ key }) => key);
  return unused.filter(({ parentKey }) => !byKey.has(parentKey ?? -1));
}
