/** What is in reach at one point of a file. Contexts are immutable: a nested construct spreads its own. */

import {
  type Expr,
  type FileBuilder,
  Locals,
  type Range,
  Space,
  type SymbolDraft,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { cached, fileNameOf, folderOf, joinPath } from 'spangraph/plugin';
import { Op, PRELUDE } from '../vocabulary.js';
import type { MacroRule } from './macro-rules.js';

/** Maps the nodes of a tree back to the file. Macro arguments and expansions are parsed apart from it. */
export interface Source {
  /** Undefined for what a macro's definition wrote. */
  locate(range: Range): Range | undefined;
  /** The invocation that stands for whatever has no place of its own. */
  readonly invocation: Range;
  readonly depth: number;
}

/** The scopes that a name is looked up in, innermost first. */
interface Place {
  readonly key: string;
  readonly scopes: readonly Expr[];
  readonly within: readonly Expr[];
  readonly names: Map<string, Expr>;
}

interface FileState {
  readonly file: FileBuilder;
  readonly parse: (text: string) => SyntaxNode;
  readonly blockKeys: Map<string, number>;
  readonly importers: Set<string>;
  readonly builtins: Map<string, Expr>;
  /** How many characters macros may still expand to. */
  readonly budget: { left: number };
  /** The macros that have not been expanded, whose templates are read by their shape at the end. */
  readonly unexpanded: Map<readonly MacroRule[], Context>;
}

export interface Context extends FileState {
  readonly source: Source | undefined;
  readonly place: Place;
  readonly module: Expr;
  /** Where the files of child modules may be, likeliest first. */
  readonly folders: readonly string[];
  /** The `cfg` conditions around this point, joined by commas. */
  readonly cfg: string;
  readonly condition: Expr | undefined;
  /** Type parameters, `Self`, and the associated types in reach as `Self::Name`. */
  readonly types: Locals<Expr>;
  readonly locals: Locals<Expr>;
  readonly macros: Locals<readonly MacroRule[]>;
  /** Names the item around this point, for the ids of its scopes and type variables. */
  readonly label: string;
  readonly symbol: SymbolDraft | undefined;
  readonly returns: Expr;
  /** Inside a trait's impl, the last names of the trait and of the type. */
  readonly implemented?: { readonly trait: string; readonly type: string } | undefined;
  /** Inside the arguments of a macro that may give names a meaning of its own. */
  readonly isLenient: boolean;
  /** Inside `thread_local!`, whose statics are keys to values of the types written. */
  readonly isThreadLocal?: boolean;
}

const PRELUDE_SCOPE = x.scope(PRELUDE);
const EXPANSION_BUDGET = 500_000;

function placeOf(key: string, scopes: readonly Expr[], condition: Expr | undefined): Place {
  return { key, scopes, within: condition ? [...scopes, condition] : scopes, names: new Map() };
}

/** A crate root keeps its children beside it whatever its name, and only the linker knows which files are roots. */
function childFolders(path: string): string[] {
  const stem = fileNameOf(path).replace(/\.rs$/, '');
  const folder = folderOf(path);
  return stem === 'mod' || stem === 'lib' || stem === 'main' ? [folder] : [joinPath(folder, stem), folder];
}

export function fileContext(file: FileBuilder, parse: FileState['parse']): Context {
  const key = file.isPrelude ? PRELUDE : file.path;
  const module = x.scope(key);
  return {
    file,
    parse,
    blockKeys: new Map(),
    importers: new Set(),
    builtins: new Map(),
    budget: { left: EXPANSION_BUDGET },
    unexpanded: new Map(),
    source: undefined,
    place: placeOf(key, [module, PRELUDE_SCOPE], undefined),
    module,
    folders: childFolders(file.path),
    cfg: '',
    condition: undefined,
    types: new Locals(),
    locals: new Locals(),
    macros: new Locals(),
    label: '',
    symbol: undefined,
    returns: x.unknown,
    isLenient: false,
  };
}

export function moduleContext(context: Context, name: string, folder = name): Context {
  const key = `${context.place.key}::${name}`;
  const module = x.scope(key);
  // To stay short, the preludes' modules see their parents' names.
  const outer = context.file.isPrelude ? context.place.scopes : [PRELUDE_SCOPE];
  const folders = context.folders.map((parent) => joinPath(parent, folder));
  return { ...context, module, folders, place: placeOf(key, [module, ...outer], context.condition) };
}

/** A scope key for the items of a block. It is named after its function, so that edits elsewhere leave it alone. */
export function blockKey({ place, label, blockKeys }: Context): string {
  const key = `${place.key}::{${label}`;
  const count = blockKeys.get(key) ?? 0;
  blockKeys.set(key, count + 1);
  return `${key}${count || ''}}`;
}

export function blockContext(context: Context): Context {
  const key = blockKey(context);
  return { ...context, place: placeOf(key, [x.scope(key), ...context.place.scopes], context.condition) };
}

export function withLocals(context: Context): Context {
  return { ...context, locals: context.locals.child() };
}

export function underCondition(context: Context, added: string): Context {
  if (!added) return context;
  const cfg = context.cfg ? `${context.cfg},${added}` : added;
  const condition = x.custom(Op.Condition, [], cfg);
  return { ...context, cfg, condition, place: placeOf(context.place.key, context.place.scopes, condition) };
}

export function nameExpr({ place, isLenient }: Context, name: string, space: number): Expr {
  const expr = cached(place.names, `${space}${name}`, () => x.name(name, space, place.within));
  return isLenient && space === Space.Value ? x.custom(Op.Lenient, [expr], name) : expr;
}

export function memberExpr({ condition }: Context, object: Expr, name: string, space: number = Space.Value): Expr {
  return condition ? x.custom('member', [object, condition], name, space) : x.member(object, name, space);
}

/** A value of a type from the prelude's root, whatever the file imports. */
export function builtin({ builtins }: Context, name: string, args: readonly Expr[] = []): Expr {
  const type = cached(builtins, name, () => x.member(PRELUDE_SCOPE, name, Space.Type));
  if (args.length > 0) return x.custom(Op.Applied, [type, ...args]);
  return cached(builtins, `a ${name}`, () => x.instance(type));
}

export function locate({ source }: Context, range: Range): Range {
  return source ? (source.locate(range) ?? source.invocation) : range;
}

export function refer(context: Context, expr: Expr, at: Range, relation = 'references'): void {
  context.file.reference(relation, expr, locate(context, at), context.symbol);
}

export function recordCall(context: Context, call: Expr, at: Range, node?: SyntaxNode): Expr {
  // The symbols that one macro makes share a span, so there the caller must be named.
  if (context.source) refer(context, call, at, 'calls');
  else context.file.call(call, at, node);
  return call;
}

/** An identifier without its `r#`. */
export function nameOf(node: SyntaxNode | undefined): string {
  const text = node?.text ?? '';
  return text.startsWith('r#') ? text.slice(2) : text;
}
