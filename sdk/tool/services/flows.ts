/** The chain of code that answers a question. */
import type { Confidence } from '../../../core/graph/site.js';
import type { GraphSymbol } from '../../../core/graph/symbol.js';
import { defineService } from '../../../core/plugin/service.js';

/** `from` may lead to `to`. */
export interface FlowLink {
  readonly from: GraphSymbol;
  readonly to: GraphSymbol;
  readonly relation: string;
  /** Where `from` names `to`. There are none if `to` runs in its place, or is declared inside it. */
  readonly lines: readonly number[];
  readonly confidence: Confidence;
}

export interface FlowStep {
  readonly symbol: GraphSymbol;
  /** The link from an earlier step. A step without one starts a chain. */
  readonly arrival: FlowLink | undefined;
  /** Its links to other steps, in the order of their lines. */
  readonly onward: readonly FlowLink[];
  /** Its deciding lines, in order. */
  readonly lines: readonly { readonly line: number; readonly text: string }[];
}

export interface Flows {
  /**
   * The steps in running order, depth first. The query is whatever `explore` takes, such as a question, an id or
   * `POST /orders`. They fill about `budget` tokens as text.
   */
  flowOf(query: string, budget?: number): Promise<readonly FlowStep[]>;
}

export const flowService = defineService<Flows>('flows');
