/** Where answers come from: the server, or the graph inside an exported page. */
import { type Answers, QUESTIONS } from '../model/answers.js';
import { Atlas } from '../model/atlas.js';
import { type Embedded, embeddedReader } from '../model/reader.js';

const POLL_MS = 1500;

export type Ask = <Name extends keyof Answers>(question: Name, parameters?: URLSearchParams) => Promise<Answers[Name]>;

/** The server cannot answer yet, as while it builds its first index. */
export class NotReady extends Error {}

function embeddedBackend(embedded: Embedded): Ask {
  const [atlas, reader] = [new Atlas(embedded.atlas), embeddedReader(embedded)];
  return async (question, parameters = new URLSearchParams()) => QUESTIONS[question](atlas, parameters, reader);
}

const askServer: Ask = async (question, parameters) => {
  const url = new URL(location.pathname.replace(/graph\/?$/, `api/graph/${question}`), location.origin);
  url.search = String(parameters ?? '');
  const project = new URLSearchParams(location.search).get('project');
  if (project) url.searchParams.set('project', project);
  const response = await fetch(url).catch(() => {
    throw new Error('the server does not answer; start it again');
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok) return body;
  const message = body.error?.message ?? body.error ?? `the server answered ${response.status}`;
  throw response.status === 503 ? new NotReady(message) : new Error(message);
};

/** Calls `onChange` after each edit to the code, for as long as the page is open. */
async function followEdits(onChange: () => void): Promise<never> {
  let known: string | undefined;
  for (;;) {
    // Whatever fails here fails for the next question too, which shows it.
    const now = document.hidden ? undefined : await askServer('version').catch(() => undefined);
    if (now && known !== undefined && now.version !== known) onChange();
    known = now?.version ?? known;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** The last answer to each question is kept until the code changes, so asking again gives the very same object. */
export function openBackend(onChange: () => void): Ask {
  const embedded = document.getElementById('embedded')?.textContent;
  const askAnew = embedded ? embeddedBackend(JSON.parse(embedded)) : askServer;
  const last = new Map<keyof Answers, { request: string; answer: unknown }>();
  if (!embedded) {
    void followEdits(() => {
      last.clear();
      onChange();
    });
  }
  return async (question, parameters) => {
    const request = String(parameters ?? '');
    const known = last.get(question);
    if (known?.request === request) return known.answer as Answers[typeof question];
    const answer = await askAnew(question, parameters);
    last.set(question, { request, answer });
    return answer;
  };
}

/** Only the newest of several calls may show its result, in whatever order they finish. */
export class Turns {
  private current = 0;

  take(): () => boolean {
    const turn = ++this.current;
    return () => turn === this.current;
  }
}
