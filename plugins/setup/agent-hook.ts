/** The hook that tells Claude Code what an edit broke. It runs after the tool, so it can block nothing. */
import { json } from 'node:stream/consumers';
import { type CommandContext, relativeInside, UsageError } from 'spangraph/plugin';
import { isObject } from 'spangraph/tool';

const MAX_TOLD = 12;
const BUDGET = 20_000;
const TOLD = 'told after edits';

interface Break {
  readonly cause: string;
  readonly problem: string;
  readonly holder: string;
  readonly file: string;
  readonly line: number;
}

/** The breaks that the latest session has heard of. */
interface Told {
  readonly session: unknown;
  readonly breaks: readonly string[];
}

/** Lines move with every edit, so a break is known by what holds it. */
const identityOf = ({ cause, problem, holder }: Break): string => `${cause} ${problem} ${holder}`;

function messageOf(breaks: readonly Break[]): string {
  const rows = breaks
    .slice(0, MAX_TOLD)
    .map(({ file, line, problem, cause }) => `${file}:${line}  ${problem}: ${cause}`);
  const rest = breaks.length > MAX_TOLD ? [`and ${breaks.length - MAX_TOLD} more; diff_context lists them all`] : [];
  return ['spangraph: after this edit, these references are broken:', ...rows, ...rest].join('\n');
}

export async function afterEdit({ configuration, open, print }: CommandContext): Promise<undefined> {
  const event: unknown = process.stdin.isTTY ? undefined : await json(process.stdin).catch(() => undefined);
  if (!isObject(event))
    throw new UsageError("after-edit reads a hook's event, as JSON, from stdin; see init --agent-hooks");
  const path = isObject(event.tool_input) ? event.tool_input.file_path : undefined;
  if (typeof path === 'string' && relativeInside(configuration.root, path) === undefined) return;
  const project = await open();
  // A first build would keep the agent waiting, so that is left to the server.
  if (!(await project.withStoredGraph(Boolean))) return;
  const reply = await project.ask('diff_context', { as_json: true, budget: BUDGET });
  if (reply.status !== 'answered') return;

  const { breaks }: { breaks: Break[] } = JSON.parse(reply.text);
  const cache = project.cache('setup');
  const told = cache.get<Told>(TOLD);
  const known = new Set(told?.session === event.session_id ? told?.breaks : []);
  cache.set(TOLD, { session: event.session_id, breaks: breaks.map(identityOf) } satisfies Told);
  const fresh = breaks.filter((one) => !known.has(identityOf(one)));
  if (fresh.length === 0) return;
  print(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: messageOf(fresh) } }));
}
