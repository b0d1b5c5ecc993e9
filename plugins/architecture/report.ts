/** GRAPH_REPORT.md: the shape of a repository for a person to read. It holds no date, so it changes only with the graph. */
import { basename } from 'node:path';
import { type Graph, gapsNote, lagNote, markdown, type Project } from 'spangraph/tool';
import { foldersOf, languagesOf, linesOf } from './census.js';
import { findCycles, loopText } from './cycles.js';
import { doubtsDerivation } from './derivations.js';
import { firstFound, Survey } from './survey.js';

const { bullets, chapter, code, page, placedCode, plain, table } = markdown;

const SHOWN = { communities: 60, others: 10 };

function summary({ graph, shape, communities, edgeCount }: Survey, ambiguous: number): string {
  const files = graph.files();
  const languages = languagesOf(files).map(({ name, lines }) => `${plain(name)} ${lines}`);
  const folders = foldersOf(files).map(({ name, files: count }) => `${code(name)} ${count}`);
  const { EXTRACTED, INFERRED } = shape.confidences;
  return bullets(
    [
      `${files.length} files, ${linesOf(files)} lines`,
      `${graph.nodeCount()} nodes, ${edgeCount} edges, ${communities.list.length} communities`,
      `Edges: ${EXTRACTED} EXTRACTED, ${INFERRED} INFERRED; besides these, ${ambiguous} AMBIGUOUS`,
      languages.length > 0 ? `Lines by language: ${languages.slice(0, SHOWN.others).join(', ')}` : '',
      folders.length > 0 ? `Largest folders, in files: ${folders.slice(0, SHOWN.others).join(', ')}` : '',
      plain(gapsNote(graph)),
      plain(lagNote(graph, shape.revision)),
    ].filter(Boolean),
  );
}

function communityTable(survey: Survey): string {
  const { list } = survey.communities;
  const rows = list.slice(0, SHOWN.communities).map(({ id, name, size, testSize, keyMembers }) => [
    id,
    plain(name),
    size,
    testSize,
    survey
      .symbols(keyMembers, 4)
      .map(({ qualifiedName }) => code(qualifiedName))
      .join(', '),
    survey.shape.links
      .filter(({ from }) => from === id)
      .slice(0, 3)
      .map(({ to }) => to)
      .join(', '),
  ]);
  const rest = list.length > rows.length ? `\n\nAnd ${list.length - rows.length} smaller ones.` : '';
  return table(['id', 'name', 'nodes', 'in tests', 'key members', 'depends most on'], rows) + rest;
}

/** Each question comes with the command that answers it. */
function questions(survey: Survey, hasFileCycles: boolean): string[] {
  const { graph, shape, communities } = survey;
  const ask = (question: string, ...words: string[]) => {
    const quoted = words.map((word) => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
    return `${question} ${code(['spangraph', ...quoted].join(' '))}`;
  };
  const about = (keys: readonly number[], limit: number) =>
    survey.symbols(keys, limit).map((symbol) => graph.distinctName(symbol));
  const hubKeys = shape.hubs.map(({ key }) => key);
  const nameOf = (id: number) => `"${plain(communities.list[id]?.name ?? '')}"`;
  return [
    ...about(shape.entryPoints, 1).map((name) =>
      ask(`What does ${code(name)} set in motion?`, 'impact', name, '--direction', 'dependencies'),
    ),
    ...about(hubKeys, 2).map((name) => ask(`What would break if ${code(name)} changed?`, 'impact', name)),
    ...survey.surprises(2).map(({ site }) => {
      const [from, to] = [graph.distinctName(site.source), graph.distinctName(site.target)];
      return ask(`Why does ${code(from)} need ${code(to)}?`, 'fetch', `${site.file.path}:${site.line}`);
    }),
    ...shape.links
      .slice(0, 1)
      .map(({ from, to }) => ask(`What does ${nameOf(from)} take from ${nameOf(to)}?`, 'skeleton', String(to))),
    ...(hasFileCycles
      ? [ask('Which dependency would be easiest to cut from the cycles among files?', 'cycles', 'file')]
      : []),
  ];
}

export async function reportOf(project: Project, graph: Graph, options?: { isCurrent: boolean }): Promise<string> {
  const survey = await Survey.of(project, graph, options);
  const { shape } = survey;
  const { cycles } = await findCycles(project, graph, 'file');
  const doubts = await project.derive(doubtsDerivation, graph, { isCurrent: true });
  const ambiguous = firstFound(doubts.worthALook, SHOWN.others, ({ sourceKey, targetKey, line, namesakes }) => {
    const [source, target] = [graph.symbol(sourceKey), graph.symbol(targetKey)];
    if (!source || !target) return undefined;
    const rivals = namesakes > 1 ? `, or ${namesakes - 1} more of that name` : '';
    return `${code(source.qualifiedName)} (${code(`${source.path}:${line}`)}) may call ${placedCode(target)}${rivals}`;
  });
  const hubs = survey.hubs(SHOWN.others).map(({ symbol, users, uses }) => [placedCode(symbol), users, uses]);
  const surprises = survey.surprises(SHOWN.others).map(({ site, reasons }) => {
    const from = `${code(site.source.qualifiedName)} (${code(`${site.file.path}:${site.line}`)})`;
    return `${from} ${site.relation} ${placedCode(site.target)}: ${plain(reasons.join('; '))}`;
  });
  const loops = cycles
    .slice(0, SHOWN.others)
    .map(({ members, loop }) => `${members.length} files, as in ${code(loopText(loop(), 'file'))}`);
  return page(
    `# Graph Report: ${plain(basename(project.root))}`,
    chapter('Summary', summary(survey, doubts.count)),
    chapter('Communities', communityTable(survey)),
    chapter('Entry Points', bullets(survey.symbols(shape.entryPoints, SHOWN.others).map(placedCode)), 'None found.'),
    chapter('Public API', bullets(survey.publicApi(SHOWN.others).map(placedCode))),
    chapter('God Nodes', table(['symbol', 'used by', 'uses'], hubs)),
    chapter('Surprising Connections', bullets(surprises)),
    chapter('Cycles Among Files', bullets(loops, cycles.length)),
    chapter(
      'Ambiguous Edges',
      ambiguous.length > 0
        ? `The receivers of these calls are unknown, so only the names match.\n\n${bullets(ambiguous)}`
        : '',
    ),
    chapter('Suggested Questions', bullets(questions(survey, cycles.length > 0))),
  );
}
