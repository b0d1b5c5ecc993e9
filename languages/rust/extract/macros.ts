/** Macro definitions and invocations. The grammar leaves arguments as tokens, so they are parsed again as Rust. */
import { type Expr, Locals, type Range, Space, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { Index, Op, RustTrait } from '../vocabulary.js';
import { type Attributes, findAttribute, itemSymbol } from './attributes.js';
import { builtin, type Context, locate, nameOf, recordCall, underCondition } from './context.js';
import { lowerBlock, lowerExpression, lowerStatements, sequenceOf } from './expressions.js';
import { isItem } from './items.js';
import { expand, originOf } from './macro-rules.js';
import { literalText, scanTokens, splitTokens, tokensOf } from './tokens.js';
import { lastSegment, lowerPath } from './types.js';

type ItemsLowering = (container: SyntaxNode, context: Context) => void;

/** Each level parses its text again, so deeper macros are only scanned. */
const MAX_NESTING = 8;
const BLOCK = new Set(['block']);
/** Their arguments are not run. */
const QUOTING = new Set(['stringify', 'cfg', 'quote', 'quote_spanned', 'parse_quote', 'compile_error']);
const DIVERGING = new Set(['panic', 'unreachable', 'todo', 'unimplemented', 'bail']);
const STANDARD = new Set([
  ...`assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne cfg column compile_error concat dbg env
  eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env panic
  print println stringify thread_local todo unimplemented unreachable vec write writeln`.split(/\s+/),
]);

const ITEM_STARTS = new Set(['static', 'pub', 'struct', 'enum', 'fn', 'use', 'impl', 'trait', 'mod', '#']);

/** The macro that a statement invokes, if its arguments look like items. */
export function macroWithItems(statement: SyntaxNode): SyntaxNode | undefined {
  const node = statement.type === 'expression_statement' ? statement.children[0] : statement;
  const group = node?.type === 'macro_invocation' ? node.child('token_tree') : undefined;
  if (!group) return undefined;
  const name = nameOf(lastSegment(node?.field('macro') ?? group));
  return name === 'cfg_if' || (ITEM_STARTS.has(tokensOf(group)[0]?.type ?? '') && !QUOTING.has(name))
    ? node
    : undefined;
}

export function lowerMacroDefinition(node: SyntaxNode, attributes: Attributes, context: Context): void {
  const isExported = findAttribute(attributes, 'macro_export') !== undefined;
  const flags = isExported ? SymbolFlag.Exported : 0;
  const body = node.child('{') ?? node.child('(');
  const symbol = itemSymbol(node, attributes, context, { kind: 'macro', flags, body });
  const { name } = symbol;
  const traits = isExported ? RustTrait.Exported : 0;
  const shared = { name, form: 'function', space: Space.Macro, traits, tag: context.cfg, symbol } as const;
  context.file.declare({ ...shared, scope: context.place.key });
  context.file.declare({ ...shared, scope: Index.Macros });
  const rules = node.childrenOfType('macro_rule').flatMap((rule) => {
    const [pattern, template] = [rule.field('left'), rule.field('right')];
    return pattern && template ? [{ pattern, template }] : [];
  });
  context.macros.bind(name, rules);
  context.unexpanded.set(rules, { ...context, symbol });
}

export function scanTemplates({ unexpanded }: Context): void {
  for (const [rules, context] of unexpanded) for (const { template } of rules) scanTokens(template, context);
}

function nested(context: Context, invocation: SyntaxNode, origin: (range: Range) => Range | undefined): Context {
  const outer = context.source;
  const source = {
    invocation: locate(context, invocation),
    depth: (outer?.depth ?? 0) + 1,
    locate(range: Range) {
      const found = origin(range);
      return found && outer ? outer.locate(found) : found;
    },
  };
  return { ...context, source };
}

function parseCleanly(text: string, { parse, source }: Context): SyntaxNode | undefined {
  if ((source?.depth ?? 0) >= MAX_NESTING) return undefined;
  const root = parse(text);
  return root.type === 'ERROR' || root.descendants('ERROR').length > 0 ? undefined : root;
}

/** Parses the text between a group's brackets, between `open` and `close`. */
function reparse(group: SyntaxNode, open: string, close: string, context: Context, inside = group.text.slice(1, -1)) {
  const root = parseCleanly(`${open}${inside}\n${close}`, context);
  const shift = group.start + 1 - open.length;
  const origin = ({ start, end }: Range) => ({ start: start + shift, end: end + shift });
  return root && { root, context: nested(context, group.parent ?? group, origin) };
}

/** `matches!(value, pattern if guard)` is read as the `match` that it stands for. */
function lowerMatches(group: SyntaxNode, context: Context): boolean {
  const comma = tokensOf(group).find(({ type }) => type === ',');
  if (!comma) return false;
  const { text } = group.tree;
  const pattern = text.slice(comma.end, group.end - 1).replace(/,\s*$/, '');
  const parsed = reparse(group, 'match ', '=>()}', context, `${text.slice(group.start + 1, comma.start)}{${pattern}`);
  if (parsed) lowerBlock(parsed.root, parsed.context);
  return parsed !== undefined;
}

/** Reads arguments as a list of expressions, else as statements, else by their shape. */
function lowerMacroArguments(name: string, group: SyntaxNode, context: Context): Expr[] {
  const { children } = group;
  if (children.every(({ type }) => type === 'string_literal')) {
    return children.map((child) => x.literal(literalText(child), builtin(context, 'str')));
  }
  if (name.endsWith('matches') && lowerMatches(group, context)) return [];
  const list = reparse(group, '[', '];', context);
  const items = list?.root.children[0]?.children[0]?.children;
  if (list && items) {
    return items.map((item) => {
      const left = item.type === 'assignment_expression' ? item.field('left') : undefined;
      if (!left) return lowerExpression(item, list.context);
      return x.named(left.text, lowerExpression(item.field('right'), list.context));
    });
  }
  const block = reparse(group, '', '', context);
  // Names that the statements bind stay in reach after the macro, as with `pin!`.
  if (block) return [lowerStatements(block.root, block.context)];
  scanTokens(group, context);
  return [];
}

function recordInvocation(path: SyntaxNode, name: string, args: readonly Expr[], context: Context): Expr {
  if (path.type === 'identifier' && STANDARD.has(name) && !context.macros.get(name)) return x.unknown;
  const macro = x.custom(Op.Macro, [lowerPath(path, Space.Macro, context)], name);
  return recordCall(context, x.call(macro, args), lastSegment(path), path.parent);
}

function formatted([format, ...args]: readonly Expr[], context: Context): Expr {
  const type = builtin(context, 'String');
  if (format?.op !== 'literal') return type;
  let next = 0;
  const parts = format.name.split(/(\{[^{}]*\})/).map((part, position) => {
    if (position % 2 === 0) return x.literal(part);
    return (part === '{}' ? args[next++] : context.locals.get(part.slice(1, -1))) ?? x.unknown;
  });
  return x.concat(parts, type);
}

/** As a statement, `pin!(name)` binds the name anew. */
function pinned(node: SyntaxNode, group: SyntaxNode, value: Expr, context: Context): Expr {
  const pin = builtin(context, 'Pin', [value]);
  const [name, ...others] = tokensOf(group);
  const isStatement = node.parent?.type === 'expression_statement';
  if (isStatement && name?.type === 'identifier' && others.length === 0) context.locals.bind(name.text, pin);
  return pin;
}

export function lowerMacroCall(node: SyntaxNode, context: Context): Expr {
  const path = node.field('macro');
  const group = node.child('token_tree');
  if (!path || !group) return x.unknown;
  const name = nameOf(lastSegment(path));
  let expanded = x.unknown;
  const lowerAsBlock = (root: SyntaxNode, inner: Context) => {
    expanded = lowerBlock(root, inner);
  };
  if (lowerExpansion(node, name, group, context, lowerAsBlock)) {
    recordInvocation(path, name, [], context);
    return expanded;
  }
  const inner = { ...context, isLenient: context.isLenient || !STANDARD.has(name) };
  const args = QUOTING.has(name) ? [] : lowerMacroArguments(name, group, inner);
  recordInvocation(path, name, args, context);
  const [first = x.unknown] = args;
  switch (name) {
    case 'vec':
      return sequenceOf('Vec', group.child(';') ? [first] : args, context);
    case 'format':
      return formatted(args, context);
    case 'concat':
      return x.concat(args, builtin(context, 'str'));
    case 'write':
    case 'writeln':
      return builtin(context, 'Result', [x.tuple([])]);
    case 'dbg':
      return first;
    case 'pin':
    case 'pin_mut':
      return pinned(node, group, first, context);
    case 'try':
      return x.custom(Op.Try, [first]);
    case 'ready':
      return x.index(first);
    default:
      return DIVERGING.has(name) ? x.nothing : x.unknown;
  }
}

function lowerExpansion(node: SyntaxNode, name: string, group: SyntaxNode, context: Context, lower: ItemsLowering) {
  // A longer path, as in a wrapper around `std::write!`, names another macro.
  const isLocal = /^((crate|self|super)::)*[^:]+$/.test(node.field('macro')?.text ?? '');
  const rules = isLocal ? context.macros.get(name) : undefined;
  const expansion = rules && expand(rules, group, context.budget.left);
  if (!rules || !expansion) return false;
  context.budget.left -= expansion.text.length;
  // The grammar wants a semicolon after an expression, unless it ends a block.
  const root = parseCleanly(`{${expansion.text}\n}`, context)?.descendants('block', BLOCK)[0];
  const inner = nested(context, node, ({ start, end }) => originOf(expansion, { start: start - 1, end: end - 1 }));
  if (!root) return false;
  context.unexpanded.delete(rules);
  lower(root, inner);
  return true;
}

/** Each branch of `cfg_if!` holds items under its condition. */
function lowerBranches(group: SyntaxNode, context: Context, lower: ItemsLowering): void {
  const earlier: string[] = [];
  for (const branch of splitTokens(tokensOf(group), 'else')) {
    let own = '';
    for (const tree of branch.filter(({ type }) => type === 'token_tree')) {
      if (tree.text.startsWith('[')) {
        own = tree.text.replace(/^\[\s*cfg\s*\(|\)\s*\]$|\s+/g, '');
        continue;
      }
      const cfg = [...earlier.map((condition) => `not(${condition})`), own].filter(Boolean).join(',');
      const parsed = reparse(tree, '', '', underCondition(context, cfg));
      if (parsed) lower(parsed.root, parsed.context);
      earlier.push(own);
      own = '';
    }
  }
}

/** Reads arguments that are themselves items, as those of `thread_local!` or of a wrapper that adds a `cfg`. */
function lowerWrappedItems(name: string, group: SyntaxNode, context: Context, lower: ItemsLowering): boolean {
  const inside = group.text.slice(1, -1);
  const text = name === 'lazy_static' ? inside.replace(/\bstatic ref\b/g, 'static    ') : inside;
  const parsed = reparse(group, '', ';', { ...context, isThreadLocal: name.endsWith('thread_local') }, text);
  if (!parsed?.root.children.some(isItem)) return false;
  lower(parsed.root, parsed.context);
  return true;
}

/** Lowers a macro in the place of an item. Gives false if it may define items that were not found. */
export function lowerItemMacro(node: SyntaxNode, attributes: Attributes, context: Context, lower: ItemsLowering) {
  const path = node.field('macro');
  const group = node.child('token_tree');
  if (!path || !group) return false;
  const name = nameOf(lastSegment(path));
  if (name === 'cfg_if') lowerBranches(group, context, lower);
  const isRead =
    name === 'cfg_if' || (!name.endsWith('thread_local') && lowerExpansion(node, name, group, context, lower));
  if (isRead || lowerWrappedItems(name, group, context, lower)) {
    recordInvocation(path, name, [], context);
    return true;
  }
  // A macro of another file cannot be expanded, but `some_test!(name, ..)` says what it makes.
  const [nameNode, comma] = tokensOf(group);
  const isTest = /test/.test(name) && nameNode?.type === 'identifier' && comma?.type === ',';
  const symbol = isTest ? itemSymbol(node, attributes, context, { kind: 'test', nameNode, body: comma }) : undefined;
  const inner = { ...context, locals: new Locals<Expr>(), symbol: symbol ?? context.symbol };
  // A bare name among the arguments may be one that the macro defines.
  for (const token of group.childrenOfType('identifier')) {
    if (token.next?.type === ',') inner.locals.bind(token.text, x.unknown);
  }
  lowerMacroCall(node, inner);
  return isTest;
}
