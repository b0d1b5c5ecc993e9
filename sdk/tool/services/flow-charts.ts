/** A flow laid out in lanes, for whatever draws one. */
import { defineService } from '../../../core/plugin/service.js';

export interface ChartStep {
  readonly id: string;
  readonly label: string;
  readonly kind: string;
  readonly file: string;
  readonly line: number;
  /** A position in the chart's `lanes`. */
  readonly lane: number;
  /** How an earlier step, given by its position, leads here. A step without this starts a chain. */
  readonly arrival: { readonly from: number; readonly relation: string; readonly isInferred: boolean } | undefined;
  readonly lines: readonly { readonly line: number; readonly text: string }[];
}

export interface FlowChart {
  /** The folders and the kinds of entry that it passes through, in that order, with storage last. */
  readonly lanes: readonly string[];
  /** In running order. */
  readonly steps: readonly ChartStep[];
  /** Why it is empty, or what it lacks; or ''. */
  readonly note: string;
}

export interface FlowCharts {
  /** What `explore` answers to `query` or, with `to`, what `path` does. */
  chartOf(query: string, to?: string): Promise<FlowChart>;
}

export const flowChartService = defineService<FlowCharts>('flow charts');
