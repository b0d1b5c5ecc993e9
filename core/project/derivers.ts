/** The engines that compute derived data. A server starts a second thread only while its first is busy. */
import type { Derived } from './compute-derived.js';
import type { EngineApi } from './engine.js';

export class Derivers {
  private readonly tasks = new Map<EngineApi, number>();

  constructor(readonly engines: readonly EngineApi[]) {}

  async derive(name: string): Promise<Derived | undefined> {
    const loadOf = (engine: EngineApi) => this.tasks.get(engine) ?? 0;
    const engine = this.engines.find((one) => loadOf(one) === 0) ?? (this.engines.at(-1) as EngineApi);
    this.tasks.set(engine, loadOf(engine) + 1);
    try {
      return await engine.derive(name);
    } finally {
      this.tasks.set(engine, loadOf(engine) - 1);
    }
  }
}
