/** Method definitions and blocks. */

import { anyOf, type Expr, ParameterFlag, passedTo, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { wordSet } from 'spangraph/plugin';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { BLOCK, coreInstance, DYNAMIC, Side } from './vocabulary.js';
import { documentedTypes, RETURN } from './yard.js';

/** Ruby calls these by itself. */
const HOOKS = wordSet(`
  method_missing respond_to_missing? included extended prepended inherited const_missing initialize_copy to_s to_str
  to_a to_ary to_h to_hash to_proc inspect hash eql? each coerce
`);

const FLAGS: Readonly<Record<string, number>> = {
  optional_parameter: ParameterFlag.Optional,
  splat_parameter: ParameterFlag.Rest,
  forward_parameter: ParameterFlag.Rest,
  hash_splat_parameter: ParameterFlag.NamedRest,
  keyword_parameter: ParameterFlag.NamedOnly,
};

export function blockParameter(type: Expr = x.unknown): Expr {
  return x.parameter(BLOCK, type, ParameterFlag.NamedOnly | ParameterFlag.Optional);
}

/** Binds each parameter to what `boundValue` makes of its type, and gives the list for a signature. */
function bindParameters(
  context: Context,
  list: SyntaxNode | undefined,
  types: ReadonlyMap<string, Expr>,
  boundValue: (position: number, name: string, type: Expr) => Expr,
): Expr[] {
  return (list?.children ?? []).flatMap((node, position) => {
    const name = node.type === 'identifier' ? node.text : (node.field('name')?.text ?? '');
    const fallback = node.field('value') && lower(context, node.field('value'));
    // A default that is made by a call is an example of what is passed.
    const example = fallback?.op === 'construct' ? x.union([x.inferred(fallback), x.unknown]) : x.unknown;
    const flags = (FLAGS[node.type] ?? 0) | (fallback ? ParameterFlag.Optional : 0);
    const type = flags & ParameterFlag.Rest ? coreInstance('Array') : (types.get(name) ?? example);
    // A parameter hides a variable of its name only until its block ends.
    if (name) context.flow.narrow(name, boundValue(position, name, type));
    for (const part of node.type === 'destructured_parameter' ? node.descendants('identifier') : []) {
      context.flow.narrow(part.text, x.unknown);
    }
    return node.type === 'block_parameter' ? [] : [x.parameter(name, types.get(name), flags)];
  });
}

/** A block or a lambda. `typeAt` gives what its parameters receive. */
export function lowerBlock(context: Context, node: SyntaxNode, typeAt: (position: number) => Expr): Expr {
  let signature = x.unknown;
  context.flow.loop(() => {
    const parameters = bindParameters(context, node.field('parameters'), new Map(), typeAt);
    const body = node.type === 'lambda' ? node.field('body') : node;
    signature = x.signature(parameters, x.inferred(lower(context, body?.field('body'))));
  });
  return signature;
}

function kindOf({ file, place }: Context, name: string, side: number): string {
  if (!place.namespace.declaration && !place.group) return 'function';
  if (side === Side.Singleton) return 'method';
  return name === 'initialize' ? 'constructor' : file.isTest && name.startsWith('test_') ? 'test' : 'method';
}

export function walkMethod(context: Context, node: SyntaxNode): Expr {
  const { file, place } = context;
  const { namespace } = place;
  const nameNode = node.field('name');
  if (!nameNode) return x.unknown;
  const name = nameNode.text;
  const object = node.field('object')?.text;
  const side = object ? Side.Singleton : place.side;
  const isForeign = object && object !== 'self' && object !== namespace.declaration?.name;
  const isPrivate = namespace.mode === 'private' && !object;
  // In `private def name`, the comments stand above the whole statement.
  const modifier = node.parent?.type === 'argument_list' ? node.parent.parent : undefined;
  const symbol = file.symbol({
    name,
    kind: kindOf(context, name, side),
    node: modifier ?? node,
    nameNode,
    signature: file.text.slice(node.start, (node.field('parameters') ?? nameNode).end),
    overload: side === Side.Singleton ? '(self)' : '',
    flags: (isPrivate ? 0 : SymbolFlag.Exported) | (HOOKS.has(name) || /^\W/.test(name) ? SymbolFlag.Entry : 0),
  });
  namespace.symbols.set(`${side} ${name}`, symbol);
  const method = file.declare({
    scope: isForeign ? file.localScope() : (place.group?.key ?? namespace.key),
    name,
    form: 'function',
    space: namespace.mode === 'module_function' ? side | Side.Singleton : side,
    traits: side === Side.Singleton ? Trait.Static : 0,
    symbol,
  });
  if (name === 'method_missing') file.declare({ scope: namespace.key, name: DYNAMIC, form: 'variable' });

  const own = side === Side.Singleton ? x.typeOf(namespace.instance) : namespace.instance;
  const self = isForeign || !namespace.declaration ? x.unknown : own;
  const body = context.enter({ method, self, side, receivers: place.group ? place.receivers : [self] });
  const types = documentedTypes(body, symbol.doc);
  const constructed = symbol.kind === 'constructor' && namespace.declaration;
  const parameters = bindParameters(body, node.field('parameters'), types, (position, parameter, type) =>
    x.argument(
      method,
      position,
      parameter,
      type === x.unknown && constructed ? passedTo(constructed, parameter) : type,
    ),
  );
  const last = lower(body, node.field('body'));
  const { returns, yields } = body.results;
  const inferred = x.inferred(anyOf([...returns, last]));
  const yielded =
    yields[0] &&
    x.signature(
      yields[0].map((value) => x.parameter('', x.inferred(value))),
      x.unknown,
    );
  const documented = types.get(RETURN);
  method.type = x.signature(
    [...parameters, blockParameter(yielded)],
    documented ? x.firstKnown([documented, inferred]) : inferred,
  );
  return x.literal(name);
}
