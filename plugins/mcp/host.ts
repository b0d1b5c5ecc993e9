/** What one MCP request offers to the tool that it runs: progress, cancellation, a time limit and the client's model. */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type CreateMessageRequestParams,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { digest, Interruption, messageOf, UserError } from 'spangraph/plugin';
import type { Host, Workspace } from 'spangraph/tool';

const PROGRESS_INTERVAL_MS = 100;

/** On revision 2026-07-28 a server asks by ending the call; the client then repeats it with the reply. */
export class NeedsInput extends Interruption {
  constructor(readonly result: InputRequiredResult) {
    super('the client must reply first');
  }
}

export interface Exchange {
  readonly server: Server;
  readonly request: ServerContext['mcpReq'];
  readonly isModern: boolean;
}

export function capabilitiesOf({ server, request, isModern }: Exchange): ClientCapabilities {
  const envelope = request.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  return (isModern ? envelope?.[CLIENT_CAPABILITIES_META_KEY] : server.getClientCapabilities()) ?? {};
}

/** MCP wants a count that only rises, while each phase of a build counts from nothing. */
function progressOf({ request }: Exchange, signal: AbortSignal): Host['progress'] {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let [before, last, sent, sentAt] = [0, 0, -1, 0];
  return (done, total, message) => {
    if (done < last) before += last;
    last = done;
    const progress = before + done;
    const isTooSoon = done < total && Date.now() - sentAt < PROGRESS_INTERVAL_MS;
    if (progress <= sent || isTooSoon || signal.aborted) return;
    [sent, sentAt] = [progress, Date.now()];
    const params = { progressToken, progress, total: before + total, message };
    request.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}

function textOf({ content }: { content: unknown }): string {
  const blocks = [content].flat() as ({ text?: unknown } | undefined)[];
  return blocks.map((block) => (typeof block?.text === 'string' ? block.text : '')).join('');
}

/** The replies of earlier rounds travel with the request, so the server keeps nothing between them. */
function earlierReplies({ request }: Exchange): Record<string, unknown> {
  try {
    return { ...JSON.parse(request.requestState<string>() ?? '{}') };
  } catch {
    return {};
  }
}

function samplerOf(exchange: Exchange, signal: AbortSignal, timeout: number): Host['sample'] {
  if (!capabilitiesOf(exchange).sampling) return undefined;
  const { request, isModern } = exchange;
  const replies = earlierReplies(exchange);
  return async ({ prompt, system, maxTokens }) => {
    const params: CreateMessageRequestParams = {
      messages: [{ role: 'user', content: { type: 'text', text: prompt } }],
      systemPrompt: system,
      maxTokens,
    };
    if (!isModern) {
      const asking = request.send({ method: 'sampling/createMessage', params }, { signal, timeout });
      return asking.then(textOf, (error: unknown) => {
        throw new UserError(`the client's model gave no reply: ${messageOf(error)}`);
      });
    }
    // Keyed by the question, so that a reply is never taken for that of one which changed between rounds.
    const key = `sample-${digest(`${system}\n${prompt}`)}`;
    const response = inputResponse(request.inputResponses, key);
    if (response.kind === 'sampling') replies[key] = textOf(response.result);
    if (typeof replies[key] === 'string') return replies[key];
    const inputRequests = { [key]: inputRequired.createMessage(params) };
    throw new NeedsInput(inputRequired({ inputRequests, requestState: JSON.stringify(replies) }));
  };
}

/** Runs `work`, and rejects as soon as the client cancels or the time is up. `host.signal` tells the work to stop. */
export async function withHost<Result>(
  exchange: Exchange,
  workspace: Workspace,
  seconds: number,
  work: (host: Host) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => controller.abort(new UserError('the call was cancelled'));
  const expire = () =>
    controller.abort(new UserError(`the call took over ${seconds} s; ask for less, or raise --timeout`));
  const stopped = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const timer = setTimeout(expire, seconds * 1000);
  exchange.request.signal.addEventListener('abort', cancel);
  if (exchange.request.signal.aborted) cancel();
  const progress = progressOf(exchange, signal);
  const sample = samplerOf(exchange, signal, seconds * 1000);
  try {
    return await Promise.race([stopped, work({ signal, progress, sample, workspace })]);
  } finally {
    clearTimeout(timer);
    exchange.request.signal.removeEventListener('abort', cancel);
  }
}
