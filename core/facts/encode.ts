/**
 * Packs a file's facts into two buffers, so that linking another file reads only the first: the summary
 * (declarations), and the uses (references, findings and holdings), which may point back at the summary's expressions.
 *
 * Each holds its expressions, operands first, then a zero, and then the records that name them by number.
 */
import { IntList, PairMap } from '../util/ints.js';
import { ByteWriter } from './bytes.js';
import { DECLARATION_FORMS } from './declaration.js';
import type { Expr } from './expr.js';
import type { LinkFacts } from './facts.js';

export interface EncodedFacts {
  readonly summary: Uint8Array;
  readonly uses: Uint8Array;
}

/**
 * Equal expressions with one of these operations are written once, and so evaluated once. The others must stay
 * distinct, because link passes tell them apart by identity: a call stands for the object that it makes, and a lambda
 * is known by the `member` that it is passed to or by the `instance` that is its parameter.
 */
const SHAREABLE: ReadonlySet<string> = new Set([
  ...['scope', 'module', 'name', 'declared', 'literal', 'named', 'parameter', 'argument', 'inferred'],
  ...['typeOf', 'apply', 'own', 'typeVariable', 'union', 'firstKnown', 'element', 'index', 'part'],
]);

/** A trie over an expression's operation, name, operands and flags. Equal expressions end at the same number. */
const prefixes = new PairMap();
const records = new IntList();
/** Marks keep rising from file to file, so a mark that an earlier file left is recognised and need not be erased. */
let nextMark = 1;

class FactsWriter {
  private readonly out = new ByteWriter();
  private readonly firstMark = nextMark;

  constructor() {
    prefixes.clear();
    records.length = 0;
  }

  int(value: number): void {
    records.push(value);
  }

  string(text: string): void {
    records.push(this.out.numberOf(text));
  }

  expr(expr: Expr): void {
    records.push(this.numberOf(expr));
  }

  list(exprs: readonly Expr[]): void {
    records.push(exprs.length);
    for (const expr of exprs) this.expr(expr);
  }

  take(): Uint8Array {
    this.out.int(0);
    for (let at = 0; at < records.length; at++) this.out.int(records.get(at));
    records.length = 0;
    return this.out.take();
  }

  private numberOf(expr: Expr): number {
    if (!(expr.mark && expr.mark >= this.firstMark)) expr.mark = this.firstMark + this.write(expr);
    return expr.mark - this.firstMark;
  }

  private write({ op, name, flags, args }: Expr): number {
    const { out } = this;
    for (const arg of args) this.numberOf(arg);
    const opNumber = out.numberOf(op);
    const nameNumber = out.numberOf(name);
    const own = nextMark - this.firstMark;
    if (SHAREABLE.has(op)) {
      // The first and last steps into the trie are negative, so that neither is mistaken for an operand's number.
      let prefix = prefixes.add(~opNumber, nameNumber, prefixes.size + 1);
      for (const arg of args) prefix = prefixes.add(prefix, this.numberOf(arg), prefixes.size + 1);
      const first = prefixes.add(prefix, ~flags, own + 1) - 1;
      if (first !== own) return first;
    }
    out.int(args.length + 1);
    for (const arg of args) out.int(own - this.numberOf(arg));
    out.int(opNumber);
    out.int(nameNumber);
    out.int(flags);
    nextMark++;
    return own;
  }
}

export function encodeFacts({ declarations, references, findings, holdings }: LinkFacts): EncodedFacts {
  const writer = new FactsWriter();
  writer.int(declarations.length);
  for (const declaration of declarations) {
    writer.string(declaration.scope);
    writer.string(declaration.name);
    writer.int(DECLARATION_FORMS.indexOf(declaration.form));
    writer.int(declaration.space);
    writer.int(declaration.traits);
    writer.string(declaration.members);
    writer.string(declaration.tag);
    writer.int(declaration.slot + 1);
    writer.expr(declaration.type);
    writer.list(declaration.typeParameters);
    writer.list(declaration.supertypes);
  }
  const summary = writer.take();

  writer.int(references.length);
  let from = 0;
  let test = 0;
  for (const reference of references) {
    writer.string(reference.relation);
    writer.expr(reference.expr);
    writer.int(reference.line);
    // Neighbours mostly share their symbol, and then these take one byte.
    writer.int(reference.from ^ from);
    writer.int(reference.test ^ test);
    ({ from, test } = reference);
  }
  writer.int(findings.length);
  for (const finding of findings) {
    writer.string(finding.channel);
    writer.int(finding.line);
    writer.int(finding.from);
    writer.string(finding.data);
    writer.list(finding.exprs);
  }
  writer.int(holdings.length);
  for (const { target, value } of holdings) {
    writer.expr(target);
    writer.expr(value);
  }
  return { summary, uses: writer.take() };
}
