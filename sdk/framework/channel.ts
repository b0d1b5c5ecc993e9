/** Channels carry what extractors notice, file by file, to the link pass that puts it together. */
import type { Range, SymbolDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import type { Expr } from '../../core/facts/expr.js';
import type { LinkedExpr, LinkedFile } from '../../core/link/values.js';
import type { FindingOptions, PassContext } from '../../core/plugin/derived.js';

/** Where a finding stands. It is also an endpoint for a pass's edges: the symbol around it, or its `from`. */
export interface Place {
  readonly file: LinkedFile;
  readonly slot: number;
  readonly line: number;
}

type Linked<Field> = Field extends Expr ? LinkedExpr : Field extends readonly Expr[] ? readonly LinkedExpr[] : Field;

/** A finding as a pass reads it. Its expressions can now be evaluated and traced. */
export type Found<Shape> = { readonly [Name in keyof Shape]: Linked<Shape[Name]> } & Place;

/** `Shape` is a flat object. Each of its fields is an expression, a list of them, or anything that JSON can hold. */
export interface Channel<Shape extends object> {
  readonly name: string;
  /** Records a finding at an offset. It belongs to the innermost symbol there, unless `from` names another. */
  report(file: FileBuilder, at: Pick<Range, 'start'>, finding: Shape, from?: SymbolDraft): void;
  /** The findings of one file or of all, by path and then in the order recorded. */
  read(context: PassContext, path?: string, options?: FindingOptions): Found<Shape>[];
}

/** Each field that holds expressions, with their number if it is a list. They follow each other in this order. */
type Layout = [name: string, length?: number][];

export function isExpr(value: unknown): value is Expr {
  const expr = value as Partial<Expr> | null | undefined;
  return typeof expr?.op === 'string' && Array.isArray(expr.args);
}

export function defineChannel<Shape extends object>(name: string): Channel<Shape> {
  return {
    name,
    report(file, { start }, finding, from) {
      const plain: Record<string, unknown> = {};
      const layout: Layout = [];
      const exprs: Expr[] = [];
      for (const [field, value] of Object.entries(finding)) {
        const isList = Array.isArray(value) && value.length > 0 && value.every(isExpr);
        if (isList || isExpr(value)) {
          layout.push(isList ? [field, value.length] : [field]);
          exprs.push(...[value].flat());
        } else plain[field] = value;
      }
      file.finding({ channel: name, at: { start, end: start }, data: [plain, layout], exprs, from });
    },
    read: (context, path, options) =>
      context.findings(name, path, options).map(({ data, exprs, file, from, line }) => {
        const [fields, layout] = JSON.parse(data) as [Record<string, unknown>, Layout];
        const left = [...exprs];
        for (const [field, length] of layout) fields[field] = length ? left.splice(0, length) : left.shift();
        return { ...fields, file, slot: from, line } as Found<Shape>;
      }),
  };
}
