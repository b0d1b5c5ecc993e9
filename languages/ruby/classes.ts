/** Classes, modules and constants. */
import { type Expr, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { fileNameOf } from 'spangraph/plugin';
import { type Context, Namespace, topConstant } from './context.js';
import { lower } from './expressions.js';
import { declareAttributes } from './macros.js';
import { DYNAMIC, Side, TOP } from './vocabulary.js';

/** The tag of the part of a reopened class that edges point at. */
export const HOME = 'home';
const CLASS_MAKERS = new Set(['Class.new', 'Struct.new', 'Data.define']);

/** A constant or a path of them, without a reference. `head` looks up its first name. */
export function constantPath(context: Context, node: SyntaxNode, head: (name: string) => Expr): Expr {
  if (node.type === 'constant') return head(node.text);
  if (node.type !== 'scope_resolution') return lower(context, node);
  const [scope, name] = [node.field('scope'), node.field('name')?.text ?? ''];
  return scope ? x.member(constantPath(context, scope, head), name, Side.Constant) : topConstant(name);
}

/** An instance of a superclass or a mixin. `own` is the name of a class being defined, which cannot mean itself. */
export function ancestor(context: Context, node: SyntaxNode, own = ''): Expr {
  const { namespace } = context.place;
  const head = (name: string) => ((name === own && namespace.outer) || namespace).lexicalConstant(name);
  const type = constantPath(context, node, head);
  if (node.type === 'constant' || node.type === 'scope_resolution') context.file.reference('inherits', type, node);
  return node.type === 'call' ? x.unknown : x.instance(type);
}

/** The key of the scope that `A::B` in `class A::B::C` means. `A` is taken from the modules around, if one has its name. */
function homeOf(namespace: Namespace, path: string): string {
  if (!path) return namespace.key;
  const around = namespace.key.split('::');
  const depth = path.startsWith('::') ? 1 : around.lastIndexOf(path.split('::', 1)[0] ?? '');
  return [...(depth > 0 ? around.slice(0, depth) : around), ...path.split('::').filter(Boolean)].join('::');
}

function openClass(context: Context, node: SyntaxNode, nameNode: SyntaxNode, body: SyntaxNode | undefined): Context {
  const { file, place } = context;
  const name = (nameNode.field('name') ?? nameNode).text;
  const path = nameNode.text.slice(0, -name.length);
  const isModule = node.type === 'module';
  const symbol = file.symbol({
    name,
    kind: isModule ? 'module' : 'class',
    node,
    nameNode,
    signature: file.text.slice(node.start, Math.min(body?.start ?? node.end, node.start + 300)).split('\n', 1)[0],
    owner: path.split('::').filter(Boolean).join('.'),
    flags: SymbolFlag.Exported,
  });
  const scope = path === '::' ? TOP : homeOf(place.namespace, path);
  const isHome = fileNameOf(file.path).replaceAll('_', '') === `${name.toLowerCase()}.rb`;
  const declaration = file.declare({
    scope,
    name,
    form: 'type',
    space: Side.Constant,
    members: `${scope}::${name}`,
    traits: isModule ? Trait.Interface : 0,
    tag: isHome && !file.isTest ? HOME : '',
    symbol,
  });
  const namespace = new Namespace(declaration.members, declaration, place.namespace);
  const self = x.typeOf(namespace.instance);
  return context.enter({
    namespace,
    self,
    side: Side.Instance,
    receivers: [self],
    method: undefined,
    group: undefined,
  });
}

function inherit({ place }: Context, supertype: Expr): void {
  const { declaration } = place.namespace;
  if (declaration) declaration.supertypes = [supertype];
}

export function walkClass(context: Context, node: SyntaxNode): void {
  const name = node.field('name');
  if (!name) return;
  const superclass = node.field('superclass')?.children[0];
  const inner = openClass(context, node, name, node.field('body'));
  if (superclass && makerOf(superclass)) declareMade(context, inner, superclass);
  else if (superclass) inherit(inner, ancestor(context, superclass, name.text));
  lower(inner, node.field('body'));
  lower(inner, node.child('ERROR'));
}

/** `class << self`. */
export function walkSingletonClass(context: Context, node: SyntaxNode): void {
  const { namespace } = context.place;
  const { mode } = namespace;
  const isOwn = node.field('value')?.type === 'self';
  namespace.mode = 'public';
  const foreign = { namespace: new Namespace(context.file.localScope(), undefined, namespace), receivers: [] };
  lower(context.enter(isOwn ? { side: Side.Singleton } : foreign), node.field('body'));
  namespace.mode = mode;
}

function makerOf(node: SyntaxNode): string | undefined {
  const receiver = node.type === 'call' ? node.field('receiver') : undefined;
  const maker = receiver?.type === 'constant' && `${receiver.text}.${node.field('method')?.text}`;
  return maker && CLASS_MAKERS.has(maker) ? maker : undefined;
}

/** What `Class.new(Base)` or `Struct.new(:a, :b)` gives a class. */
function declareMade(outer: Context, inner: Context, call: SyntaxNode): void {
  const args = call.field('arguments')?.children ?? [];
  if (makerOf(call) === 'Class.new') {
    if (args[0]) inherit(inner, ancestor(outer, args[0]));
    return;
  }
  declareAttributes(inner, call, 'attr_accessor');
  inner.file.declare({ scope: inner.place.namespace.key, name: DYNAMIC, form: 'variable' });
}

export function assignConstant(context: Context, node: SyntaxNode, target: SyntaxNode, right: SyntaxNode): void {
  const { file, place } = context;
  if (makerOf(right)) {
    const body = right.field('block')?.field('body');
    const inner = openClass(context, node, target, body);
    declareMade(context, inner, right);
    lower(inner, body);
    return;
  }
  const name = (target.field('name') ?? target).text;
  const signature = file.text.slice(node.start, Math.min(node.end, node.start + 120)).split('\n', 1)[0];
  const symbol = file.symbol({ name, kind: 'constant', node, nameNode: target, signature, flags: SymbolFlag.Exported });
  const scope = homeOf(place.namespace, target.text.slice(0, -name.length));
  file.declare({ scope, name, form: 'variable', space: Side.Constant, type: lower(context, right), symbol });
}
