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
  writtenName,
} from 'spangraph/tool';
import { internalExports } from './exports.js';

const { Exported, Test, Abstract, Entry, Local, Decorated, Override } = SymbolFlag;
const USED_FROM_OUTSIDE = Test | Entry | Decorated;
const SPARED = USED_FROM_OUTSIDE | Abstract | Local | Override;
/** So many unused definitions of one name are a convention that something outside the graph relies on. */
const MIN_CONVENTION = 3;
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

/** Functions, types and exported values. A field may be read by a serializer, and a variable made for its effect. */
function isJudged(symbol: GraphSymbol): boolean {
  const { name, flags, file } = symbol;
  if (file.isGenerated || name === '_' || name.match(WORD)?.[0] !== name) return false;
  if (symbol.is('callable', 'type')) return true;
  return symbol.is('value') && (flags & Exported) !== 0 && !symbol.qualifiedName.includes('.');
}

/** A type that is in use while half its methods seem not to be is called by computed names, or by a dependency. */
function isCalledUnseen(graph: Graph, type: GraphSymbol, unreached: ReadonlySet<number>): boolean {
  const methods = graph.children(type).filter((member) => member.is('callable') && writtenName(member) !== type.name);
  const idle = methods.filter(({ key }) => unreached.has(key)).length;
  return idle > 1 && idle * 2 >= methods.length;
}

/** Whether a method may be run without its name being written. */
function mayBeHook(graph: Graph, symbol: GraphSymbol, unreached: ReadonlySet<number>): boolean {
  if (!symbol.is('member')) return false;
  const owner = ownerOf(graph, symbol);
  // The function of a plain object is an entry of a table, or a callback among options.
  if (!owner?.is('type')) return true;
  const makesOwner = writtenName(symbol) === owner.name;
  const isPrivate = (owner.flags & Exported) !== 0 && !(symbol.flags & Exported);
  if (!isPrivate && isCalledUnseen(graph, owner, unreached)) return true;
  // A supertype from a dependency may call any method of its subtypes.
  return makesOwner || foreignSupertypes(graph, owner).length > 0;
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

export async function findUnreferenced(graph: Graph, root: string): Promise<GraphSymbol[]> {
  const keys = new Set(unreachedKeys(graph));
  const unreached = [...keys]
    .flatMap((key) => graph.symbol(key) ?? [])
    .filter((symbol) => isJudged(symbol) && graph.language(symbol.file.language)?.calls === 'resolved');
  const namesakes = groupBy(unreached, ({ name }) => name);
  const exported = unreached.filter(
    ({ flags, name }) => flags & Exported && (namesakes.get(name)?.length ?? 0) < MIN_CONVENTION,
  );
  const candidates = [
    ...unreached.filter(({ flags }) => !(flags & Exported)),
    ...(await internalExports(graph, exported)),
  ]
    .filter((symbol) => graph.possibleSites(symbol).length === 0)
    .filter((symbol) => !mayBeHook(graph, symbol, keys));
  const texts: Texts = { graph, textOf: (file) => textOf(root, file), limit: MAX_CHARACTERS };
  const unused = candidates.filter((symbol) => !isWrittenElsewhere(texts, symbol));
  const byKey = groupBy(unused, ({ key }) => key);
  return unused.filter(({ parentKey }) => !byKey.has(parentKey ?? -1));
}
