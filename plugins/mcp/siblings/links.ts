/** Adds to an answer the links between its project and the others of the server. */

import { groupBy, messageOf } from 'spangraph/plugin';
import {
  type Answer,
  type Graph,
  type GraphSymbol,
  type Located,
  line,
  type PackageUse,
  type Project,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { Projects } from '../projects.js';
import { publicationsOf } from './publications.js';
import { lastNameOf, resolveUse } from './resolve.js';

type Use = Located<PackageUse>;

function usesByLastName(graph: Graph): ReadonlyMap<string, Use[]> {
  const isForeign = ({ isStandard }: Use) => !isStandard;
  return graph.memo(usesByLastName, () =>
    groupBy(graph.packageUses().filter(isForeign), ({ path }) => lastNameOf(path)),
  );
}

/** A sibling that cannot answer, as during its first build, is named rather than passed over. */
async function askSiblings<Item>(
  siblings: readonly [string, Project][],
  ask: (graph: Graph, name: string) => Item[],
): Promise<{ items: Item[]; gaps: string[] }> {
  const gaps: string[] = [];
  const lists = await Promise.all(
    siblings.map(([name, project]) =>
      project
        .withGraph((graph) => ask(graph, name))
        .catch((error: unknown) => {
          gaps.push(`project ${name} was not searched: ${messageOf(error)}`);
          return [];
        }),
    ),
  );
  return { items: lists.flat(), gaps };
}

/** Removes the field `none`, in which a tool says that it knows of no use, if a sibling project has one. */
function unlessEmpty(links: readonly unknown[]): Answer {
  return links.length > 0 ? { none: undefined } : {};
}

async function usedFrom(own: Graph, siblings: readonly [string, Project][], symbol: GraphSymbol): Promise<Answer> {
  if (symbol.isFile || publicationsOf(own).length === 0) return {};
  // Constructing a type names the type.
  const wanted = (symbol.kind === 'constructor' && own.parent(symbol)) || symbol;
  const { items, gaps } = await askSiblings(siblings, (graph, project) =>
    (usesByLastName(graph).get(wanted.name) ?? []).flatMap(({ path, file, line, relation, sourceKey }) => {
      const { targets, isCertain } = resolveUse(own, path, file.path);
      if (!targets.some(({ key }) => key === wanted.key) || (wanted !== symbol && relation !== 'calls')) return [];
      const caller = graph.symbol(sourceKey)?.id ?? file.path;
      return { project, caller, file: file.path, line, relation, confidence: isCertain ? 'INFERRED' : 'AMBIGUOUS' };
    }),
  );
  const sites = section(
    items.sort((one, other) => Number(one.confidence === 'AMBIGUOUS') - Number(other.confidence === 'AMBIGUOUS')),
    ({ line, caller, file, relation, confidence }) =>
      [
        line,
        caller.slice(file.length + 2),
        relation === 'calls' ? '' : `(${relation})`,
        confidence === 'AMBIGUOUS' ? '(possible)' : '',
      ]
        .filter(Boolean)
        .join(' '),
    { title: 'used from other projects', group: ({ project, file }) => `[${project}] ${file}`, weight: 2 },
  );
  return { ...unlessEmpty(items), used_from: sites, used_from_gaps: line(gaps.join('\n')) };
}

async function sourcesOf(uses: readonly Use[], siblings: readonly [string, Project][]): Promise<Answer> {
  const distinct = [...new Map(uses.filter(({ isStandard }) => !isStandard).map((use) => [use.path, use])).values()];
  if (distinct.length === 0) return {};
  const { items, gaps } = await askSiblings(siblings, (graph, project) =>
    distinct.flatMap(({ path, file }) => {
      const { targets, isCertain } = resolveUse(graph, path, file.path);
      return targets.map((target) => ({ project, path, target, isCertain }));
    }),
  );
  const sources = section(
    items.sort((one, other) => Number(other.isCertain) - Number(one.isCertain)),
    ({ project, path, target, isCertain }) =>
      `${path} ${isCertain ? 'is' : 'may be'} [${project}] ${target.isFile ? '' : `${target.qualifiedName}  `}${target.place}`,
    {
      title: 'defined in other projects',
      json: ({ target, isCertain, ...rest }) => ({
        ...rest,
        ...target.toJSON(),
        confidence: isCertain ? 'INFERRED' : 'AMBIGUOUS',
      }),
    },
  );
  return { ...unlessEmpty(items), defined_in: sources, defined_in_gaps: line(gaps.join('\n')) };
}

function usesWithin(graph: Graph, { file, isFile, startLine, endLine }: GraphSymbol): Use[] {
  return graph.packageUses(file).filter(({ line }) => isFile || (startLine <= line && line <= endLine));
}

export async function siblingLinks(
  context: ToolContext,
  input: Record<string, unknown>,
  tool: string,
): Promise<Answer> {
  const { graph, project, host } = context;
  if (!(host.workspace instanceof Projects)) return {};
  const siblings = [...(await host.workspace.named())].filter(([, other]) => other !== project);
  if (tool === 'package_apis') {
    const uses = [...usesByLastName(graph).values()].flat();
    return sourcesOf(
      input.package
        ? uses.filter((use) => use.package === input.package || use.path.startsWith(String(input.package)))
        : uses,
      siblings,
    );
  }
  const symbol = input.symbol as GraphSymbol;
  const direction = tool === 'callers' ? 'dependents' : tool === 'impact' ? (input.direction ?? 'dependents') : 'both';
  return {
    ...(direction !== 'dependencies' && (await usedFrom(graph, siblings, symbol))),
    ...(direction !== 'dependents' && (await sourcesOf(usesWithin(graph, symbol), siblings))),
    ...(tool === 'impact' && {
      scope: line('hops and tests are those of this project; links to others are direct uses only'),
    }),
  };
}
