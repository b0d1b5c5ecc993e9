/** Calls in a class body that define things: attributes, aliases, mixins and visibility. */
import { type Expr, ParameterFlag, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { ancestor } from './classes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { blockParameter, lowerBlock } from './methods.js';
import { DYNAMIC, EXTENDS, Side, TOP } from './vocabulary.js';
import { documentedTypes, RETURN } from './yard.js';

const ANY_ARGUMENTS = [x.parameter('', x.unknown, ParameterFlag.Rest), blockParameter()];

/** The name that a symbol or a plain string spells. */
export function spelled(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  const isPlain = node?.type === 'string' && node.children.length === 1 && node.children[0]?.type === 'string_content';
  return isPlain ? node.children[0]?.text : undefined;
}

function argumentsOf(call: SyntaxNode): readonly SyntaxNode[] {
  return call.field('arguments')?.children ?? [];
}

export function declareAttributes(context: Context, call: SyntaxNode, macro: string): void {
  const { file, place } = context;
  const { namespace, side } = place;
  const self = side === Side.Singleton ? x.typeOf(namespace.instance) : namespace.instance;
  const isStatement = call.field('receiver') === undefined;
  for (const nameNode of argumentsOf(call)) {
    const name = spelled(nameNode);
    if (!name) continue;
    const flags = namespace.mode === 'private' ? 0 : SymbolFlag.Exported;
    const node = isStatement ? call : nameNode;
    const symbol = file.symbol({ name, kind: 'field', node, nameNode, signature: `${macro} :${name}`, flags });
    namespace.symbols.set(`${side} @${name}`, symbol);
    const options = { scope: namespace.key, form: 'function', space: side, symbol } as const;
    const value = documentedTypes(context, symbol.doc).get(RETURN) ?? x.inferred(x.member(self, `@${name}`));
    if (macro !== 'attr_writer') file.declare({ ...options, name, type: x.signature([blockParameter()], value) });
    if (macro !== 'attr_reader')
      file.declare({ ...options, name: `${name}=`, type: x.signature(ANY_ARGUMENTS, x.unknown) });
  }
}

export function declareAlias({ file, place }: Context, name: string, original: string, at: SyntaxNode): void {
  const { namespace, side } = place;
  // Where the original is defined above, the alias keeps that definition even if it is replaced below.
  const symbol = namespace.symbols.get(`${side} ${original}`);
  const type = x.member(side === Side.Singleton ? namespace.type : namespace.instance, original);
  file.declare({ scope: namespace.key, name, form: 'alias', space: side, type });
  if (symbol) file.reference('references', type, at);
}

function mixIn(context: Context, call: SyntaxNode, isExtension: boolean): void {
  const { namespace } = context.place;
  const { declaration } = namespace;
  for (const node of argumentsOf(call).toReversed()) {
    const type = node.type === 'self' ? x.instance(namespace.type) : ancestor(context, node);
    if (isExtension) context.file.declare({ scope: namespace.key, name: EXTENDS, form: 'variable', type });
    else if (declaration) declaration.supertypes = [type, ...declaration.supertypes];
  }
}

/** `include` at the top level lends a module's constants and methods to all code. */
export function includeEverywhere(context: Context, call: SyntaxNode): void {
  for (const node of argumentsOf(call)) {
    context.file.declare({ scope: TOP, name: '*', form: 'alias', type: ancestor(context, node) });
  }
}

function setVisibility(context: Context, call: SyntaxNode, mode: string): void {
  const { namespace, side } = context.place;
  const args = argumentsOf(call);
  if (args.length === 0) {
    namespace.mode = mode;
    return;
  }
  const before = namespace.mode;
  namespace.mode = mode;
  for (const node of args) {
    const name = spelled(node);
    const symbol = namespace.symbols.get(`${side} ${name}`);
    if (!name) lower(context, node);
    else if (symbol && mode === 'private') symbol.flags &= ~SymbolFlag.Exported;
    else if (mode === 'module_function') {
      const type = x.member(namespace.instance, name);
      context.file.declare({ scope: namespace.key, name, form: 'alias', space: Side.Singleton, type });
    }
  }
  namespace.mode = before;
}

/** `define_method(:name) { ... }`, whose block is an instance method. */
function defineMethod(context: Context, call: SyntaxNode, block: SyntaxNode): void {
  const { file, place } = context;
  const { key, instance } = place.namespace;
  const [nameNode] = argumentsOf(call);
  const name = spelled(nameNode);
  lower(context, nameNode);
  const signature = lowerBlock(context.rebind({ self: instance, receivers: [instance] }), block, () => x.unknown);
  const symbol = name ? file.symbol({ name, kind: 'method', node: call, nameNode, body: block }) : undefined;
  const type = x.signature(ANY_ARGUMENTS, signature.args[0] as Expr);
  file.declare({ scope: key, name: name ?? DYNAMIC, form: 'function', type, symbol });
}

/** Handles a call without a receiver in a class body, and tells whether it was one of Ruby's own definers. */
export function walkMacro(context: Context, call: SyntaxNode, name: string): boolean {
  const block = call.field('block');
  switch (name) {
    case 'attr_reader':
    case 'attr_writer':
    case 'attr_accessor':
      declareAttributes(context, call, name);
      return true;
    case 'include':
    case 'prepend':
    case 'extend':
      mixIn(context, call, name === 'extend' || context.place.side === Side.Singleton);
      return true;
    case 'public':
    case 'private':
    case 'protected':
    case 'module_function':
      setVisibility(context, call, name);
      return true;
    case 'alias_method': {
      const [alias, original] = argumentsOf(call).map(spelled);
      if (alias && original) declareAlias(context, alias, original, call);
      return true;
    }
    case 'define_method':
      if (block) defineMethod(context, call, block);
      return block !== undefined;
    case 'class_methods':
      lower(context.enter({ side: Side.Singleton }), block?.field('body'));
      return block !== undefined;
    default:
      // Any other macro may define methods.
      context.file.declare({ scope: context.place.namespace.key, name: DYNAMIC, form: 'variable' });
      return false;
  }
}
