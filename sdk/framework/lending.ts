/** Members that a type gains from outside its own body, as a model does from the far end of another's relation. */
import type { SymbolDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import { type Expr, x } from '../../core/facts/expr.js';
import type { Linker } from '../../core/link/linker.js';
import type { MemberQuery } from '../../core/link/policy.js';
import { sameType, type Value } from '../../core/link/values.js';
import { ancestryOf } from './ancestry.js';

const LENT = 'lent members';

export interface LentMember {
  /** A value of the type that gains it. */
  readonly to: Expr;
  readonly name: string;
  readonly type: Expr;
  /** The symbol that its uses point at. */
  readonly symbol?: SymbolDraft | undefined;
}

export function lend(file: FileBuilder, { to, name, type, symbol }: LentMember): void {
  file.declare({ scope: LENT, name, form: 'variable', type: x.inferred(type), supertypes: [to], symbol });
}

/** For a `member` hook, once the language has found nothing: what `lend` gave the receiver, or its nearest supertype. */
export function lentMember({ receiver, name }: MemberQuery, linker: Linker): Value | undefined {
  const offers = linker.lookup(LENT, name);
  for (const owner of offers.length > 0 ? ancestryOf(receiver, linker) : []) {
    const found = offers.find(({ supertypes: [to] }) => {
      const type = to && linker.evaluate(to);
      return type?.kind === 'instance' && owner.kind === 'instance' && sameType(type.declaration, owner.declaration);
    });
    if (found) return linker.valueFrom([found]);
  }
  return undefined;
}
