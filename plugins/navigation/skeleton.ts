import { isInside, parameter, UserError } from 'spangraph/plugin';
import {
  defineTool,
  findSymbol,
  type Graph,
  type GraphSymbol,
  line,
  projectPath,
  SymbolFlag,
  section,
  type ToolContext,
} from 'spangraph/tool';

const COMMUNITY = /^(?:community[ :]?)?(\d+)$/i;

interface Row {
  readonly symbol: GraphSymbol;
  readonly depth: number;
}

/** A symbol and what it holds, without the insides of functions; nested tests stay. */
function rowsOf(graph: Graph, root: GraphSymbol, isWanted: (symbol: GraphSymbol) => boolean = () => true): Row[] {
  const depths = new Map([[root.key, 0]]);
  const rows = [{ symbol: root, depth: 0 }];
  for (const symbol of graph.symbolsIn(root.path)) {
    const above = depths.get(symbol.parentKey ?? -1);
    const isInner = symbol.flags & SymbolFlag.Local && symbol.kind !== 'test' && symbol.parentKey !== root.key;
    if (above === undefined || isInner) continue;
    depths.set(symbol.key, above + 1);
    if (isWanted(symbol)) rows.push({ symbol, depth: above + 1 });
  }
  return rows;
}

/** Reads files only until the budget is surely spent, and says how many it did not reach. */
function rowsOfFiles(
  { graph, budget }: ToolContext,
  paths: readonly string[],
  isWanted?: (symbol: GraphSymbol) => boolean,
) {
  const rows: Row[] = [];
  let read = 0;
  for (; read < paths.length && rows.length < budget / 4; read++) {
    const file = graph.symbolById(paths[read] as string);
    if (file) for (const row of rowsOf(graph, file, isWanted)) rows.push(row);
  }
  return { rows, unread: paths.length - read };
}

async function rowsOfCommunity(context: ToolContext, id: number) {
  const { project, graph } = context;
  const communities = (await project.annotations(graph, ['community'])).get('community');
  const members = communities?.symbolsWith?.(id) ?? [];
  if (members.length === 0) throw new UserError(`there is no community ${id}; communities lists them`);
  const paths = [...new Set(members.map(({ path }) => path))].sort();
  return rowsOfFiles(context, paths, (symbol) => communities?.of(symbol) === id);
}

async function rowsOfTarget(context: ToolContext, target: string): Promise<{ rows: Row[]; unread: number }> {
  const { project, graph } = context;
  const folder = projectPath(project.root, target);
  const files = graph.file(folder) ? [] : graph.files().filter(({ path }) => isInside(path, folder));
  const isLater = ({ isTest, category }: (typeof files)[number]) => Number(isTest) + 2 * Number(category !== 'code');
  if (files.length > 0)
    return rowsOfFiles(
      context,
      files.sort((a, b) => isLater(a) - isLater(b)).map(({ path }) => path),
    );
  const community = COMMUNITY.exec(target);
  if (community) return rowsOfCommunity(context, Number(community[1]));
  return { rows: rowsOf(graph, findSymbol(graph, project.root, target)), unread: 0 };
}

function render({ symbol, depth }: Row): string {
  if (symbol.isFile) return symbol.path;
  const { signature, kind, name, startLine, endLine, place } = symbol;
  const text = signature.includes(name) ? signature.replace(/\s*(:|\{|=>?)$/, '') : `${kind} ${name}`;
  const span = depth === 0 ? place : endLine > startLine ? `${startLine}-${endLine}` : startLine;
  return `${' '.repeat(depth)}${span} ${text}`;
}

export const skeleton = defineTool({
  name: 'skeleton',
  title: 'Outline a file, folder or symbol',
  description: 'Signatures with line spans and no bodies.',
  input: { target: parameter.text('File, folder, symbol or community id').required() },
  toolsets: ['lean'],
  sample: ({ target }) => (COMMUNITY.test(target) ? undefined : { targets: [target] }),
  async run(context, { target }) {
    const { rows, unread } = await rowsOfTarget(context, target);
    const json = ({ symbol, depth }: Row) => ({ ...symbol.toJSON(), signature: symbol.signature, depth });
    return {
      symbols: section(rows, render, { json }),
      unread: line(
        unread > 0 ? `${unread} more files were not reached; name a smaller target` : '',
        unread || undefined,
      ),
    };
  },
});
