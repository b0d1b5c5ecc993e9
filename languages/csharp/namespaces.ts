/** Namespaces and using directives. */
import { type Expr, PACKAGE_MARKER, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { flatten, lowerMember } from './classes.js';
import { lowerAttributes } from './modifiers.js';
import { csharp, GLOBAL_USINGS, namespaceScope } from './names.js';
import type { Scope } from './scope.js';
import { lowerStatements } from './statements.js';
import { nameOf, typeExpr } from './types.js';

function dottedText(node: SyntaxNode | undefined): string {
  return node?.text.replace(/\s|@|^global::/g, '') ?? '';
}

/** Gives what a directive opens: a namespace, perhaps relative to one around it, or a static class. */
function lowerUsing(node: SyntaxNode, scope: Scope, aliases: Scope): Expr[] {
  const { file, context } = scope;
  const target = node.children.at(-1);
  if (!target) return [];
  const path = dottedText(target);
  const alias = node.child('=') && nameOf(node.field('name'));
  const isType = alias || node.child('static');
  const named = isType ? typeExpr(target, scope) : csharp.namespace(path);
  file.imports(path, target, named);
  const opened = isType ? named : x.scope(namespaceScope(path));
  if (node.child('global')) file.declare({ scope: GLOBAL_USINGS, name: alias || 'using', form: 'alias', type: opened });
  if (alias) aliases.types.bind(alias, named);
  if (isType) return alias ? [] : [opened];
  const outers = context.surroundings.args.filter(({ name }) => name);
  return [opened, ...outers.map(({ name }) => x.custom('relative', [], namespaceScope(`${name}.${path}`)))];
}

function enterNamespace(node: SyntaxNode, outer: Scope): Scope {
  let { namespace } = outer.context;
  const levels = [...outer.context.surroundings.args];
  for (const part of dottedText(node.field('name')).split('.')) {
    namespace = namespace ? `${namespace}.${part}` : part;
    levels.unshift(csharp.level(namespace, []));
  }
  const { file } = outer;
  if (!file.isPrelude) file.declare({ scope: namespaceScope(namespace), name: PACKAGE_MARKER, form: 'variable' });
  return outer.within(levels, { namespace });
}

export function lowerNamespaceBody(children: readonly SyntaxNode[], outer: Scope): void {
  const all = flatten(children);
  // A file-scoped namespace holds all that follows it.
  const split = all.findIndex(({ type }) => type === 'file_scoped_namespace_declaration');
  const nodes = split < 0 ? all : all.slice(0, split);
  const aliases = outer.child();
  const surroundings = csharp.directiveSurroundings(outer.context.surroundings.args);
  const directives = outer.child({ surroundings, names: new Map() });
  const usings = nodes.flatMap((node) =>
    node.type === 'using_directive' ? lowerUsing(node, directives, aliases) : [],
  );
  const { namespace } = outer.context;
  const scope = aliases.within([csharp.level(namespace, usings), ...surroundings.args.slice(1)]);

  const statements = nodes.flatMap((node) => (node.type === 'global_statement' ? node.children : []));
  if (statements.length > 0) scope.file.flags |= SymbolFlag.Entry;
  lowerStatements(statements, scope.child());
  for (const node of nodes) {
    if (node.type === 'namespace_declaration') {
      lowerNamespaceBody(node.field('body')?.children ?? [], enterNamespace(node, scope));
    } else if (node.type === 'global_attribute') lowerAttributes(node, scope);
    else if (node.type.endsWith('_declaration')) lowerMember(node, scope, scope);
  }
  const header = all[split];
  if (header) lowerNamespaceBody(all.slice(split + 1), enterNamespace(header, scope));
}
