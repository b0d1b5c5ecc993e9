/** Spends the budget on steps and their lines, and puts the steps in running order. */
import { compareText, groupBy } from 'spangraph/plugin';
import type { GraphSymbol } from 'spangraph/tool';
import type { Step } from './flow.js';
import type { LineWorths } from './lines.js';
import type { Link } from './links.js';
import type { Mention } from './mentions.js';
import { TUNING } from './tuning.js';

/** The most lines that are shown only because they stand between two others. */
const MAX_GAP = 6;
/** In characters. A gap this small is closed, since a reader would wonder what it hides. */
const SMALL_GAP = 40;
/** In lines. */
const SHORT_BODY = 20;

export interface Weighed extends Step {
  readonly worths: LineWorths;
  /** It is shown only for the line that uses the question's subject. */
  readonly isGlimpse: boolean;
  /** The lines that the question pointed at. */
  readonly pointed: readonly number[];
  /** The keys of what leads to it, unless it is only something that the flow calls. */
  readonly callers: readonly number[] | undefined;
}

/** All that an answer may hold, best first. */
export interface Material {
  readonly steps: readonly Weighed[];
  readonly links: readonly Link[];
  readonly mentions: readonly Mention[];
}

export interface Shown {
  readonly step: Step;
  /** The link from the step before it in the flow. */
  readonly arrival: Link | undefined;
  readonly onward: readonly Link[];
  /** In order. */
  readonly lines: readonly number[];
  /** How many of its callers are no steps. Absent where they do not matter. */
  readonly otherCallers: number | undefined;
}

export interface Page {
  readonly steps: readonly Shown[];
  readonly mentions: readonly Mention[];
}

/** In characters, for one form of the answer. */
export interface Prices {
  step(symbol: GraphSymbol): number;
  line(symbol: GraphSymbol, line: number): number;
  /** What a line costs on top if it does not follow another. */
  excerpt(symbol: GraphSymbol): number;
  mention(mention: Mention): number;
}

/** What is chosen so far, and what is left of the budget. */
class Basket {
  readonly lines = new Map<Weighed, Set<number>>();
  private readonly byKey = new Map<number, Weighed>();
  private readonly mentions = new Map<string, Mention>();
  /** A function and one that is declared inside it may both be steps, and a line is shown once. */
  private readonly taken = new Set<string>();

  constructor(
    private left: number,
    private readonly links: readonly Link[],
    private readonly prices: Prices,
  ) {}

  /** With the lines that join it to the other steps. */
  addStep(step: Weighed): void {
    const { symbol } = step;
    if (!this.pay(this.prices.step(symbol))) return;
    this.lines.set(step, new Set());
    this.byKey.set(symbol.key, step);
    for (const line of step.pointed) this.addLine(step, line);
    for (const { from, to, lines } of this.links.filter(
      ({ from, to }) => from.key === symbol.key || to.key === symbol.key,
    )) {
      const caller = this.byKey.has(to.key) && this.byKey.get(from.key);
      if (caller) for (const line of lines.slice(0, TUNING.sites)) this.addLine(caller, line);
    }
  }

  /** With the lines between it and a neighbour, if they are few or cost less than leaving them out. */
  addLine(step: Weighed, line: number): void {
    const { symbol } = step;
    const lines = this.lines.get(step);
    if (!lines || lines.has(line)) return;
    const [first, last] = [this.reach(step, line, -1), this.reach(step, line, 1)];
    const added = Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const places = added.map((one) => `${symbol.path}:${one}`);
    const joins = Number(lines.has(first - 1)) + Number(lines.has(last + 1));
    const cost = added.reduce(
      (sum, one) => sum + this.prices.line(symbol, one),
      (1 - joins) * this.prices.excerpt(symbol),
    );
    if (places.some((place) => this.taken.has(place)) || !this.pay(cost)) return;
    for (const one of added) lines.add(one);
    for (const place of places) {
      this.taken.add(place);
      const mention = this.mentions.get(place);
      if (mention && this.mentions.delete(place)) this.left += this.prices.mention(mention);
    }
  }

  /** A line inside a step is shown there. */
  addMention(mention: Mention): void {
    const { file, line } = mention;
    const holder = [...this.lines.keys()].find(
      ({ symbol, worths }) => symbol.path === file && !symbol.isFile && worths.has(line),
    );
    const place = `${file}:${line}`;
    if (holder) this.addLine(holder, line);
    else if (!this.taken.has(place) && !this.mentions.has(place) && this.pay(this.prices.mention(mention)))
      this.mentions.set(place, mention);
  }

