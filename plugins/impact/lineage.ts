/** Types, their supertypes and their subtypes. */
import { folderOf } from 'spangraph/plugin';
import type { Graph, GraphSymbol, PackageUse, Site } from 'spangraph/tool';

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
