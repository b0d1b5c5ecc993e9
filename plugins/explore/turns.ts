/** Which way a flow is likely to go from a symbol, as far as the question is concerned. */
import { cached, groupBy } from 'spangraph/plugin';
import { type GraphSymbol, termsIn } from 'spangraph/tool';
import { otherBranches } from './branches.js';
import type { Link, Links } from './links.js';
import type { Question } from './question.js';
import type { Sources } from './sources.js';
import { TUNING } from './tuning.js';

/** An effect is sought this many calls deep, and through this many links of each symbol. */
const EFFECT_DEPTH = 3;
const EFFECT_FAN = 4;
/** Something with more users than this begins to look like a helper. */
const FEW_USERS = 3;
const FEW_BRANCHES = 6;
const MAX_CHAIN = 10;

export interface Turn {
  readonly link: Link;
  /** From 0 to 1. */
  readonly odds: number;
}

const bestFirst = (turns: Turn[]): Turn[] => turns.sort((a, b) => b.odds - a.odds);

export class Turns {
  private readonly known = { below: new Map<number, Turn[]>(), above: new Map<number, Turn[]>() };
  private readonly effects = new Map<string, number>();
  private readonly nameTerms = new Map<string, Set<string>>();

  constructor(
    private readonly question: Question,
    private readonly links: Links,
    private readonly sources: Sources,
  ) {}

  /** Best first. The likeliest turn keeps its odds and the others lose some, so a flow grows long before it grows wide. */
  below(symbol: GraphSymbol): readonly Turn[] {
    return cached(this.known.below, symbol.key, () => {
      const links = this.links.down(symbol).filter((link) => this.leadsOn(link));
      // Of the routes that one line may request, or the overrides of one method, just one runs.
      const choices = groupBy(links, ({ to, way, lines }) =>
        way === 'replaced'
          ? 'overrides'
          : this.links.isJunction(to) && !this.links.isJunction(symbol)
            ? `line ${lines[0]}`
            : to.key,
      );
      const pulls = [...choices.values()].flatMap((choice) =>
        this.fitsOf(choice).map(({ link, odds }) => ({ link, fit: odds, pull: this.pullBelow(link, choices.size) })),
      );
      const strongest = Math.max(...pulls.map(({ pull }) => pull));
      const branch = this.links.isJunction(symbol)
        ? 1
        : TUNING.branch * Math.min(1, FEW_BRANCHES / choices.size) ** TUNING.wide;
      const turns = pulls.map(({ link, fit, pull }) => {
        const own = Math.min(1, pull) * (pull < strongest ? branch * (pull / strongest) : 1);
        return { link, odds: own * fit * this.trust(link) };
      });
      return bestFirst(turns);
    });
  }

  above(symbol: GraphSymbol): readonly Turn[] {
    return cached(this.known.above, symbol.key, () => {
      const events = this.eventsMeant(symbol);
      const links = events.length > 0 ? events : this.links.up(symbol);
      const pulls = links.map((link) => ({ link, pull: this.pullAbove(link, links.length) * this.trustAbove(link) }));
      const strongest = Math.max(...pulls.map(({ pull }) => pull));
      const turns = pulls.map(({ link, pull }) => ({
        link,
        odds: Math.min(1, pull) * (pull < strongest ? TUNING.otherCaller : 1),
      }));
      return bestFirst(turns);
    });
  }

  /** The lines of a receiver that run only for other events than the one that leads to it, or that the question means. */
  linesNotRun(symbol: GraphSymbol, arrival: Link | undefined): ReadonlySet<number> {
    const events = arrival?.to.key === symbol.key ? [arrival] : this.eventsMeant(symbol);
    const heardAt = events.flatMap((link) => link.heardAt ?? []);
    return otherBranches(symbol, heardAt, this.sources);
  }

  /** Of the events that a function receives, those whose names fit the question best, if it receives several. */
  private eventsMeant(symbol: GraphSymbol): Link[] {
    const events = this.links.up(symbol).filter(({ heardAt }) => heardAt?.length);
    const fitOf = ({ from }: Link) => this.question.shareIn(from.name);
    const best = Math.max(...events.map(fitOf));
    return events.length > 1 && best > 0 ? events.filter((link) => fitOf(link) === best) : [];
  }

  /** The symbols on the likeliest way to a symbol and on from it, with the symbol itself. */
  chainThrough(symbol: GraphSymbol): GraphSymbol[] {
    const chain = new Map([[symbol.key, symbol]]);
    for (const side of ['above', 'below'] as const) {
      for (let last = symbol, length = 0; length < MAX_CHAIN; length++) {
        const [turn] = this[side](last);
        const next = turn && turn.odds >= TUNING.minTurn && turn.link[side === 'above' ? 'from' : 'to'];
        if (!next || chain.has(next.key)) break;
        chain.set(next.key, next);
        last = next;
      }
    }
    return [...chain.values()];
  }

  /** From 0 to 1: how directly it changes what is stored, or sends a request or a message. */
  effectOf(symbol: GraphSymbol, depth = EFFECT_DEPTH): number {
    return cached(this.effects, `${symbol.key} ${depth}`, () => {
      const links = this.links.down(symbol);
      if (links.some(({ to, way }) => way === 'changes' || (way === 'runs' && this.links.isJunction(to)))) return 1;
      if (depth === 0) return 0;
      const onward = links.filter(({ way }) => way === 'replaced' || way === 'runs');
      const likeliest = onward
        .sort((a, b) => this.likeness(b.from, b.to) - this.likeness(a.from, a.to))
        .slice(0, EFFECT_FAN);
      return TUNING.effectDecay * Math.max(0, ...likeliest.map(({ to }) => this.effectOf(to, depth - 1)));
    });
  }

