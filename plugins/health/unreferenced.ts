/** Finds code that nothing uses. A wrong finding invites deleting live code, so every doubt spares a symbol. */
import { readFileSync } from 'node:fs';
import { decodeText, groupBy, resolveInside } from 'spangraph/plugin';
import {
  accountFor,
  foreignSupertypes,
  type Graph,
  type GraphSymbol,
  type IndexedFile,
  type NamedLine,
  ownerOf,
  SymbolFlag,
  type Texts,
} from 'spangraph/tool';

const { Exported, Test, Abstract, Entry, Local, Decorated, Override } = SymbolFlag;
const USED_FROM_OUTSIDE = Test | Entry | Decorated;
const SPARED = USED_FROM_OUTSIDE | Exported | Abstract | Local | Override;
const JUDGED_KINDS = new Set(['function', 'method', 'class', 'struct', 'interface', 'trait', 'enum', 'type']);
/** A name that takes more reading than this is too common to judge. */
const MAX_CHARACTERS = 3_000_000;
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

function textOf(root: string, { path, encoding }: IndexedFile): string {
  try {
    return decodeText(readFileSync(resolveInside(root, path)), encoding || undefined);
  } catch {
    return '';
  }
}

/** Whether its name stands anywhere outside it that the graph does not explain: in a string, a template, a comment. */
function isWrittenElsewhere(texts: Texts, symbol: GraphSymbol): boolean {
  const isInside = ({ file, line }: NamedLine) =>
    file.path === symbol.path && symbol.startLine <= line && line <= symbol.endLine;
  const { lines, unread } = accountFor(texts, symbol);
  return unread.length > 0 || lines.some((one) => one.class !== 'other' && one.class !== 'document' && !isInside(one));
}

export function findUnreferenced(graph: Graph, root: string): GraphSymbol[] {
  const candidates = unreachedKeys(graph)
    .flatMap((key) => graph.symbol(key) ?? [])
    .filter(({ kind, name }) => JUDGED_KINDS.has(kind) && name.match(WORD)?.[0] === name && name !== '_')
    .filter((symbol) => graph.possibleSites(symbol).length === 0)
    .filter((symbol) => !mayBeHook(graph, symbol));
  const texts: Texts = { graph, textOf: (file) => textOf(root, file), limit: MAX_CHARACTERS };
  const unused = candidates.filter((symbol) => !isWrittenElsewhere(texts, symbol));
  const byKey = groupBy(unused, ({ key }) => key);
  return unused.filter(({ parentKey }) => !byKey.has(parentKey ?? -1));
}
