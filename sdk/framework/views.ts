/** Joins a server template to the code that renders it, by the template's name, and hands it that code's variables. */
import type { Range, SymbolDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import { type Expr, Space, x } from '../../core/facts/expr.js';
import type { PolicyExtension } from '../../core/link/extension.js';
import type { Linker } from '../../core/link/linker.js';
import {
  isFound,
  isKnown,
  type LinkedExpr,
  MISSING,
  NOTHING,
  operand,
  optionsOf,
  scopeOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from '../../core/link/values.js';
import type { Relation } from '../../core/plugin/vocabulary.js';
import { nearestTo } from './nearest.js';
import type { Word } from './written.js';

const TEMPLATES = 'views:templates';
const RENDERINGS = 'views:renderings';
const Op = {
  Template: 'views.template',
  Variable: 'views.variable',
  Member: 'views.member',
  Read: 'views.read',
} as const;

/** For the `relations` of a plugin that calls `renders`. */
export const RENDERS: Readonly<Record<string, Relation>> = {
  renders: { meaning: 'a view or a template renders a template', traits: ['runs', 'implied'] },
};

export interface Rendering {
  /** The names that the engine tries, in order. */
  readonly names: readonly string[];
  readonly at: Range;
  readonly from?: SymbolDraft | undefined;
  /** Shapes, or expressions that give shapes, whose fields are the template's variables. */
  readonly variables?: readonly Expr[];
  /** The rendering template's own name, if the other one sees its variables too. */
  readonly shares?: string | undefined;
}

/** Says that this file is the template of a name. Formats of one template, and other applications, may share it. */
export function declareTemplate(file: FileBuilder, name: string): void {
  file.declare({ scope: TEMPLATES, name, form: 'variable' });
}

/** Records an edge to the template, if the repository has it. */
export function renders(file: FileBuilder, { names, at, from, variables = [], shares = '' }: Rendering): void {
  const type = x.custom(Op.Template, [], names.join('\n'));
  file.reference('renders', type, at, from);
  if (file.isTest || (variables.length === 0 && !shares)) return;
  for (const name of names) {
    file.declare({ scope: RENDERINGS, name, form: 'variable', type, supertypes: variables, tag: shares });
  }
}

/** What those who render this template pass under a name. It is missing if none is known to. */
export function templateVariable(template: string, name: string): Expr {
  return x.custom(Op.Variable, [x.literal(template)], name);
}

/**
 * Records `owner.name` as engines read it that hide the difference between a field, a key and a method, and gives its
 * value. `spellings` are the members that it may mean, such as its getter, in order.
 */
export function templateMember(
  file: FileBuilder,
  owner: Expr,
  name: Word,
  isCalled: boolean,
  spellings = [name.text],
): Expr {
  if (owner === x.unknown) return owner;
  const operands = [owner, ...spellings.map((spelling) => x.literal(spelling))];
  file.reference(isCalled ? 'calls' : 'references', x.custom(Op.Member, operands, name.text), name);
  return x.custom(Op.Read, operands, name.text);
}

function template({ name, file }: LinkedExpr, linker: Linker): Value {
  linker.markInferred();
  for (const candidate of name.split('\n')) {
    const found = linker.lookup(TEMPLATES, candidate);
    const parts = nearestTo(file, found).map(({ file: { path } }) => scopeOf([path], path));
    if (parts.length > 0) return { kind: 'union', parts };
  }
  return NOTHING;
}

function fieldsNamed(name: string, variables: LinkedExpr, linker: Linker): Value[] {
  return optionsOf(linker.evaluate(variables)).flatMap((shape) => {
    const field = shape.kind === 'shape' && shape.expr.args.findLast((one) => one.name === name);
    return field ? linker.substitute(linker.evaluate(field), shape.bindings) : [];
  });
}

function variable(expr: LinkedExpr, linker: Linker): Value {
  linker.markInferred();
  const passed: Value[] = [];
  // The map grows during the loop: a template that shares its variables with one of these is searched too.
  const templates = new Map([[expr.file.path, operand(expr).name]]);
  for (const [path, name] of templates) {
    for (const { file, type, supertypes, tag } of linker.lookup(RENDERINGS, name)) {
      if (!optionsOf(linker.evaluate(type)).some((one) => one.kind === 'scope' && one.path === path)) continue;
      const own = supertypes.flatMap((variables) => fieldsNamed(expr.name, variables, linker));
      passed.push(...own);
      if (own.length === 0 && tag) templates.set(file.path, tag);
    }
  }
  if (passed.length === 0) return MISSING;
  const known = passed.filter(isKnown);
  return known.length > 0 ? withOrigin(unionOf(known), undefined) : UNKNOWN;
}

function membersOf(expr: LinkedExpr, linker: Linker): Value[] {
  linker.markInferred();
  return optionsOf(linker.evaluate(operand(expr))).flatMap((owner) => {
    const spellings = owner.kind === 'shape' ? [] : expr.args.slice(1);
    return spellings.map(({ name }) => linker.member(owner, name, expr, Space.Any)).find(isFound) ?? [];
  });
}

function member(expr: LinkedExpr, linker: Linker): Value {
  const parts = membersOf(expr, linker).filter(({ origin, kind }) => origin || kind === 'function');
  return parts.length > 0 ? { kind: 'union', parts } : NOTHING;
}

function read(expr: LinkedExpr, linker: Linker): Value {
  const values = membersOf(expr, linker).map((one) => (one.kind === 'function' ? linker.call(one, expr) : one));
  return withOrigin(unionOf([...fieldsNamed(expr.name, operand(expr), linker), ...values]), undefined);
}

/** A framework that calls the functions above needs these in its policy. */
export const viewPolicy = {
  operations: { [Op.Template]: template, [Op.Variable]: variable, [Op.Member]: member, [Op.Read]: read },
} satisfies PolicyExtension;
