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

/** The methods that a method overrides, at any height: a call of one of them may run it. */
export function overriddenMethods(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  // Most symbols are no member, and asking would read all the sites of their file.
  if (symbol.kind === 'test' || (symbol.kind === 'function' && !symbol.qualifiedName.includes('.'))) return [];
  const found = new Map([[symbol.key, symbol]]);
  for (const method of found.values()) {
    for (const site of graph.outgoing(method, ['overrides'])) found.set(site.targetKey, site.target);
  }
  return [...found.values()].slice(1);
}