  /** What calls a method with many overrides says little about any one, and generated code only passes a call on. */
  trustAbove(link: Link): number {
    const { from, way } = link;
    const rivals = way === 'replaced' ? this.links.replacementsOf(from).length : 1;
    const origin = from.file.isGenerated ? TUNING.generated : 1;
    return this.trust(link) * origin * Math.min(1, Math.sqrt(TUNING.fewOverrides / rivals));
  }

  /** A type, a table or a plain value is read in the line that names it. */
  private leadsOn({ from, to, way }: Link): boolean {
    if (way === 'reads' || way === 'changes') return false;
    if (to.file.isGenerated)
      return this.links.down(to).some((link) => link.way !== 'names' && !link.to.file.isGenerated);
    if (way === 'replaced' || this.links.isJunction(to) || this.links.isJunction(from)) return true;
    if (way === 'names' && !to.is('callable')) return false;
    const isInert = !to.is('callable') || to.kind === 'constructor';
    return !isInert || this.links.down(to).some((link) => link.way === 'runs' || link.way === 'replaced');
  }

  /** How well each of several alternatives suits the question. */
  private fitsOf(choice: readonly Link[]): Turn[] {
    const { question } = this;
    const writes = (to: GraphSymbol) =>
      question.seeksWrite && choice.length > 1 ? TUNING.soughtChoice * this.effectOf(to) : 0;
    const fits = choice.map(({ to }) => question.relevanceOf(to) + question.shareIn(to.id) + writes(to));
    const best = Math.max(...fits);
    const chance = Math.min(1, TUNING.fewChoices / choice.length);
    return choice.map((link, at) => {
      const rank = at === fits.indexOf(best) ? 1 : TUNING.otherChoice;
      const fit = best > 0 ? ((fits[at] as number) / best) ** TUNING.alt : chance;
      return { link, odds: rank * fit * (this.isPlainOverride(link) ? TUNING.plainOverride : 1) };
    });
  }

  /** The method that it overrides does the work itself, and nothing in the question points to this override. */
  private isPlainOverride({ from, to, way }: Link): boolean {
    if (way !== 'replaced' || !this.links.down(from).some((link) => link.way === 'runs' || link.way === 'changes'))
      return false;
    const shared = this.question.ideasIn(from.id);
    return [...this.question.ideasIn(to.id).keys()].every((idea) => shared.has(idea));
  }

  private pullBelow(link: Link, siblings: number): number {
    const { from, to, way, lines } = link;
    if (way === 'replaced') return 1;
    if (this.links.isJunction(from)) return 1 + this.question.relevanceOf(to) / 10;
    const written = lines.map((line) => this.question.shareIn(this.sources.lineOf(from, line)));
    // Neighbours in a file, and a template's handlers, match by its path and its text, which says nothing about where the flow goes.
    const isNeighbour = (from.isFile || from.file === to.file) && this.question.shareIn(to.name) === 0;
    const own = this.question.relevanceOf(to) * (isNeighbour ? TUNING.neighbour : 1);
    const relevance = Math.max(own, TUNING.siteWords * Math.max(0, ...written));
    if (this.links.isJunction(to)) return TUNING.junction + TUNING.downRel * relevance;
    const helper = TUNING.hub * Math.log(Math.max(1, this.links.usersOf(to).length / FEW_USERS));
    const pull =
      (link.relation === 'contains' ? TUNING.held : 0) +
      TUNING.downBase +
      TUNING.downRel * relevance +
      TUNING.only / siblings +
      TUNING.namesake * this.likeness(from, to) +
      (this.question.seeksWrite ? TUNING.soughtEffect : TUNING.effect) * this.effectOf(to) +
      (this.question.seeksWrite && this.links.down(to).some((one) => one.way === 'changes') ? TUNING.soughtWrite : 0);
    return Math.max(0, pull - helper * (1 - relevance));
  }

  private pullAbove({ from, to, way }: Link, siblings: number): number {
    if (this.links.isJunction(from)) return 1 / Math.sqrt(siblings) + this.question.relevanceOf(from);
    if (way === 'replaced') return 1;
    const relevance = this.question.relevanceOf(from);
    const only = this.links.isJunction(to) ? TUNING.onlySender : TUNING.upOnly;
    return (
      TUNING.upBase + TUNING.upRel * relevance + only / Math.sqrt(siblings) + TUNING.namesake * this.likeness(from, to)
    );
  }

  /** How far the names of two symbols agree, from 0 to 1. A function that hands its work on tends to keep its name. */
  private likeness(a: GraphSymbol, b: GraphSymbol): number {
    const [own, other] = [this.termsOf(a), this.termsOf(b)];
    const shared = [...own].filter((term) => other.has(term)).length;
    return shared / Math.max(1, Math.min(own.size, other.size));
  }

  private termsOf({ name }: GraphSymbol): Set<string> {
    return cached(this.nameTerms, name, () => termsIn(name));
  }

  /** A page shows many components, and few of them have to do with any one act. */
  private isRendering({ from, to, lines }: Link): boolean {
    return lines.length > 0 && lines.every((line) => this.sources.lineOf(from, line).includes(`<${to.name}`));
  }

  private trust(link: Link): number {
    const { way, confidence } = link;
    const manner = way === 'names' ? TUNING.reference : this.isRendering(link) ? TUNING.rendering : 1;
    return manner * (confidence === 'AMBIGUOUS' ? TUNING.possible : 1);
  }
}
