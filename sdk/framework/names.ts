/** Says that a key, a keyword or a string names a member of a type or a module. */
import type { SymbolDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import { ANY_CASE, type Expr, Space, x } from '../../core/facts/expr.js';
import type { Word } from './written.js';

export interface NamesOptions {
  /** A `Space` mask, for a language that keeps fields apart from methods. `Space.Value` by default. */
  readonly space?: number;
  /** The member may be spelled in another case, as `CreatedAt` is by `created_at`. */
  readonly anyCase?: boolean;
  /** `references` by default. */
  readonly relation?: string;
  /** The symbol that the edge starts at. The innermost one around the word, if absent. */
  readonly from?: SymbolDraft | undefined;
}

/**
 * Records that `word` names a member of `owner`, which is a type, a value of one, or a module. If the repository
 * declares such a member, that is an INFERRED edge; otherwise nothing is recorded, not even a broken reference.
 * Gives the member's value, as the owner of further names.
 */
export function names(file: FileBuilder, owner: Expr, word: Word, options: NamesOptions = {}): Expr {
  const { space = Space.Value, anyCase, relation = 'references', from } = options;
  const member = x.namedMember(owner, word.text, space | (anyCase ? ANY_CASE : 0));
  file.reference(relation, member, word, from);
  return member;
}

/** The same for each word of a path such as `author.name`. `step` turns a member into the owner of the next word. */
export function namesPath(
  file: FileBuilder,
  owner: Expr,
  path: readonly Word[],
  step: (member: Expr) => Expr,
  options?: NamesOptions,
): Expr {
  return path.reduce((holder, word) => {
    const member = names(file, holder, word, options);
    return member === x.unknown ? member : step(member);
  }, owner);
}
