/** Gives each step of a flow a lane. In an application, folders are its layers. */
import type { ChartStep, FlowChart } from 'spangraph/tool';
import { nounOf } from './items.js';

const MAX_LANES = 8;
const MAX_FOLDER_DEPTH = 8;
/** These hold all of a package's code, and so say nothing of a layer. */
const PLAIN_FOLDER = /^(src|main|lib|java|kotlin)$/;

export interface UnplacedStep extends Omit<ChartStep, 'lane'> {
  /** `crossing` is a route, a job or an event: no code, but a place where a flow changes sides. */
  readonly role: 'code' | 'crossing' | 'storage';
}

function laneOf(step: UnplacedStep, depth: number, isByFile: boolean): string {
  if (step.role !== 'code') return nounOf(step);
  const parts = step.file.split('/');
  const telling = (isByFile ? parts : parts.slice(0, -1)).filter((part) => !PLAIN_FOLDER.test(part));
  return telling.slice(0, depth).join('/') || (parts.at(-1) as string);
}

/** The finest division that still fits: by file if the flow stays in one folder, and otherwise by folder. */
function lanesOf(steps: readonly UnplacedStep[]): string[] {
  const divided = (depth: number, isByFile: boolean) => steps.map((step) => laneOf(step, depth, isByFile));
  const isByFile = new Set(divided(MAX_FOLDER_DEPTH, false)).size === 1;
  const finestFirst = Array.from({ length: MAX_FOLDER_DEPTH }, (_, up) => divided(MAX_FOLDER_DEPTH - up, isByFile));
  return finestFirst.find((lanes) => new Set(lanes).size <= MAX_LANES) ?? divided(1, isByFile);
}

export function inLanes(steps: readonly UnplacedStep[], note: string): FlowChart {
  const laneNames = lanesOf(steps);
  const stored = new Set(laneNames.filter((_, index) => steps[index]?.role === 'storage'));
  const lanes = [...new Set(laneNames)].sort((a, b) => Number(stored.has(a)) - Number(stored.has(b)));
  const placed = steps.map(({ role: _, ...step }, index) => ({ ...step, lane: lanes.indexOf(laneNames[index] ?? '') }));
  return { lanes, steps: placed, note };
}
