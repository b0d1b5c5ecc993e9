import {
  type Answer,
  exerciserFields,
  generatedNote,
  type Impact,
  impactService,
  line,
  onlyJson,
  onlyText,
  reachedJson,
  reachedList,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { type Assessment, assess, summaryOf } from './assessment.js';
import { breakFields, fileChangeJson, fileChangeText, settled, symbolChangeList } from './fields.js';
import { type Base, baseOf, compareWorking } from './revisions.js';

async function answerOf(assessment: Assessment, impact: Impact, base: Base, budget: number): Promise<Answer> {
  const { comparison, breaks, mayBreak, users, unchecked } = assessment;
  const { files, head } = comparison;
  const withSymbols = new Set(comparison.symbols.map(({ symbol }) => symbol.path));
  const others = files.filter(
    ({ path, status, isCosmetic }) => !isCosmetic && (status !== 'modified' || !withSymbols.has(path)),
  );
  const changed = comparison.outermost();
  const hasEdits = files.some(({ isCosmetic }) => !isCosmetic);
  const exercisers = await exerciserFields(impact, assessment, budget);
  return {
    summary: line(summaryOf(assessment, base)),
    base: base.commit,
    broken: breaks.length,
    ...breakFields('breaks', breaks, 'BREAKS', 8),
    ...breakFields('may_break', mayBreak, 'may break', 3),
    changed_text: onlyText(
      symbolChangeList(
        changed.filter(({ symbol }) => !symbol.file.isGenerated),
        'changed',
        2,
      ),
    ),
    changed: onlyJson(symbolChangeList(changed, 'changed', 2)),
    other_files: onlyText(section(others, fileChangeText, { title: 'files', isInline: true, weight: 0.5 })),
    files: onlyJson(section(files, String, { json: fileChangeJson })),
    users_text: onlyText(settled(reachedList(users, 'used by', 2))),
    generated: onlyText(
      line(generatedNote([...changed.map(({ symbol }) => symbol), ...users.map(({ site }) => site)])),
    ),
    users: onlyJson(settled(reachedJson(head, users))),
    ...(hasEdits ? exercisers : { routes: [], entries: [], tests: [], commands: [] }),
    not_checked: line(hasEdits ? `not checked: ${unchecked.join('; ')}` : '', unchecked),
  };
}

export async function diffContext(
  { project, graph, budget }: ToolContext,
  input: { base: string | undefined; staged: boolean },
): Promise<Answer> {
  const base = await baseOf(project.root, input.base);
  return compareWorking(project, graph, { commit: base.commit, staged: input.staged }, async (comparison) => {
    const impact = await project.services(comparison.head).use(impactService);
    return answerOf(await assess({ project, graph, budget }, comparison, impact), impact, base, budget);
  });
}
