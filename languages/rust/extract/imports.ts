/** `use`, `extern crate` and `mod name;`. */
import { type Expr, Space, type SyntaxNode, Trait, x } from 'spangraph/language';
import { folderOf, joinPath } from 'spangraph/plugin';
import { anonymousName, Index, Op, startsUpperCase } from '../vocabulary.js';
import { type Attributes, findAttribute } from './attributes.js';
import { type Context, locate, memberExpr, nameOf, underCondition } from './context.js';
import { literalText } from './tokens.js';
import { pathHead } from './types.js';

interface Prefix {
  readonly names: readonly string[];
  readonly expr: Expr | undefined;
}

const CONDITIONAL_PATH = /^cfg_attr\(([\s\S]{1,500}),\s*path\s*=\s*"([^"]*)"/;

export function visibilityOf(item: SyntaxNode, { file }: Context): number {
  return file.isPrelude || item.child('visibility_modifier') ? 0 : Trait.Private;
}

/** Notes that impls for `original` may be written under `name`. */
export function declareSpelling(original: string, name: string, { file }: Context): void {
  if (original !== name) file.declare({ scope: Index.Spellings, name: original, form: 'variable', tag: name });
}

function segmentsOf(node: SyntaxNode | undefined): string[] {
  if (node?.type !== 'scoped_identifier') return node ? [nameOf(node)] : [];
  return [...segmentsOf(node.field('path')), nameOf(node.field('name'))];
}

function extend(prefix: Prefix, segments: readonly string[], lastSpace: number, context: Context): Prefix {
  let { expr } = prefix;
  for (const [position, name] of segments.entries()) {
    const space = position === segments.length - 1 ? lastSpace : Space.Type;
    expr = expr ? memberExpr(context, expr, name, space) : pathHead(name, space, context);
  }
  return { names: [...prefix.names, ...segments], expr };
}

function declareImport(name: string, type: Expr, space: number, traits: number, context: Context): void {
  const { file, place, importers, cfg } = context;
  file.declare({ scope: place.key, name, form: 'alias', type, space, traits, tag: cfg });
  if (name === '*' || name.endsWith('Ext') || name.startsWith(anonymousName(''))) {
    file.declare({ scope: Index.Extensions, name: file.path, form: 'variable', type });
  }
  if (importers.has(place.key)) return;
  importers.add(place.key);
  file.declare({ scope: Index.Importers, name: file.path, form: 'variable', tag: place.key });
}

function recordImport({ names, expr }: Prefix, node: SyntaxNode, context: Context): void {
  if (expr) context.file.imports(names.join('::'), locate(context, node), expr);
}

function lowerLeaf(node: SyntaxNode, prefix: Prefix, traits: number, context: Context): void {
  const path = node.type === 'use_as_clause' ? node.field('path') : node;
  const segments = segmentsOf(path);
  const isSelf = prefix.expr !== undefined && segments[0] === 'self';
  const parent = extend(prefix, segments.slice(0, -1), Space.Type, context);
  const target = isSelf ? prefix : extend(parent, segments.slice(-1), Space.Any, context);
  const original = target.names.at(-1) ?? '';
  const name = node.type === 'use_as_clause' ? nameOf(node.field('alias')) : original;
  let { expr = x.unknown } = target;
  // Core would look a lone name up in the scopes only, and it is most often a crate.
  if (target.names.length === 1 && !isSelf) expr = x.firstKnown([pathHead(original, Space.Type, context), expr]);
  if (segments.length > 1) recordImport(parent, node, context);
  if (!isSelf) recordImport(target, node, context);

  if (name !== original && startsUpperCase(original)) {
    declareImport(anonymousName(original), expr, Space.Type, traits, context);
    if (name !== '_') declareSpelling(original, name, context);
  }
  if (name === '_') return;
  if (target.names.length === 1 && name === original) {
    // `use name;` shares a crate or a macro, and must not find itself.
    const outer = x.firstKnown([x.module(name), x.custom(Op.Macro, [], name)]);
    declareImport(name, outer, Space.Type | Space.Macro, traits, context);
  } else if (isSelf) {
    // In `use name::{self}`, the path must not start at the import that it makes.
    declareImport(
      name,
      target.names.length === 1 && name === original ? x.module(name) : expr,
      Space.Type,
      traits,
      context,
    );
  } else {
    // After `use log::log`, the path `log::info` still starts at the crate.
    declareImport(name, expr, name === target.names[0] ? Space.Value | Space.Macro : Space.Any, traits, context);
  }
}

function lowerUseTree(node: SyntaxNode | undefined, prefix: Prefix, traits: number, context: Context): void {
  if (node?.type === 'use_list') {
    for (const child of node.children) lowerUseTree(child, prefix, traits, context);
  } else if (node?.type === 'scoped_use_list') {
    const inner = extend(prefix, segmentsOf(node.field('path')), Space.Type, context);
    recordImport(inner, node, context);
    lowerUseTree(node.field('list'), inner, traits, context);
  } else if (node?.type === 'use_wildcard') {
    const lender = extend(prefix, segmentsOf(node.children[0]), Space.Type, context);
    recordImport(lender, node, context);
    declareImport('*', lender.expr ?? x.unknown, Space.Any, traits, context);
  } else if (node) {
    lowerLeaf(node, prefix, traits, context);
  }
}

export function lowerUse(node: SyntaxNode, context: Context): void {
  lowerUseTree(node.field('argument'), { names: [], expr: undefined }, visibilityOf(node, context), context);
}

export function lowerExternCrate(node: SyntaxNode, context: Context): void {
  const name = nameOf(node.field('name'));
  const expr = x.module(name === 'self' ? 'crate' : name);
  recordImport({ names: [name], expr }, node, context);
  declareImport(nameOf(node.field('alias')) || name, expr, Space.Type, 0, context);
}

export function pathAttribute(attributes: Attributes): string | undefined {
  const value = findAttribute(attributes, 'path')?.field('value');
  return value && literalText(value);
}

/** Each `#[cfg_attr(condition, path = "..")]` makes a twin of the module. */
export function lowerFileModule(node: SyntaxNode, attributes: Attributes, context: Context): void {
  const twins = attributes.nodes.flatMap(({ text }) => {
    const [, condition, path] = CONDITIONAL_PATH.exec(text) ?? [];
    return condition && path ? { condition: condition.replace(/\s+/g, ''), path } : [];
  });
  for (const { condition, path } of twins) declareFileModule(node, path, underCondition(context, condition));
  const otherwise = twins.length > 0 ? `not(any(${twins.map(({ condition }) => condition)}))` : '';
  declareFileModule(node, pathAttribute(attributes), underCondition(context, otherwise));
}

function declareFileModule(node: SyntaxNode, given: string | undefined, context: Context): void {
  const { file, place, folders, cfg: tag } = context;
  const name = nameOf(node.field('name'));
  const paths = given
    ? (place.key === file.path ? [folderOf(file.path)] : folders).map((folder) => joinPath(folder, given))
    : folders.flatMap((folder) => [joinPath(folder, `${name}.rs`), joinPath(folder, name, 'mod.rs')]);
  const type = x.custom(Op.File, [], paths.join('\n'));
  file.reference('imports', type, locate(context, node));
  const traits = visibilityOf(node, context);
  file.declare({ scope: place.key, name, form: 'alias', space: Space.Type, type, traits, tag });
  for (const path of paths) {
    file.declare({ scope: Index.Parents, name: path, form: 'variable', members: place.key, type, tag });
  }
}
