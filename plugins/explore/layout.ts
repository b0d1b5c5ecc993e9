/** Puts the steps in running order, and spends the budget on their lines. */
import { append, groupBy } from 'spangraph/plugin';
import type { GraphSymbol } from 'spangraph/tool';
import type { Step } from './flow.js';
import type { LineWorths } from './lines.js';
import type { Link } from './links.js';
import { TUNING } from './tuning.js';

/** Lines this close together are shown with those between them. */
const MAX_GAP = 1;

export interface Weighed extends Step {
  readonly worths: LineWorths;
  /** The lines without which the step says nothing: where it leads on, and what the question pointed at. */
  readonly needed: readonly number[];
}

export interface Shown {
  readonly step: Step;
  /** From 1. */
  readonly number: number;
  /** The link from the step before it in the flow. */
  readonly arrival: Link | undefined;
  readonly onward: readonly Link[];
  /** In order. */
  readonly lines: readonly number[];
}

/** In characters, for one form of the answer. */
export interface Prices {
  step(symbol: GraphSymbol): number;
  line(symbol: GraphSymbol, line: number): number;
  /** What a line costs on top if it does not follow another. */
  excerpt(symbol: GraphSymbol): number;
}

/** The best steps that fit, each with its needed lines, and then the best other lines of any of them. */
function chooseLines(steps: readonly Weighed[], room: number, prices: Prices): Map<Weighed, Set<number>> {
  const chosen = new Map<Weighed, Set<number>>();
  // A function and one that is declared inside it may both be steps, and a line is shown once.
  const taken = new Set<string>();
  let left = room;
  const take = (step: Weighed, line: number): void => {
    const { symbol } = step;
    const lines = chosen.get(step) as Set<number>;
    const near = (side: number) =>
      Array.from({ length: MAX_GAP + 1 }, (_, gap) => line + side * (gap + 1)).find((one) => lines.has(one));
    const [first, last] = [(near(-1) ?? line - 1) + 1, (near(1) ?? line + 1) - 1];
    const added = Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const joins = Number(lines.has(first - 1)) + Number(lines.has(last + 1));
    const cost = added.reduce((sum, one) => sum + prices.line(symbol, one), (1 - joins) * prices.excerpt(symbol));
    if (cost > left || added.some((one) => taken.has(`${symbol.path}:${one}`))) return;
    left -= cost;
    for (const one of added) {
      lines.add(one);
      taken.add(`${symbol.path}:${one}`);
    }
  };
  for (const step of steps) {
    if (prices.step(step.symbol) > left) break;
    left -= prices.step(step.symbol);
    chosen.set(step, new Set());
    for (const line of step.needed) take(step, line);
  }
  const others = [...chosen.keys()].flatMap((step) =>
    Array.from(step.worths, ([line, worth]) => ({ step, line, worth: worth * step.worth })),
  );
  for (const { step, line } of others.filter(({ worth }) => worth >= TUNING.minLine).sort((a, b) => b.worth - a.worth))
    take(step, line);
  return chosen;
}

/** Each step comes after one that leads to it, and the chain that holds the best step comes first. */
function inRunningOrder(steps: readonly Step[], links: readonly Link[]): { step: Step; arrival?: Link }[] {
  const byKey = new Map(steps.map((step) => [step.symbol.key, step]));
  const onward = groupBy(
    links.toSorted((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)),
    ({ from }) => from.key,
  );
  const before = new Map<number, Step[]>();
  for (const { from, to } of links) append(before, to.key, byKey.get(from.key) as Step);
  const placed = new Map<Step, Link | undefined>();
  const place = (step: Step, arrival?: Link): void => {
    if (placed.has(step)) return;
    placed.set(step, arrival);
    for (const link of onward.get(step.symbol.key) ?? []) place(byKey.get(link.to.key) as Step, link);
  };
  for (const step of steps.filter((one) => !placed.has(one))) {
    const path = [step];
    for (const last of path) {
      const callers = (before.get(last.symbol.key) ?? []).filter((one) => !placed.has(one) && !path.includes(one));
      if (callers.length > 0) path.push(callers.reduce((best, one) => (one.worth > best.worth ? one : best)));
    }
    place(path.at(-1) as Step);
  }
  return Array.from(placed, ([step, arrival]) => ({ step, arrival }));
}

export function layOut(steps: readonly Weighed[], links: readonly Link[], room: number, prices: Prices): Shown[] {
  const chosen = chooseLines(steps, room, prices);
  const keys = new Set([...chosen.keys()].map(({ symbol }) => symbol.key));
  const inside = links.filter(({ from, to }) => keys.has(from.key) && keys.has(to.key));
  return inRunningOrder([...chosen.keys()], inside).map(({ step, arrival }, index) => ({
    step,
    number: index + 1,
    arrival,
    onward: inside
      .filter(({ from }) => from.key === step.symbol.key)
      .sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)),
    lines: [...(chosen.get(step as Weighed) ?? [])].sort((a, b) => a - b),
  }));
}
