/** Calls, and the conversions and builtins that are written like them. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { arithmetic, lowerValue } from './expressions.js';
import type { Block, Source } from './source.js';
import { bareName, lowerType, lowerTypeName, typeArguments } from './types.js';
import { ANY, FIXED_FUNCTIONS, INT, REDEFINABLE_FUNCTIONS } from './universe.js';
import { FORWARDS_RESULTS, Op } from './vocabulary.js';

/** What takes a title and a function to run as a test: subtests, Ginkgo and GoConvey. */
const TEST_RUNNERS: ReadonlySet<string> = new Set(['Run', 'It', 'Specify', 'Describe', 'Context', 'When', 'Convey']);
/** A local that was bound to one of these holds a declared function, so calling it is a call of that. */
const NAMING_OPS: ReadonlySet<string> = new Set(['declared', 'name', 'member', Op.Qualifier]);
const TYPE_OPS: ReadonlySet<string> = new Set([Op.Builtin, 'typeVariable', Op.ReceiverParameter]);

function lowerArguments(source: Source, call: SyntaxNode, block: Block): Expr[] {
  return call.field('arguments')?.children.map((argument) => lowerValue(source, argument, block)) ?? [];
}

function declareSubtest(source: Source, call: SyntaxNode, runner: string): void {
  const args = call.field('arguments')?.children ?? [];
  const [title] = args;
  const closure = args.at(-1);
  if (!TEST_RUNNERS.has(runner) || closure?.type !== 'func_literal' || !title?.type.endsWith('string_literal')) return;
  const name = title.text.slice(1, -1);
  if (name) source.file.symbol({ name, kind: 'test', node: call, nameNode: title, body: closure.field('body') });
}

function lowerBuiltinCall(source: Source, name: string, call: SyntaxNode, block: Block): Expr {
  const [first = x.unknown] = lowerArguments(source, call, block);
  if (name === 'append') return arithmetic([first]);
  return name === 'make' || name === 'new' ? source.instance(first) : INT;
}

function record(source: Source, callee: Expr, name: SyntaxNode, call: SyntaxNode, block: Block): Expr {
  const types = typeArguments(source, call, block);
  const applied = types.length > 0 ? x.custom(Op.Subscript, [callee, ...types], name.text) : callee;
  if (source.file.isTest) declareSubtest(source, call, name.text);
  const [first, second] = call.field('arguments')?.children ?? [];
  const flags = first?.type === 'call_expression' && !second ? FORWARDS_RESULTS : 0;
  return source.file.call({ ...x.call(applied, lowerArguments(source, call, block)), flags }, name, call);
}

function lowerNamedCall(source: Source, nameNode: SyntaxNode, call: SyntaxNode, block: Block): Expr {
  const name = nameNode.text;
  const known = block.get(name) ?? source.predeclaredType(name);
  if (known) {
    if (NAMING_OPS.has(known.op)) return record(source, known, nameNode, call, block);
    const args = lowerArguments(source, call, block);
    return TYPE_OPS.has(known.op) ? source.instance(known) : x.call(known, args);
  }
  if (FIXED_FUNCTIONS.has(name) && !source.ownNames.has(name)) return lowerBuiltinCall(source, name, call, block);
  if (!REDEFINABLE_FUNCTIONS.has(name)) return record(source, source.name(name), nameNode, call, block);
  const result = record(source, x.firstKnown([source.name(name), ANY]), nameNode, call, block);
  return name === 'min' || name === 'max' ? arithmetic(result.args.slice(1)) : result;
}

/** The last name of `a` or `a.b`, unless it is a local. */
function spelledName(node: SyntaxNode | undefined, block: Block): SyntaxNode | undefined {
  if (node?.type === 'selector_expression') return node.field('field');
  return node?.type === 'identifier' && !block.get(node.text) ? node : undefined;
}

export function lowerCall(source: Source, call: SyntaxNode, block: Block): Expr {
  const callee = call.field('function');
  if (callee?.type === 'identifier') return lowerNamedCall(source, callee, call, block);
  const field = callee?.type === 'selector_expression' ? callee.field('field') : undefined;
  if (field) {
    const object = lowerValue(source, callee?.field('operand'), block);
    return record(source, source.member(object, field.text), field, call, block);
  }
  const value = lowerValue(source, callee, block);
  const name = callee?.type === 'index_expression' ? spelledName(callee.field('operand'), block) : undefined;
  if (name && value.op === 'index')
    return record(source, x.custom(Op.Subscript, value.args, name.text), name, call, block);
  const args = lowerArguments(source, call, block);
  // In `(*T)(p)` and `([]T)(p)` the callee is a type; the linker sees that of a named one for itself.
  return TYPE_OPS.has(value.op) ? source.instance(value) : x.call(value, args);
}

/** The grammar reads `f[T](a)` and `table[key](a)` as conversions too. */
export function lowerConversion(source: Source, node: SyntaxNode, block: Block): Expr {
  const typeNode = node.field('type');
  const name = typeNode?.type === 'generic_type' ? bareName(typeNode) : undefined;
  const operand = lowerValue(source, node.field('operand'), block);
  if (!typeNode || !name) return lowerType(source, typeNode, block);
  const generic = lowerTypeName(source, typeNode.field('type'), block, 'references');
  const callee = x.custom(Op.Subscript, [generic, ...typeArguments(source, typeNode, block)], name.text);
  const call = x.call(callee, [operand]);
  return NAMING_OPS.has(generic.op) ? source.file.call(call, name, node) : call;
}
