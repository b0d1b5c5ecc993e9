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

/** Whatever fails here fails for the next question too, which shows it. */
function currentVersion(): Promise<string | undefined> {
  return askServer('version').then(
    ({ version }) => version,
    () => undefined,
  );
}

/** Calls `onChange` after each edit to the code, for as long as the page is open. */
async function followEdits(first: string | undefined, onChange: () => void): Promise<never> {
  for (let known = first; ; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const now = (document.hidden ? undefined : await currentVersion()) ?? known;
    if (now !== known) onChange();
    known = now;
  }
}

/** The last answer to each question is kept until the code changes, so asking again gives the very same object. */
export function openBackend(onChange: () => void): Ask {
  const embedded = document.getElementById('embedded')?.textContent;
  const askAnew = embedded ? embeddedBackend(JSON.parse(embedded)) : askServer;
  let kept = new Map<keyof Answers, { request: string; answer: unknown }>();
  const forget = () => {
    kept = new Map();
    onChange();
  };
  // The version comes before any answer, or an edit between the two would go unseen.
  const ready = embedded ? undefined : currentVersion().then((first) => void followEdits(first, forget));
  return async (question, parameters) => {
    await ready;
    const [request, answers] = [String(parameters ?? ''), kept];
    const known = answers.get(question);
    if (known?.request === request) return known.answer as Answers[typeof question];
    const answer = await askAnew(question, parameters);
    answers.set(question, { request, answer });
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