  mentionsByPlace(): Mention[] {
    return [...this.mentions.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  }

  private pay(cost: number): boolean {
    if (cost > this.left) return false;
    this.left -= cost;
    return true;
  }

  private reach(step: Weighed, line: number, side: number): number {
    let between = 0;
    for (let gap = 0; gap <= MAX_GAP && between <= this.prices.excerpt(step.symbol) + SMALL_GAP; gap++) {
      const next = line + side * (gap + 1);
      if (this.lines.get(step)?.has(next)) return next - side;
      between += this.prices.line(step.symbol, next);
    }
    return line;
  }
}

/** Steps, their lines and mentions all bid for the budget, and the worthiest get it. */
function fill(basket: Basket, { steps, mentions }: Material): void {
  const bids = steps.flatMap((step) => {
    const lines = Array.from(step.worths, ([line, worth]) => ({
      worth: worth * step.worth * TUNING.lineBid,
      take: () => basket.addLine(step, line),
    }));
    return [
      { worth: step.worth, take: () => basket.addStep(step) },
      ...lines.filter(({ worth }) => worth >= TUNING.minLine),
    ];
  });
  for (const [rank, mention] of mentions.entries()) {
    const worth = (mention.isGiven ? TUNING.givenMention : TUNING.mention) * TUNING.laterMention ** rank;
    if (worth >= TUNING.minStep) bids.push({ worth, take: () => basket.addMention(mention) });
  }
  for (const { take } of bids.sort((a, b) => b.worth - a.worth)) take();
  // A short body with holes in it would only be read again.
  for (const step of steps) {
    const { symbol, worth, isGlimpse } = step;
    if (isGlimpse || worth < TUNING.minWhole || symbol.endLine - symbol.line >= SHORT_BODY) continue;
    for (const line of bodyOf(symbol)) basket.addLine(step, line);
  }
}

/** The lines of a function after its doc and decorators. */
function bodyOf(symbol: GraphSymbol): number[] {
  const { line, endLine } = symbol;
  return symbol.is('callable') ? Array.from({ length: endLine - line + 1 }, (_, at) => line + at) : [];
}

/** The run of steps that ends at this one and has the most worth in all. */
function bestWayTo(end: Weighed, callersOf: (step: Weighed) => readonly Weighed[]): Weighed[] {
  const worthOf = (way: readonly Weighed[]) => way.reduce((sum, { worth }) => sum + worth, 0);
  const ways = new Map([[end, [end]]]);
  for (const [step, way] of ways) {
    for (const caller of callersOf(step).toSorted((a, b) => b.worth - a.worth))
      if (!ways.has(caller)) ways.set(caller, [caller, ...way]);
  }
  return [...ways.values()].reduce((best, way) => (worthOf(way) > worthOf(best) ? way : best));
}

/** Each step comes after one that leads to it, and the chain that holds the best step comes first. */
function inRunningOrder(steps: readonly Weighed[], links: readonly Link[]): Map<Weighed, Link | undefined> {
  const byKey = new Map(steps.map((step) => [step.symbol.key, step]));
  const onward = groupBy(links, ({ from }) => from.key);
  const before = groupBy(links, ({ to }) => to.key);
  const placed = new Map<Weighed, Link | undefined>();
  // What runs a step comes before it rather than what only hands it on.
  const callersOf = ({ symbol }: Weighed) => {
    const all = before.get(symbol.key) ?? [];
    const running = all.filter(({ way }) => way !== 'names');
    const callers = (running.length > 0 ? running : all).map(({ from }) => byKey.get(from.key) as Weighed);
    return callers.filter((caller) => !placed.has(caller));
  };
  // The way to the best step is taken before the other branches of its callers.
  const place = (step: Weighed, way: readonly Weighed[], arrival?: Link): void => {
    if (placed.has(step)) return;
    placed.set(step, arrival);
    const isAhead = ({ to }: Link) => Number(way[0] === step && to.key === way[1]?.symbol.key);
    for (const link of (onward.get(step.symbol.key) ?? []).toSorted((a, b) => isAhead(b) - isAhead(a)))
      place(byKey.get(link.to.key) as Weighed, way.slice(1), link);
  };
  for (const step of steps) {
    if (placed.has(step)) continue;
    const way = bestWayTo(step, callersOf);
    place(way[0] as Weighed, way);
  }
  return placed;
}

export function layOut(material: Material, room: number, prices: Prices): Page {
  const basket = new Basket(room, material.links, prices);
  fill(basket, material);
  const chosen = [...basket.lines.keys()];
  const keys = new Set(chosen.map(({ symbol }) => symbol.key));
  const inside = material.links
    .filter(({ from, to }) => keys.has(from.key) && keys.has(to.key))
    .sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0));
  const steps = Array.from(inRunningOrder(chosen, inside), ([step, arrival]) => ({
    step,
    arrival,
    onward: inside.filter(({ from }) => from.key === step.symbol.key),
    lines: [...(basket.lines.get(step) ?? [])].sort((a, b) => a - b),
    otherCallers: step.callers?.filter((key) => !keys.has(key)).length,
  }));
  return { steps, mentions: basket.mentionsByPlace() };
}
