/** A project's semantic backend: starts it, keeps its vectors level in the background, and survives its failures. */
import type { CodeSpan, RunningBackend } from 'spangraph/backend';
import { messageOf, suggest, UserError } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, type Host, type IndexedFile, type Project, projectPath } from 'spangraph/tool';
import type { Match } from '../lexical.js';
import { embedModel, NO_BACKEND, semanticBackend } from '../settings.js';
import { symbolOfSpan } from './spans.js';
import { VectorIndex } from './vectors.js';

/** How long a question waits for vectors. A single command has no background, so it waits longer. */
const WAIT_MS = { server: 1500, command: 20_000, answer: 10_000 };
const RETRY_AFTER_MS = 30_000;
/** With fewer of the files embedded, vectors would favour those over the rest. */
const MIN_COVERAGE = 0.9;
/** The cosine from which two symbols count as doing the same. */
const RELATED = 0.8;
const LATE = Symbol('late');

interface Started {
  readonly backend: RunningBackend;
  readonly vectors: VectorIndex | undefined;
}

export interface SemanticResult {
  /** Best first. Absent if the backend could not answer. */
  readonly matches?: readonly Match[];
  /** What the answer lacks, or ''. */
  readonly note: string;
}

function within<Value>(milliseconds: number, work: Promise<Value>): Promise<Value | typeof LATE> {
  let timer: NodeJS.Timeout;
  const late = new Promise<typeof LATE>((resolve) => {
    timer = setTimeout(resolve, milliseconds, LATE);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

function isSpan(span: Partial<CodeSpan> | undefined): boolean {
  return typeof span?.path === 'string' && Number.isInteger(span.startLine) && Number.isInteger(span.endLine);
}

const sessions = new WeakMap<Project, SemanticSession>();

/** Undefined if the project has no backend. */
export function sessionOf(project: Project): SemanticSession | undefined {
  const choice = project.settings.get(semanticBackend);
  if (choice !== NO_BACKEND && !sessions.has(project)) sessions.set(project, new SemanticSession(project, choice));
  return sessions.get(project);
}

export class SemanticSession {
  private readonly closed = new AbortController();
  private readonly watchers = new Set<Host>();
  private started: Started | undefined;
  private updating: Promise<number> | undefined;
  private failure: { readonly message: string; readonly at: number } | undefined;
  private status = 'starting';

  constructor(
    private readonly project: Project,
    private readonly choice: string,
  ) {
    project.onClose(() => {
      this.closed.abort();
      return this.started?.backend.close?.();
    });
  }

  /** Waits for every vector, and says what was done. */
  async complete(host: Host): Promise<string> {
    const embedded = await this.watch(host, this.update()).catch((error: unknown) => {
      throw new UserError(this.describe(error));
    });
    const { backend, vectors } = this.started as Started;
    if (!vectors) return `backend ${this.choice} works, and keeps its own index`;
    return `embedded ${embedded} new texts with ${backend.model ?? this.choice}, ${vectors.size} dimensions`;
  }

  async search(
    graph: Graph,
    host: Host,
    query: string,
    weightOf: (file: IndexedFile) => number,
    limit: number,
  ): Promise<SemanticResult> {
    if (this.failure && Date.now() - this.failure.at > RETRY_AFTER_MS) this.failure = undefined;
    const isLevel = this.started && !this.started.vectors?.backlog(graph).missing.length;
    // Only the question that starts an update waits for it.
    if (!this.failure && !isLevel && !this.updating) {
      const wait = this.project.isServer ? WAIT_MS.server : WAIT_MS.command;
      await this.watch(host, within(wait, this.update())).catch(() => {});
    }
    const { total = 0, missing = [] } = this.started?.vectors?.backlog(graph) ?? {};
    const how = this.project.isServer ? 'it goes on in the background' : 'index --semantic-index finishes it';
    if (!this.failure && (!this.started || missing.length > total * (1 - MIN_COVERAGE) + 1)) {
      return { note: `text search only: backend ${this.choice} is ${this.status}; ${how}` };
    }
    const result = await this.attempt(async ({ backend, vectors }) =>
      vectors
        ? vectors.nearest(graph, await vectors.ofQuery(query), weightOf, limit)
        : this.join(graph, await backend.search?.(query, limit), weightOf),
    );
    const gap = `${missing.length} of ${total} files have no vectors yet; ${how}`;
    return result.matches && missing.length > 0 ? { ...result, note: gap } : result;
  }

  /** Symbols that do much the same, with their cosine if the backend has vectors. Call `search` first. */
  async related(graph: Graph, symbol: GraphSymbol, limit: number): Promise<SemanticResult> {
    const { path, startLine, endLine } = symbol;
    return this.attempt(async ({ backend, vectors }) => {
      if (backend.findRelated) {
        return this.join(graph, await backend.findRelated({ path, startLine, endLine }, limit), () => 1);
      }
      const vector = vectors?.ofSymbol(graph, symbol);
      const nearest = (vector && vectors?.nearest(graph, vector, () => 1, limit)) ?? [];
      return nearest.filter(({ score }) => score >= RELATED);
    });
  }

  private async attempt(ask: (started: Started) => Promise<Match[]>): Promise<SemanticResult> {
    if (this.started && !this.failure) {
      try {
        const matches = await within(WAIT_MS.answer, ask(this.started));
        if (matches !== LATE) return { matches, note: '' };
        return { note: `text search only: backend ${this.choice} took over ${WAIT_MS.answer / 1000} s` };
      } catch (error) {
        this.fail(error);
      }
    }
    return { note: this.failure ? `text search only: ${this.failure.message}` : '' };
  }

  /** Spans come in order, without scores. */
  private join(graph: Graph, spans: unknown, weightOf: (file: IndexedFile) => number): Match[] {
    if (!Array.isArray(spans) || !spans.every(isSpan)) {
      throw new UserError('it must give an array of { path, startLine, endLine }');
    }
    const keys = spans.flatMap((span: CodeSpan) => {
      const symbol = symbolOfSpan(graph, { ...span, path: projectPath(this.project.root, span.path) });
      return symbol && weightOf(symbol.file) > 0 ? symbol.key : [];
    });
    return [...new Set(keys)].map((key) => ({ key, score: 0 }));
  }

  private update(): Promise<number> {
    const run = async () => {
      this.started ??= await this.start();
      const progress = (done: number, total: number) => this.report(done, total, `embedding ${done} of ${total} files`);
      return (await this.started.vectors?.update(this.closed.signal, progress)) ?? 0;
    };
    this.updating ??= run()
      .catch((error: unknown) => {
        this.fail(error);
        throw error;
      })
      .finally(() => {
        this.updating = undefined;
      });
    return this.updating;
  }

  private async start(): Promise<Started> {
    const { project, choice } = this;
    const { root, settings } = project;
    const all = project.registry.all('backends');
    const chosen = all.find(({ name }) => name === choice) ?? all.find((one) => one.accepts?.(choice));
    if (!chosen)
      throw new UserError(
        `there is none of that name; ${suggest(
          choice,
          all.map(({ name }) => name),
        )}`,
      );
    const progress = this.report.bind(this);
    const model = settings.get(embedModel);
    const backend = await chosen.start({ root, choice, model, settings, signal: this.closed.signal, progress });
    try {
      if (backend.search) return { backend, vectors: undefined };
      if (!backend.embed) throw new UserError('it needs an embed or a search function');
      const tag = `${chosen.name} ${backend.model ?? model ?? ''}`;
      return { backend, vectors: await VectorIndex.open(project, backend.embed.bind(backend), tag) };
    } catch (error) {
      await backend.close?.();
      throw error;
    }
  }

  /** The next attempt starts the backend again, and so checks its model again. */
  private fail(error: unknown): void {
    this.failure ??= { message: this.describe(error), at: Date.now() };
    const backend = this.started?.backend;
    this.started = undefined;
    this.status = 'starting';
    Promise.resolve()
      .then(() => backend?.close?.())
      .catch(() => {});
  }

  private describe(error: unknown): string {
    return `backend ${this.choice} failed: ${messageOf(error).split('\n')[0]?.slice(0, 300)}`;
  }

  private report(done: number, total: number, message: string): void {
    this.status = message;
    for (const host of this.watchers) host.progress?.(done, total, message);
  }

  private watch<Value>(host: Host, work: Promise<Value>): Promise<Value> {
    this.watchers.add(host);
    return work.finally(() => this.watchers.delete(host));
  }
}
