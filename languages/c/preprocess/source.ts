/**
 * Makes source parsable without running the preprocessor. Directives are read here and blanked, every `#if` branch
 * that can stand next to its siblings is kept, and macros that break the grammar are masked. No offset moves.
 */
import type { Range } from 'spangraph/language';
import { ALL_TARGETS, preferredTarget } from '../targets.js';
import { Canvas } from './canvas.js';
import { ALWAYS, both, type Condition, Conditions, not } from './conditions.js';
import { maskGrammarGaps } from './grammar-gaps.js';
import { type Masks, maskMacros } from './masking.js';
import { type Directive, lex, type Token } from './tokens.js';

/** The text from `start` up to the next region, and when it is compiled. */
export interface Region {
  readonly start: number;
  readonly targets: number;
  readonly isDefault: boolean;
}

export interface Source extends Masks {
  readonly masked: string;
  readonly defines: Directive[];
  readonly includes: Directive[];
  readonly regions: Region[];
  /** Those that start their line. */
  readonly comments: Range[];
}

interface Branch {
  readonly opener: Directive;
  readonly condition: Condition;
  closer?: Directive;
}

interface Group {
  readonly outer: Condition;
  /** That no branch so far was taken. */
  rest: Condition;
  readonly branches: Branch[];
}

const NESTING: Readonly<Record<string, number>> = { '{': 1, '(': 1, '}': -1, ')': -1 };
/** Deeper conditionals keep all their branches, so that no token is looked at without bound. */
const MAX_CHECKED_DEPTH = 16;

class Preprocessor {
  readonly defines: Directive[] = [];
  readonly includes: Directive[] = [];
  readonly regions: Region[] = [{ start: 0, targets: ALL_TARGETS, isDefault: true }];
  readonly unparsed: Token[][] = [];
  readonly isDropped: Uint8Array;
  private readonly groups: Group[] = [];
  private readonly conditions: Conditions;
  private current = ALWAYS;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly canvas: Canvas,
    isCpp: boolean,
  ) {
    this.isDropped = new Uint8Array(tokens.length);
    this.conditions = new Conditions(isCpp);
  }

  read(directive: Directive): void {
    this.canvas.blank(directive.start, directive.end);
    const name = directive.tokens[0]?.text ?? '';
    if (name.startsWith('if')) {
      this.groups.push({ outer: this.current, rest: ALWAYS, branches: [] });
      this.openBranch(directive, name);
    } else if (name.startsWith('el')) this.openBranch(directive, name);
    else if (name === 'endif') this.closeGroup(directive);
    else if (this.current.mayHold === 0) return;
    else if (name === 'include' || name === 'include_next' || name === 'import') this.includes.push(directive);
    else if (name === 'define' && directive.tokens[1]?.kind === 'word') {
      this.defines.push(directive);
      if (this.regions.at(-1)?.isDefault) this.conditions.defined.add(directive.tokens[1].text);
    }
  }

  private enter(condition: Condition, start: number): void {
    this.current = condition;
    const isDefault = (condition.byDefault & preferredTarget(condition.mayHold)) !== 0;
    this.regions.push({ start, targets: condition.mayHold || ALL_TARGETS, isDefault });
  }

  private openBranch(opener: Directive, name: string): void {
    const group = this.groups.at(-1);
    if (!group) return;
    const previous = group.branches.at(-1);
    if (previous) previous.closer = opener;
    const test = name === 'else' ? ALWAYS : this.conditions.of(opener.tokens.slice(1));
    const own = name.endsWith('ndef') ? not(test) : test;
    const condition = both(group.rest, own);
    group.rest = both(group.rest, not(own));
    group.branches.push({ opener, condition });
    this.enter(both(group.outer, condition), opener.start);
  }

  private closeGroup(closer: Directive): void {
    const group = this.groups.pop();
    if (!group) return;
    this.enter(group.outer, closer.start);
    const { branches } = group;
    (branches.at(-1) as Branch).closer = closer;
    if (this.groups.length > MAX_CHECKED_DEPTH) return;
    const live = branches.filter(({ condition }) => condition.mayHold !== 0);
    const clash = live.length > 1 && !live.every((branch) => this.standsAlone(branch));
    const kept = clash ? [live.find(({ condition }) => condition.byDefault & 1) ?? live[0]] : live;
    for (const branch of branches) if (!kept.includes(branch)) this.drop(branch);
  }

  private tokensOf({ opener, closer = opener }: Branch): Token[] {
    return this.tokens.slice(opener.position, closer.position).filter((_, at) => !this.isDropped[opener.position + at]);
  }

  /** Whether a branch holds whole statements or list items, and so may be followed by its siblings. */
  private standsAlone(branch: Branch): boolean {
    const tokens = this.tokensOf(branch);
    let depth = 0;
    for (const { kind, text } of tokens) {
      if (kind === 'mark') depth += NESTING[text] ?? 0;
      if (depth < 0) return false;
    }
    const endsStatement = ({ text }: Token) => text === ';' || text === '}';
    const last = tokens.at(-1);
    if (!last) return true;
    if (depth !== 0 || tokens[0]?.text === 'else' || tokens[0]?.text === '{') return false;
    // After whole statements, what trails is most likely a macro that needs no semicolon.
    return last.text === ',' || last.text === ':' || tokens.some(endsStatement);
  }

  private drop(branch: Branch): void {
    const { opener, closer = opener, condition } = branch;
    if (condition.mayHold !== 0) this.unparsed.push(this.tokensOf(branch));
    this.isDropped.fill(1, opener.position, closer.position);
    this.canvas.blank(opener.end, closer.start);
  }
}

export function preprocess(text: string, isCpp: boolean): Source {
  const { tokens, directives, comments } = lex(text);
  const canvas = new Canvas(text);
  const preprocessor = new Preprocessor(tokens, canvas, isCpp);
  for (const directive of directives) preprocessor.read(directive);
  const { defines, includes, regions, isDropped, unparsed } = preprocessor;
  const kept = tokens.filter((_, position) => !isDropped[position]);
  if (isCpp) maskGrammarGaps(kept, canvas);
  const masks = maskMacros(kept, canvas, isCpp);
  // Generated headers hold megabytes of nothing but macros, which the parser need not wade through.
  const masked = kept.length > 0 ? canvas.toString() : '';
  return { ...masks, unparsed: [...unparsed, ...masks.unparsed], masked, defines, includes, regions, comments };
}
