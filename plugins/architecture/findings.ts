/** The answers of `god_nodes` and `surprises`. */
import { type Answer, lagNote, line, section, type ToolContext } from 'spangraph/tool';
import { type PlacedSurprise, Survey } from './survey.js';

const NO_SURPRISES = 'no surprises: no edge outside tests crosses directories, languages or communities in a rare way';

export async function godNodesOf({ project, graph }: ToolContext, limit: number): Promise<Answer> {
  const survey = await Survey.of(project, graph);
  return {
    god_nodes: section(
      survey.hubs(limit),
      ({ symbol, users, uses }, labels) => `${users + uses} (${users} in, ${uses} out)  ${labels.placed(symbol)}`,
      {
        title: 'most connected symbols, by distinct neighbours outside tests',
        json: ({ symbol, users, uses }) => ({ ...symbol.toJSON(), degree: users + uses, in: users, out: uses }),
        empty: 'no symbol outside tests is connected to another',
      },
    ),
    note: line(lagNote(graph, survey.shape.revision)),
  };
}

export function surpriseJson({ site, score, reasons }: PlacedSurprise): object {
  return { ...site.toJSON(), score, reason: reasons.join('; ') };
}

export async function surprisesOf({ project, graph }: ToolContext, limit: number): Promise<Answer> {
  const survey = await Survey.of(project, graph);
  const found = survey.surprises(limit);
  return {
    surprises: section(
      found,
      ({ site, reasons }, labels) =>
        `${site.source.qualifiedName}  ${site.file.path}:${site.line}  ${site.relation}  ${labels.placed(site.target)}\n    ${reasons.join('; ')}`,
      {
        title: 'unexpected edges, one for each pair of files',
        json: surpriseJson,
        total: found.length < limit ? found.length : survey.shape.surpriseCount,
        more: 'raise limit for more',
      },
    ),
    message: line(found.length === 0 ? NO_SURPRISES : ''),
    note: line(lagNote(graph, survey.shape.revision)),
  };
}
