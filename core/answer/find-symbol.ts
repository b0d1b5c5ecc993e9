/** Turns what a user typed into exactly one symbol, or an error that lists the candidates. Any choice it makes, it states. */
import { isAbsolute } from 'node:path';
import type { Graph } from '../graph/graph.js';
import { type GraphSymbol, withoutEchoes } from '../graph/symbol.js';
import { relativeInside } from '../scan/boundary.js';
import { counted } from '../util/counted.js';
import { UserError } from '../util/errors.js';
import { literally } from '../util/literally.js';
import { nearWords } from '../util/near.js';
import { fileNameOf, folderOf } from '../util/paths.js';
import { gapsNote } from './gaps.js';

const MAX_LISTED = 15;
const MAX_NEAR = 5;
const MAX_READ = 200;
const JOINED_WORDS = /^[a-z][a-z\d]*([.:/_-]+[a-z\d]+)+$/i;
const PLACE = /^(.+?):(\d+)(?:-\d+)?$/;

export interface Lookup {
  readonly symbol: GraphSymbol;
  /** Why this symbol was taken, where the text did not plainly name it. */
  readonly note?: string;
  /** Set for `Type.member` when `Type` only inherits the member: it is that type. */
  readonly heir?: GraphSymbol;
  /** The line of a `file:line`. */
  readonly line?: number;
  /** The others that are defined side by side on that line, any of which may have been meant. */
  readonly rivals?: readonly GraphSymbol[];
  /** The text that was asked for, which is no symbol but a string that stands on that line. */
  readonly literal?: string;
}

/** A path as the index spells it. Anything that is no path stays as it is. */
export function projectPath(root: string, text: string): string {
  const path = isAbsolute(text) ? (relativeInside(root, text) ?? text) : text.replaceAll('\\', '/');
  return path.replace(/^\.(\/|$)|\/$/g, '');
}

function filesEndingIn(graph: Graph, path: string): GraphSymbol[] {
  const exact = graph.file(path) && graph.symbolById(path);
  return exact
    ? [exact]
    : graph.symbolsNamed(fileNameOf(path)).filter((symbol) => symbol.isFile && symbol.path.endsWith(`/${path}`));
}

