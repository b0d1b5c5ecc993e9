/** Types, their members, their supertypes and their subtypes. */

import type { Graph } from '../../core/graph/graph.js';
import type { Site } from '../../core/graph/site.js';
import type { GraphSymbol } from '../../core/graph/symbol.js';
import type { PackageUse } from '../../core/link/link-file.js';
import { folderOf } from '../../core/util/paths.js';

/** Nothing in the source declares such an edge: the type merely has the right methods. */
export function isByShape({ relation, confidence }: Site): boolean {
  return relation === 'implements' && confidence === 'INFERRED';
}

/** A type and all that is declared above it, or below it. */
export function relatives(graph: Graph, type: GraphSymbol, side: 'above' | 'below'): GraphSymbol[] {
  const found = new Map([[type.key, type]]);
  for (const one of found.values()) {
    const sites =
      side === 'above'
        ? graph.outgoing(one, graph.vocabulary.relationsThat('subtypes'))
        : graph.incoming(one, graph.vocabulary.relationsThat('subtypes'));
    for (const site of sites.filter((edge) => !isByShape(edge))) {
      const next = side === 'above' ? site.target : site.source;
      found.set(next.key, next);
    }
  }
  return [...found.values()];
}

/** The supertypes, at any height, that lie outside the repository and so may have any member. */
export function foreignSupertypes(graph: Graph, type: GraphSymbol): PackageUse[] {
  return relatives(graph, type, 'above').flatMap(({ file, key }) =>
    graph
      .packageUses(file)
      .filter(
        ({ sourceKey, relation }) => sourceKey === key && graph.vocabulary.relationsThat('subtypes').includes(relation),
      ),
  );
}

/** The type that a member belongs to, also where it is written outside that type. */
export function ownerOf(graph: Graph, member: GraphSymbol): GraphSymbol | undefined {
  const parent = graph.parent(member);
  if (parent?.is('type')) return parent;
  const [name] = member.qualifiedName.split('.').slice(-2, -1);
  const named = name ? graph.symbolsNamed(name).filter((one) => one.name === name && one.is('type')) : [];
  const beside = named.find(({ path }) => folderOf(path) === folderOf(member.path));
  return beside ?? (named.length === 1 ? named[0] : undefined);
}

/** A symbol and all that is declared inside it, since a type or a file is used through its members. */
export function withMembers(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const found = new Map([[symbol.key, symbol]]);
  for (const one of graph.symbolsIn(symbol.file.path)) if (found.has(one.parentKey ?? -1)) found.set(one.key, one);
  return [...found.values()];
}

/**
 * What may run a symbol in its own place, at any height: the methods that it overrides, the fields that it is stored
 * in, and the keys that it receives.
 */
export function overriddenMethods(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  if (symbol.kind === 'test') return [];
  const replaces = graph.vocabulary.relationsThat('replaces');
  const found = new Map([[symbol.key, symbol]]);
  for (const method of found.values()) {
    for (const site of graph.outgoing(method, replaces)) found.set(site.targetKey, site.target);
  }
  return [...found.values()].slice(1);
}

/** The sites that may run a symbol through one of those. To name a field or a key is not to run what it holds. */
export function dispatchingSites(graph: Graph, symbol: GraphSymbol, bases = overriddenMethods(graph, symbol)): Site[] {
  const isSameSort = (base: GraphSymbol) => base.is('callable') || (base.is('member') && symbol.is('value'));
  return bases.flatMap((base) =>
    graph.incoming(base, graph.vocabulary.relationsThat(isSameSort(base) ? 'uses' : 'runs')),
  );
}

/** Whether a site reaches a member through an heir of its owner, or through a type below that one. */
export function isThrough(graph: Graph, heir: GraphSymbol, member: GraphSymbol): (site: Site) => boolean {
  const heirs = relatives(graph, heir, 'below');
  const isInside = ({ file, line }: Site) =>
    heirs.some(({ path, startLine, endLine }) => path === file.path && startLine <= line && line <= endLine);
  const lines = new Map<string, Set<number>>();
  return (site) => {
    const { file } = site;
    if (!lines.has(file.path))
      lines.set(file.path, new Set(heirs.flatMap(({ name }) => graph.linesThrough(file, name, member.name))));
    return lines.get(file.path)?.has(site.line) || isInside(site);
  };
}
