/** Hands out derived data, which may lag behind the graph so that it never delays the answer after an edit. */
import type { Graph } from '../graph/graph.js';
import type { KeyValueStore } from '../store/key-value.js';
import { cached } from '../util/collections.js';
import type { Derived } from './compute-derived.js';

/** A server refreshes stale data this long after it was asked for, so that a burst of edits costs one refresh. */
const REFRESH_DELAY_MS = 3000;
/** A single command has no background, so it recomputes where that is quick, or the data is far behind. */
const QUICK_FILE_COUNT = 1000;
const MAX_LAG = 100;

export class Derivations {
  private readonly latest = new Map<string, Derived>();
  private readonly running = new Map<string, Promise<Derived>>();
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly store: KeyValueStore,
    private readonly compute: (name: string) => Promise<Derived>,
    private readonly hasBackground: boolean,
  ) {}

  async get(name: string, graph: Graph, mustBeCurrent: boolean): Promise<unknown> {
    const { id, revision } = graph.meta;
    let known = this.latest.get(name);
    if (known?.indexId !== id) known = this.store.get<Derived>(name);
    if (known?.indexId === id) {
      this.latest.set(name, known);
      const lag = revision - known.revision;
      if (lag <= 0) return known.value;
      const mayLag =
        !mustBeCurrent && (this.hasBackground || (lag < MAX_LAG && graph.files().length > QUICK_FILE_COUNT));
      if (mayLag && this.hasBackground) this.refreshSoon(name);
      if (mayLag) return known.value;
    }
    // A computation that is already under way may have started before this revision.
    const first = await this.refresh(name);
    return (first.indexId === id && first.revision >= revision ? first : await this.refresh(name)).value;
  }

  refresh(name: string): Promise<Derived> {
    return cached(this.running, name, async () => {
      try {
        const derived = await this.compute(name);
        this.latest.set(name, derived);
        return derived;
      } finally {
        this.running.delete(name);
      }
    });
  }

  close(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private refreshSoon(name: string): void {
    cached(this.timers, name, () => {
      const refresh = () =>
        this.refresh(name)
          .catch(() => {})
          .finally(() => this.timers.delete(name));
      return setTimeout(refresh, REFRESH_DELAY_MS).unref();
    });
  }
}