const withoutSuffixes = (id: string): string => id.replace(/\([^()]*\)|~\d+/g, '');
const partsOf = (text: string): string[] =>
  withoutSuffixes(text)
    .split(/\.|::|->|(?<=\w)#|[\\/]/)
    .filter(Boolean);

/** Matches `Type.name`, and also `module.name`, whose qualifier is part of the path. */
function byName(graph: Graph, text: string): readonly GraphSymbol[] {
  const parts = partsOf(text);
  const named = [
    ...graph.symbolsNamed(text),
    ...(parts.length > 0 && parts.at(-1) !== text ? graph.symbolsNamed(parts.at(-1) as string) : []),
  ];
  const endsWith = (whole: string, ending: string) => whole === ending || whole.endsWith(`.${ending}`);
  const wanted = parts.join('.');
  const inModule = ({ path, qualifiedName }: GraphSymbol) => {
    const module = partsOf(path.replace(/\.\w+$/, ''));
    return [module, module.slice(0, -1)].some((outer) =>
      endsWith([...outer, ...partsOf(qualifiedName)].join('.'), wanted),
    );
  };
  const tests: ((symbol: GraphSymbol) => boolean)[] = [
    ({ name, qualifiedName }) => name === text || endsWith(qualifiedName, text),
    ({ qualifiedName }) => endsWith(partsOf(qualifiedName).join('.'), wanted),
    inModule,
  ];
  return tests.map((test) => named.filter(test)).find((found) => found.length > 0) ?? [];
}

/** Every symbol that `text` can mean: an id, a qualified or bare name, a file, or `file:line`. */
export function matchSymbols(graph: Graph, root: string, text: string): readonly GraphSymbol[] {
  const exact = graph.symbolById(text);
  if (exact) return [exact];
  const [, place, line] = PLACE.exec(text) ?? [];
  if (place)
    return filesEndingIn(graph, projectPath(root, place)).flatMap(
      ({ path }) => graph.symbolAt(path, Number(line)) ?? [],
    );
  const [head = '', ...rest] = text.split('::');
  const files = filesEndingIn(graph, projectPath(root, head));
  if (files.length === 0) return withoutEchoes(byName(graph, text));
  if (rest.length === 0) return files;
  return withoutEchoes(
    byName(graph, rest.join('::')).filter((symbol) => files.some(({ path }) => path === symbol.path)),
  );
}

function nearSymbols(graph: Graph, text: string): GraphSymbol[] {
  const name = partsOf(text).at(-1) ?? text;
  const names = [
    name,
    ...nearWords(name, graph.namesStartingWith(name.slice(0, name.startsWith('_') ? 2 : 1)), MAX_NEAR),
  ];
  const near = [...names.flatMap((one) => graph.symbolsNamed(one)), ...graph.symbolsContaining(name, MAX_NEAR)];
  return [...new Set(near)].sort((a, b) => Number(a.isTest) - Number(b.isTest)).slice(0, MAX_NEAR);
}

/** Of several matches, the only one that is neither a test's title nor generated. */
function sourceAmong(found: readonly GraphSymbol[]): Lookup | undefined {
  const [symbol, rival] = found.filter(({ kind, file }) => kind !== 'test' && !file.isGenerated);
  if (!symbol || rival) return undefined;
  const [first, ...others] = found.filter((one) => one !== symbol) as [GraphSymbol];
  const more = others.length > 0 ? ` or ${counted(others.length, 'other')} in tests or generated code` : '';
  return { symbol, note: `taken as the ${symbol.kind} in ${symbol.path}, not ${first.id}${more}` };
}

/** The members of a name that a type has from its nearest supertype that declares any. */
function membersAbove(graph: Graph, heir: GraphSymbol, name: string): Lookup[] {
  const members = graph.symbolsNamed(name).filter((one) => one.name === name);
  const types = new Map([[heir.key, heir]]);
  for (const type of types.values()) {
    // Some languages write a method outside its type, in any file of the folder.
    const isOwn = ({ qualifiedName, path }: GraphSymbol) =>
      withoutSuffixes(qualifiedName) === `${type.qualifiedName}.${name}` && folderOf(path) === folderOf(type.path);
    const own = members.filter(isOwn);
    const note = `${heir.name} has ${name} from ${type.qualifiedName}`;
    if (own.length > 0) return own.map((symbol) => ({ symbol, heir, note }));
    for (const { target } of graph.outgoing(type, graph.vocabulary.relationsThat('subtypes')))
      types.set(target.key, target);
  }
  return [];
}

/** What `Type.member` means where the type only inherits the member. */
function inheritedMember(graph: Graph, root: string, text: string): Lookup | undefined {
  const [, owner, name = ''] = /^(.+)(?:\.|::|#|->)([^.:#>]+)$/.exec(text) ?? [];
  const heirs = owner ? matchSymbols(graph, root, owner).filter((one) => one.is('type')) : [];
  const found = heirs.flatMap((heir) => membersAbove(graph, heir, name));
  const members = [...new Set(found.map(({ symbol }) => symbol))];
  if (members.length > 1) throw severalMatches(text, members);
  return found[0];
}

/** A `file:line` in a file of text that has no nodes, with a stand-in for its file's node. */
export function lineOfPlainFile(graph: Graph, root: string, text: string): Lookup | undefined {
  const [, place, line] = PLACE.exec(text.trim()) ?? [];
  const file = place ? graph.file(projectPath(root, place)) : undefined;
  if (!file || file.category || file.lines === 0) return undefined;
  return { symbol: graph.nodeOf(file), line: Number(line) };
}

/** The first place of a string such as `order.paid`, if no symbol has that name and several files of code write it. */
export function sharedLiteral(
  graph: Graph,
  root: string,
  typed: string,
  textOf: (path: string) => string | undefined,
): Lookup | undefined {
  const literal = typed.trim();
  if (!JOINED_WORDS.test(literal) || matchSymbols(graph, root, literal).length > 0) return undefined;
  if (inheritedMember(graph, root, literal)) return undefined;
  const quoted = new RegExp(`["'\`]${literally(literal)}["'\`]`);
  const places: Lookup[] = [];
  for (const file of graph
    .filesHolding(literal)
    .filter(({ category }) => category === 'code')
    .slice(0, MAX_READ)) {
    const line =
      (textOf(file.path)
        ?.split('\n')
        .findIndex((text) => quoted.test(text)) ?? -1) + 1;
    if (line > 0 && places.push({ symbol: graph.nodeOf(file), line, literal }) > 1) return places[0];
  }
  return undefined;
}

function atLine(graph: Graph, symbol: GraphSymbol, line: number): Lookup {
  const isRival = (one: GraphSymbol) =>
    one.line === line && one.parentKey === symbol.parentKey && one.key !== symbol.key;
  const rivals = symbol.line === line && !symbol.isFile ? graph.symbolsIn(symbol.path).filter(isRival) : [];
  if (rivals.length === 0) return { symbol, line };
  const names = rivals.slice(0, MAX_NEAR).map(({ qualifiedName }) => qualifiedName);
  const more = rivals.length > MAX_NEAR ? ` and ${rivals.length - MAX_NEAR} more` : '';
  return { symbol, line, rivals, note: `taken as ${symbol.name}; that line also defines ${names.join(', ')}${more}` };
}

function severalMatches(text: string, found: readonly GraphSymbol[]): UserError {
  const rankOf = ({ isTest, file }: GraphSymbol) => Number(isTest) + 2 * Number(file.isGenerated);
  const matches = found.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_LISTED);
  const rows = matches.map(({ kind, id, startLine }) => `\n  ${id}  ${kind}, line ${startLine}`).join('');
  const rest =
    found.length > MAX_LISTED ? `\n  (${MAX_LISTED} of ${found.length} shown; qualify the name for the rest)` : '';
  return new UserError(`"${text}" matches ${found.length} symbols; ask again with one of these ids:${rows}${rest}`, {
    matches,
    total: found.length,
  });
}

function noMatch(graph: Graph, root: string, text: string): UserError {
  const [, place = text, line] = PLACE.exec(text) ?? [];
  const path = projectPath(root, place);
  const file = graph.file(path);
  if (file && !file.category)
    return new UserError(`${file.path} has no symbols: ${file.skipped || 'no language or reader takes it'}`);
  const [node, rival] = line ? filesEndingIn(graph, path) : [];
  if (node && !rival)
    return new UserError(`no symbol matches "${text}": ${node.path} has lines 1 to ${node.endLine}`, { near: [node] });
  const near = nearSymbols(graph, text);
  const fix = near.length > 0 ? `near: ${near.map((symbol) => graph.distinctName(symbol)).join(', ')}` : 'try search';
  const gaps = gapsNote(graph, graph.hasNodes() ? partsOf(text).slice(-1) : undefined);
  return new UserError([`no symbol matches "${text}" in ${root}`, fix, gaps].filter(Boolean).join('; '), { near });
}

export function lookUpSymbol(graph: Graph, root: string, typed: string): Lookup {
  const text = typed.trim();
  const found = matchSymbols(graph, root, text);
  const line = PLACE.exec(text)?.[2];
  const [only] = found;
  if (only && found.length === 1) return line ? atLine(graph, only, Number(line)) : { symbol: only };
  const meant = found.length > 1 ? sourceAmong(found) : inheritedMember(graph, root, text);
  if (meant) return meant;
  throw found.length > 1 ? severalMatches(text, found) : noMatch(graph, root, text);
}

export function findSymbol(graph: Graph, root: string, typed: string): GraphSymbol {
  return lookUpSymbol(graph, root, typed).symbol;
}
