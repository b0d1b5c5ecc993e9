/** `project: "*"`: one question put to every project, within one budget. */

import { type Reply, readArguments, UsageError } from 'spangraph/plugin';
import { DEFAULT_BUDGET, estimateTokens, type Host, type Project, parametersOfTool, type Tool } from 'spangraph/tool';

const MIN_SHARE = 50;
/** What stands around each project's answer, besides its name. */
const FRAME_TOKENS = 10;
const NO_MATCH = /^(\{"error":")?no symbol matches/;

export async function askAll(
  projects: ReadonlyMap<string, Project>,
  tool: Tool,
  args: Record<string, unknown>,
  host: Host,
): Promise<Reply> {
  if (!tool.spansProjects) {
    throw new UsageError(`${tool.name} asks one project at a time; name one of ${[...projects.keys()].join(', ')}`);
  }
  const { budget, as_json } = readArguments(parametersOfTool(tool), args);
  const frames = estimateTokens([...projects.keys()].join()) + FRAME_TOKENS * projects.size;
  const room = ((budget as number | undefined) ?? tool.defaultBudget ?? DEFAULT_BUDGET) - frames;
  const share = Math.floor(room / projects.size);
  if (share < MIN_SHARE) {
    const least = Math.ceil(frames + MIN_SHARE * projects.size);
    throw new UsageError(`that budget is too small for ${projects.size} projects; use at least ${least}`);
  }
  const ask = (names: readonly string[], budget: number) =>
    Promise.all(
      names.map(async (name) => ({
        name,
        ...(await (projects.get(name) as Project).ask(tool.name, { ...args, budget }, host)),
      })),
    );
  const first = await ask([...projects.keys()], share);
  const answered = first.filter(({ status }) => status === 'answered');
  // A symbol is in one project as a rule. The others are then only named, and leave it their share of the budget.
  const lacking = answered.length > 0 ? first.filter(({ text }) => NO_MATCH.test(text)) : [];
  const failed = first.filter((one) => !answered.includes(one) && !lacking.includes(one));
  const largerShare = Math.floor(room / (projects.size - lacking.length));
  const nameOf = ({ name }: { name: string }) => name;
  const shown = [...(lacking.length > 0 ? await ask(answered.map(nameOf), largerShare) : answered), ...failed];
  const text = as_json
    ? JSON.stringify({
        projects: shown.map(({ name, text }) => ({ project: name, ...JSON.parse(text) })),
        no_match: lacking.map(nameOf),
      })
    : [
        ...shown.map(({ name, text }) => `[${name}]\n${text}`),
        ...(lacking.length > 0 ? [`no such symbol in ${lacking.map(nameOf).join(', ')}`] : []),
      ].join('\n');
  return { text, images: [], status: answered.length > 0 ? 'answered' : 'failed' };
}
