/** `index --summarize`: the user's own model works through the backlog. */
import { askInBatches, batchesOf, type Host, oneLine, type Project, requireModel, subjectOf } from 'spangraph/tool';
import { backlogOf, excerptOf } from './backlog.js';
import { MAX_SUMMARY, summaries } from './kinds.js';
import { settings } from './settings.js';

const EXCERPT_LENGTH = 2400;
const INSTRUCTION =
  'For each item, write one sentence of at most 20 words on what it is for. ' +
  'Use the words that someone would search for, and do not repeat its name.';

export async function summarize(project: Project, host: Host): Promise<string> {
  const model = await requireModel(project.services(), '--summarize');
  // The graph is let go before the first request, so that a slow model does not hold a snapshot open.
  const { items, size } = await project.withGraph(async (graph) => {
    const backlog = await backlogOf(project, graph, { withImages: false });
    const items = backlog.first(project.settings.get(settings.summarizeLimit)).map((symbol) => ({
      subject: subjectOf(project, graph, symbol),
      text: `${symbol.kind} ${symbol.id}\n${excerptOf(project, graph, symbol, EXCERPT_LENGTH)}`,
    }));
    return { items, size: backlog.size };
  }, host);

  const saved = await askInBatches(
    batchesOf(items),
    {
      activity: 'summarizing',
      instruction: INSTRUCTION,
      shape: '"the sentence"',
      tokensPerItem: 80,
      complete: model.complete,
      save(answers) {
        const notes = answers
          .map(([{ subject }, answer]) => ({ ...subject, value: oneLine(answer, MAX_SUMMARY) }))
          .filter(({ value }) => value);
        summaries.save(project, notes);
        return notes.length;
      },
    },
    host,
  );
  const rest = size > saved ? `${size - saved} remain: run it again, or raise --summarize-limit` : 'none remain';
  return `${saved} summaries written by ${model.name}; ${rest}`;
}
