/** Grows the seeds into a flow: up to where it is entered and down to what it does, the likeliest step first. */
import type { GraphSymbol } from 'spangraph/tool';
import { mayRun } from './branches.js';
import type { Link, Links } from './links.js';
import type { Question } from './question.js';
import type { Seed } from './seeds.js';
import { TUNING } from './tuning.js';
import type { Turns } from './turns.js';

const THIN_LINES = 3;
const FEW_CALLERS = 3;

export interface Step {
  readonly symbol: GraphSymbol;
  /** From 0 to 1: how likely it is to belong to the answer. */
  readonly worth: number;
  /** The seed that it grew from, which may be itself. */
  readonly root: Seed;
  /** It was reached from what it leads to, or from what leads to it. */
  readonly side?: 'above' | 'below';
  /** The link that it was reached by. */
  readonly link?: Link;
}

/** It is shown only because it uses the question's subject, so little but that line matters. */
export function isUser({ side, root }: Step, { looksUp }: Question): boolean {
  return side === 'above' && (root.why === 'named' || looksUp);
}

export class Grower {
  private readonly taken = new Map<number, Step>();
  private readonly offered = new Map<number, Step>();

  constructor(
    private readonly question: Question,
    private readonly links: Links,
    private readonly turns: Turns,
  ) {}

  /** Best first. */
  grow(seeds: readonly Seed[], limit: number): Step[] {
    const waiting = new Set(seeds);
    for (let size = 0; size < limit; ) {
      const starts = Array.from(waiting, (root): Step => ({ symbol: root.symbol, worth: this.worthOf(root), root }));
      const [step] = [...starts, ...this.offered.values()].sort((a, b) => b.worth - a.worth);
      if (!step || step.worth < TUNING.minStep) break;
      const { key } = step.symbol;
      if (!step.link) waiting.delete(step.root);
      this.offered.delete(key);
      if (!this.taken.has(key)) {
        this.taken.set(key, step);
        size += this.isThin(step.symbol) ? TUNING.thinStep : 1;
      }
      for (const next of [...this.stepsAbove(step), ...this.stepsBelow(step)]) this.offer(next);
    }
    return [...this.taken.values()];
  }

  /** What the flow would have gone on to if it had had room, best first. */
  get frontier(): Step[] {
    return [...this.offered.values()]
      .filter(({ side, worth }) => side === 'below' && worth >= TUNING.minStep)
      .sort((a, b) => b.worth - a.worth);
  }

  private isThin(symbol: GraphSymbol): boolean {
    return !this.question.isLong && (this.links.isJunction(symbol) || symbol.endLine - symbol.line < THIN_LINES);
  }

  /** Much of the code uses it, and it neither fits the question nor writes or sends anything. */
  private isHelper(symbol: GraphSymbol): boolean {
    const isCommon = this.links.isCommon(symbol) && !this.links.isJunction(symbol);
    return isCommon && this.question.shareIn(symbol.name) === 0 && this.turns.effectOf(symbol) === 0;
  }

  private offer(step: Step): void {
    const { key } = step.symbol;
    if (!this.taken.has(key) && step.worth > (this.offered.get(key)?.worth ?? 0)) this.offered.set(key, step);
  }

  /** A further match counts less than the first, unless it is in another language: the other end of an unlinked hop. */
  private worthOf({ symbol, worth, why }: Seed): number {
    if (why !== 'matched' || this.taken.size === 0 || this.question.isLong) return worth;
    const isElsewhere = [...this.taken.values()].every((step) => step.symbol.file.language !== symbol.file.language);
    return worth * (isElsewhere ? TUNING.otherLanguage : TUNING.otherSeed);
  }

  private scaleOf({ worth, root }: Step): number {
    const isFirst = root.why !== 'matched' || this.taken.values().next().value?.root === root;
    return worth * (this.question.isLong ? TUNING.longGrow : isFirst ? TUNING.hop : TUNING.laterHop);
  }

  /** The other callers of something that the flow merely calls are no part of it. */
  private stepsAbove(step: Step): Step[] {
    const { symbol, root, side } = step;
    const { looksUp } = this.question;
    if (side === 'below' && !looksUp) return [];
    const turns = this.turns.above(symbol);
    const floor = this.leastOddsAbove(step, turns.length);
    const scale = this.scaleOf(step) * this.interestAbove(step);
    return turns.map(({ link, odds }) => {
      const fit = !side && root.isOwnUse?.(link) === false ? TUNING.otherHeir : 1;
      const sure = floor * this.turns.trustAbove(link);
      return { symbol: link.from, worth: scale * fit * (sure + (1 - sure) * odds), root, side: 'above', link };
    });
  }

  /** Where the question is about who uses something, each user counts, whatever its words. */
  private leastOddsAbove({ symbol, root, side }: Step, callers: number): number {
    if (!side && (root.why === 'named' || this.links.isJunction(symbol))) return TUNING.user;
    if (this.question.looksUp) return TUNING.origin / callers ** TUNING.manyOrigins;
    return root.why === 'named' && callers <= FEW_CALLERS ? TUNING.fewUsers : 0;
  }

  /** What is asked about a name is who uses it, more than how they are reached. That holds most for a value. */
  private interestAbove({ symbol, root, side }: Step): number {
    if (side === 'below') return TUNING.sideways;
    if (side && symbol.is('entry')) return this.question.looksUp ? TUNING.pastEntry : 1;
    if (!side || root.why !== 'named' || this.question.looksUp || symbol.is('value')) return 1;
    return root.symbol.is('value') ? TUNING.pastValue : TUNING.pastUser;
  }

  private stepsBelow(step: Step): Step[] {
    const { symbol, root, side, link: arrival } = step;
    const { looksUp } = this.question;
    if (isUser(step, this.question) || (side === 'above' && arrival?.way === 'replaced')) return [];
    const isJunction = this.links.isJunction(symbol);
    const isSecondary = !side && !isJunction && (looksUp || root.why === 'named');
    const interest = isSecondary ? TUNING.belowSubject : side === 'above' && !isJunction ? TUNING.sideways : 1;
    const scale = this.scaleOf(step) * interest * (side === 'below' && this.isHelper(symbol) ? TUNING.pastHelper : 1);
    const skipped = this.turns.linesNotRun(symbol, arrival);
    return this.turns
      .below(symbol)
      .filter(({ link }) => mayRun(link, skipped))
      .map(({ link, odds }) => ({ symbol: link.to, worth: scale * odds, root, side: 'below', link }));
  }
}
