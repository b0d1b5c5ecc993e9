/** The state of one file's extraction, and of one scope in it. */

import {
  commentText,
  type DeclarationDraft,
  type DeclarationOptions,
  type Expr,
  type FileBuilder,
  Locals,
  type Range,
  type SymbolDraft,
  type SymbolOptions,
  x,
} from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { CTrait, GLOBAL_SCOPE, isSourceFile, targetBits, UNDER_OPTION } from '../model.js';
import type { Region, Source } from '../preprocess/source.js';
import { indexAt } from '../preprocess/tokens.js';

export interface Local {
  readonly value: Expr;
  readonly isConst?: boolean;
  /** A template parameter or a local typedef. `value` is then a value of that type. */
  readonly isType?: boolean;
}

/** The places that a name is looked up in, innermost first, and the lookups made there. */
export class Places {
  readonly names = new Map<number, Map<string, Expr>>();

  constructor(readonly within: readonly Expr[]) {}

  inside(place: Expr): Places {
    return new Places([place, ...this.within]);
  }

  beside(place: Expr): Places {
    return new Places([...this.within, place]);
  }
}

export interface Scope {
  readonly unit: Unit;
  readonly kind: 'namespace' | 'type' | 'block';
  /** Where its declarations go. */
  readonly key: string;
  /** The key of the namespace around it. */
  readonly namespace: string;
  /** The key for a block's own declarations, once it has any. */
  blockKey?: string | undefined;
  /** `using namespace` replaces it for the rest of the scope. */
  places: Places;
  readonly locals: Locals<Local>;
  /** The class around it, as `*this`, and its name. */
  readonly self?: Expr | undefined;
  readonly className?: string | undefined;
  readonly isConstMethod?: boolean | undefined;
  /** In an unnamed namespace, or in a private section. */
  isHidden?: boolean | undefined;
  /** Collects what the function around it returns. */
  readonly returns?: Expr[] | undefined;
}

export function blockIn(scope: Scope): Scope {
  return { ...scope, kind: 'block', blockKey: undefined, locals: scope.locals.child() };
}

const LICENCE = /copyright|licen[cs]e|SPDX/i;

export class Unit {
  readonly top: Scope;
  readonly isHeader: boolean;
  /** Set where a C source file includes another, whose static names it then shares. */
  includesSource = false;
  /** Types already lowered, so that each is stored and evaluated once. */
  readonly instances = new Map<Expr, Expr>();
  readonly pointers = new Map<Expr, Expr>();
  readonly members = new Map<Expr, Map<string, Expr>>();
  /**
   * What a C source file keeps to itself goes in a scope of its own. Thousands of files may each have a static `probe`,
   * and looking one up must not open the others.
   */
  private readonly privateNames = new Set<string>();
  private readonly privatePlaces = new Map<Places, Places>();

  constructor(
    readonly file: FileBuilder,
    readonly source: Source,
    readonly isCpp: boolean,
  ) {
    const places = new Places([x.scope(GLOBAL_SCOPE)]);
    this.isHeader = !isSourceFile(file.path);

    this.top = {
      unit: this,
      kind: 'namespace',
      key: GLOBAL_SCOPE,
      namespace: GLOBAL_SCOPE,
      places,
      locals: new Locals(),
    };
  }

  /** A name that is not local, as seen from `offset`. */
  name(name: string, space: number, scope: Scope, offset: number): Expr {
    const isPrivate = this.includesSource || this.privateNames.has(name);
    const { within, names } = isPrivate ? this.withPrivateScope(scope.places) : scope.places;
    const { targets, isDefault } = this.regionAt(offset);
    const flags = space | targetBits.toSpace(targets) | (isDefault ? 0 : UNDER_OPTION);
    const known = cached(names, flags, () => new Map<string, Expr>());
    return cached(known, name, () => x.name(name, flags, within));
  }

  /** Declares a name with the conditions of the `#if` around `offset`. */
  declare(options: DeclarationOptions, offset: number): DeclarationDraft {
    const { targets, isDefault } = this.regionAt(offset);
    const traits = (options.traits ?? 0) | targetBits.toTraits(targets) | (isDefault ? 0 : CTrait.Secondary);
    const isOwn = traits & CTrait.Internal || this.privateNames.has(options.name);
    const isPrivate = isOwn && !this.isCpp && !this.isHeader && options.scope === GLOBAL_SCOPE;
    const isShared = !(traits & CTrait.Internal) && options.symbol?.flags;
    if (isPrivate && !isShared) this.privateNames.add(options.name);
    return this.file.declare({ ...options, traits, scope: isPrivate && !isShared ? this.file.path : options.scope });
  }

  /** Where a declaration starts, with the masked macros before it. */
  startOf({ start }: Range): number {
    return this.source.leads.get(start) ?? start;
  }

  /** A symbol whose span takes in the masked macros before it, and the comments above those. */
  symbol(options: SymbolOptions): SymbolDraft {
    const { node } = options;
    const start = this.startOf(node);
    const comments = this.commentsAbove(start);
    const doc = this.textOf(comments);
    const symbol = this.file.symbol({ ...options, node: { start, end: node.end }, doc });
    symbol.start = comments[0]?.start ?? start;
    return symbol;
  }

  /** The first comment of the file that is no licence and stands apart from the code. */
  fileDoc(): string {
    const { text } = this.file;
    const { comments } = this.source;
    let first = 0;
    for (const [index, comment] of comments.entries()) {
      if (text.slice(comments[index - 1]?.end ?? 0, comment.start).trim() !== '') break;
      if (!/^[ \t]*\n[ \t]*[\n#]/.test(text.slice(comment.end, comment.end + 80))) continue;
      const doc = this.textOf(comments.slice(first, index + 1));
      if (!LICENCE.test(doc)) return doc;
      first = index + 1;
    }
    return '';
  }

  private withPrivateScope(places: Places): Places {
    const make = () => new Places(places.within.toSpliced(-1, 0, x.scope(this.file.path)));
    return cached(this.privatePlaces, places, make);
  }

  private regionAt(offset: number): Region {
    const { regions } = this.source;
    return regions[indexAt(regions, offset)] as Region;
  }

  private textOf(comments: readonly Range[]): string {
    return comments.map(({ start, end }) => commentText(this.file.text.slice(start, end))).join('\n');
  }

  private commentsAbove(offset: number): Range[] {
    const { comments } = this.source;
    const found: Range[] = [];
    let next = offset;
    for (let index = indexAt(comments, offset); index >= 0; index--) {
      const comment = comments[index] as Range;
      if (next - comment.end > 80 || !/^[ \t]*\n?[ \t]*$/.test(this.file.text.slice(comment.end, next))) break;
      found.push(comment);
      next = comment.start;
    }
    return found.reverse();
  }
}
