/**
 * Reads what `encode.ts` wrote. Every expression and declaration that comes out knows its file, and is made once, when
 * it is first asked for: a lookup wants one name of a header that may declare twenty thousand.
 */
import { hashText } from '../util/hash.js';
import { Records } from '../util/records.js';
import { ByteReader } from './bytes.js';
import { DECLARATION_FORMS, type DeclarationForm } from './declaration.js';
import type { Expr } from './expr.js';
import type { Finding, Holding, Reference, SlottedDeclaration } from './facts.js';

export interface OwnedExpr<File, Memo> extends Expr {
  readonly args: readonly OwnedExpr<File, Memo>[];
  readonly file: File;
  memo: Memo | undefined;
  /** For a call, where the choice of what it runs is cached. */
  choice: { memo: Memo | undefined; call: OwnedExpr<File, Memo> } | undefined;
}

export interface OwnedDeclaration<File, Memo> extends Readonly<SlottedDeclaration> {
  readonly file: File;
  readonly type: OwnedExpr<File, Memo>;
  readonly typeParameters: readonly OwnedExpr<File, Memo>[];
  readonly supertypes: readonly OwnedExpr<File, Memo>[];
}

export interface Uses<E extends Expr> {
  readonly references: readonly Reference<E>[];
  readonly findings: readonly Finding<E>[];
  readonly holdings: readonly Holding<E>[];
}

const NONE: readonly never[] = [];

/** The integers of an expression after its operands, and of a declaration between its name and its lists. */
const EXPR_TAIL = 3;
const DECLARATION_MIDDLE = 7;
/** About this many bytes of a summary take the memory of one decoded object. */
const BYTES_PER_OBJECT = 100;

export class FactsDecoder<File, Memo> {
  private readonly summary: ByteReader;
  private readonly exprStarts: number[] = [];
  private readonly exprs: (OwnedExpr<File, Memo> | undefined)[];
  private readonly declarationStarts: number[];
  private readonly nameHashes: Records;
  private readonly declarations: (OwnedDeclaration<File, Memo> | undefined)[];

  /** `tally` counts the objects that this keeps in memory. */
  constructor(
    private readonly file: File,
    summary: Uint8Array,
    private readonly tally = { loaded: 0 },
  ) {
    const input = new ByteReader(summary);
    for (let start = input.at, operands = input.int() - 1; operands >= 0; operands = input.int() - 1) {
      this.exprStarts.push(start);
      input.skip(operands + EXPR_TAIL);
      start = input.at;
    }
    const count = input.int();
    this.declarationStarts = new Array(count);
    const nameHashes = new Array<number>(count);
    for (let index = 0; index < count; index++) {
      this.declarationStarts[index] = input.at;
      input.skip(1);
      nameHashes[index] = input.hash();
      input.skip(DECLARATION_MIDDLE);
      input.skip(input.int());
      input.skip(input.int());
    }
    this.summary = input;
    this.nameHashes = new Records(nameHashes);
    this.exprs = new Array(this.exprStarts.length);
    this.declarations = new Array(count);
    tally.loaded += Math.ceil(summary.length / BYTES_PER_OBJECT);
  }

  all(): OwnedDeclaration<File, Memo>[] {
    return this.declarationStarts.map((_, index) => this.declarationAt(index));
  }

  named(name: string): OwnedDeclaration<File, Memo>[] {
    const alike = this.nameHashes.find(hashText(name)).map((index) => this.declarationAt(index));
    return alike.filter((declaration) => declaration.name === name);
  }

  inScope(scope: string): OwnedDeclaration<File, Memo>[] {
    const found: OwnedDeclaration<File, Memo>[] = [];
    this.declarationStarts.forEach((start, index) => {
      this.summary.at = start;
      if (this.summary.string() === scope) found.push(this.declarationAt(index));
    });
    return found;
  }

  /** The decoder does not keep these, so they are freed once their file is linked. */
  uses(bytes: Uint8Array): Uses<OwnedExpr<File, Memo>> {
    const input = new ByteReader(bytes, this.summary);
    const first = this.exprs.length;
    const own: OwnedExpr<File, Memo>[] = [];
    const exprAt = (number: number) =>
      number < first ? this.exprAt(number) : (own[number - first] as OwnedExpr<File, Memo>);
    for (let operands = input.int() - 1; operands >= 0; operands = input.int() - 1) {
      own.push(this.readExpr(input, first + own.length, operands, exprAt));
    }
    const references = new Array<Reference<OwnedExpr<File, Memo>>>(input.int());
    for (let index = 0, from = 0, test = 0; index < references.length; index++) {
      const relation = input.word();
      const expr = exprAt(input.int());
      const line = input.int();
      from ^= input.int();
      test ^= input.int();
      references[index] = { relation, expr, line, from, test };
    }
    const findings = Array.from({ length: input.int() }, () => ({
      channel: input.string(),
      line: input.int(),
      from: input.int(),
      data: input.string(),
      exprs: readList(input, exprAt),
    }));
    const holdings = Array.from({ length: input.int() }, () => ({
      target: exprAt(input.int()),
      value: exprAt(input.int()),
    }));
    return { references, findings, holdings };
  }

  private declarationAt(index: number): OwnedDeclaration<File, Memo> {
    let declaration = this.declarations[index];
    if (declaration) return declaration;
    const input = this.summary;
    input.at = this.declarationStarts[index] as number;
    declaration = {
      file: this.file,
      scope: input.string(),
      name: input.string(),
      form: DECLARATION_FORMS[input.int()] as DeclarationForm,
      space: input.int(),
      traits: input.int(),
      members: input.string(),
      tag: input.string(),
      slot: input.int() - 1,
      type: this.exprAt(input.int()),
      typeParameters: readList(input, this.exprAt),
      supertypes: readList(input, this.exprAt),
    };
    this.declarations[index] = declaration;
    this.tally.loaded++;
    return declaration;
  }

  /** Leaves the reader where it was. */
  private readonly exprAt = (number: number): OwnedExpr<File, Memo> => {
    let expr = this.exprs[number];
    if (expr) return expr;
    const input = this.summary;
    const { at } = input;
    input.at = this.exprStarts[number] as number;
    expr = this.readExpr(input, number, input.int() - 1, this.exprAt);
    input.at = at;
    this.exprs[number] = expr;
    this.tally.loaded++;
    return expr;
  };

  private readExpr(
    input: ByteReader,
    number: number,
    operands: number,
    exprAt: (number: number) => OwnedExpr<File, Memo>,
  ): OwnedExpr<File, Memo> {
    const args: OwnedExpr<File, Memo>[] = operands === 0 ? (NONE as never[]) : new Array(operands);
    for (let index = 0; index < operands; index++) args[index] = exprAt(number - input.int());
    const op = input.word();
    const name = input.string();
    return { op, name, flags: input.int(), args, depth: 0, file: this.file, memo: undefined, choice: undefined };
  }
}

function readList<Item>(input: ByteReader, itemAt: (number: number) => Item): readonly Item[] {
  const count = input.int();
  return count === 0 ? NONE : Array.from({ length: count }, () => itemAt(input.int()));
}
