/** Grows the seeds into a flow: up to where it is entered and down to what it does, the likeliest step first. */
import { groupBy } from 'spangraph/plugin';
import { type GraphSymbol, termsIn } from 'spangraph/tool';
import type { Link, Links } from './links.js';
import type { Question } from './question.js';
import type { Seed } from './seeds.js';
import type { Sources } from './sources.js';
import { TUNING } from './tuning.js';

export interface Step {
  readonly symbol: GraphSymbol;
  /** From 0 to 1: how likely it is to belong to the answer. */
  readonly worth: number;
  readonly seed?: Seed;
  /** It was reached from what it leads to, or from what leads to it. */
  readonly side?: 'above' | 'below';
  /** The link that it was reached by. */
  readonly link?: Link;
}

export interface Flow {
  /** Best first. */
  readonly steps: readonly Step[];
  /** What would have come next. */
  readonly next: readonly Step[];
}

/** How far the names of two symbols agree, from 0 to 1. A function that hands its work on tends to keep its name. */
function likeness(a: GraphSymbol, b: GraphSymbol): number {
  const [own, other] = [termsIn(a.name), termsIn(b.name)];
  const shared = [...own].filter((term) => other.has(term)).length;
  return shared / Math.max(1, Math.min(own.size, other.size));
}

export class Grower {
  constructor(
    private readonly question: Question,
    private readonly links: Links,
    private readonly sources: Sources,
  ) {}

  grow(seeds: readonly Seed[], limit: number): Flow {
    const steps = new Map<number, Step>();
    const open = new Map<number, Step>();
    const offer = (step: Step) => {
      const { key } = step.symbol;
      const known = open.get(key);
      if (steps.has(key) || step.worth < TUNING.minStep) return;
      if (!known || known.worth < step.worth) open.set(key, { ...step, seed: known?.seed ?? step.seed });
    };
    for (const seed of seeds) offer({ symbol: seed.symbol, worth: seed.worth, seed });
    const covered = new Set<number>();
    const priority = (step: Step) => {
      if (step.link || step.seed?.why !== 'matched' || steps.size === 0 || this.question.isLong) return step.worth;
      const ideas = [...this.question.ideasIn(step.symbol.id)];
      const sum = (some: typeof ideas) => some.reduce((total, [, worth]) => total + worth, 0);
      const novelty = sum(ideas.filter(([idea]) => !covered.has(idea))) / (sum(ideas) || 1);
      return step.worth * (TUNING.otherSeed + (1 - TUNING.otherSeed) * novelty * TUNING.novelty * 2);
    };
    const bestFirst = () =>
      [...open.values()].map((step) => ({ ...step, worth: priority(step) })).sort((a, b) => b.worth - a.worth);
    for (let [step] = bestFirst(); step && steps.size < limit; [step] = bestFirst()) {
      open.delete(step.symbol.key);
      steps.set(step.symbol.key, step);
      for (const idea of this.question.ideasIn(step.symbol.id).keys()) covered.add(idea);
      for (const next of [...this.stepsAbove(step), ...this.stepsBelow(step)]) offer(next);
    }
    return { steps: [...steps.values()], next: bestFirst() };
  }

  /** The other callers of something that the flow merely calls are no part of it. */
  private stepsAbove(step: Step): Step[] {
    if (step.side === 'below' && !step.seed) return [];
    const links = this.links.up(step.symbol);
    const scale =
      step.worth * (this.question.isLong ? TUNING.longGrow : 1) * (step.side === 'below' ? TUNING.sideways : 1);
    return links.map((link) => {
      const fewness = 1 / Math.sqrt(links.length);
      const relevance = Math.max(this.question.relevanceOf(link.from), likeness(link.from, link.to) * TUNING.namesake);
      const likely = TUNING.upBase + TUNING.upRel * (1 - (1 - fewness) * (1 - relevance));
      const share =
        step.seed?.why === 'named' ? TUNING.cap + relevance / 25 : Math.min(TUNING.cap, likely) * this.trust(link);
      return { symbol: link.from, worth: scale * share, side: 'above', link };
    });
  }

  private stepsBelow(step: Step): Step[] {
    const links = this.links
      .down(step.symbol)
      .filter(({ to, way }) => way !== 'names' || !to.is('type', 'container', 'value'));
    const isAside = step.side === 'above' && !step.seed;
    const scale =
      step.worth *
      (this.question.isLong ? TUNING.longGrow : 1) *
      (isAside || step.seed?.why === 'named' ? TUNING.sideways : 1);
    const running = links.filter(({ to }) => !to.is('type') && to.kind !== 'constructor');
    // Of the routes that one line may request, or the overrides of one method, just one runs.
    const choices = groupBy(links, ({ to, way, lines }) =>
      way === 'replaced' ? 'overrides' : to.is('entry') ? `line ${lines[0]}` : to.key,
    );
    return [...choices.values()].flatMap((choice) => {
      const best = Math.max(...choice.map(({ to }) => this.question.relevanceOf(to)));
      return choice.flatMap((link) => {
        if (
          link.way === 'stores' ||
          (link.to.is('type') && this.links.down(link.to).every(({ way }) => way !== 'runs'))
        )
          return [];
        const fit = best > 0 ? (this.question.relevanceOf(link.to) / best) ** TUNING.alt : 1 / Math.sqrt(choice.length);
        const share = Math.min(TUNING.cap, this.likelihoodBelow(link, running.length)) * this.trust(link) * fit;
        return { symbol: link.to, worth: scale * share, side: 'below' as const, link };
      });
    });
  }

  private likelihoodBelow(link: Link, siblings: number): number {
    const { from, to, way, lines } = link;
    if (way === 'replaced' || to.is('entry') || !from.is('callable', 'value', 'container')) return 1;
    const written = lines.map((line) => this.question.shareIn(this.sources.lineOf(from, line)));
    const relevance = Math.max(this.question.relevanceOf(to), ...written);
    const fewness = 1 / Math.max(1, siblings);
    const helper = TUNING.hub * Math.log(Math.max(1, this.links.userCount(to) / 3)) * (1 - relevance);
    const effect = this.hasEffect(to, 2) ? TUNING.effect : 0;
    return (
      TUNING.downBase +
      TUNING.downRel * Math.max(relevance, fewness) +
      TUNING.namesake * likeness(from, to) +
      effect -
      helper
    );
  }

  /** Whether it changes what is stored, or sends a request or a message, within some steps. */
  private hasEffect(symbol: GraphSymbol, depth: number): boolean {
    const links = this.links.down(symbol);
    if (links.some(({ to, relation }) => relation === 'writes' || to.is('entry'))) return true;
    const onward = links.filter(({ way }) => way === 'replaced' || way === 'runs');
    return depth > 0 && onward.length <= 4 && onward.some(({ to }) => this.hasEffect(to, depth - 1));
  }

  private trust({ way, confidence, to }: Link): number {
    return (
      (confidence === 'AMBIGUOUS' ? TUNING.possible : 1) * (way === 'names' && to.is('callable') ? TUNING.reference : 1)
    );
  }
}
