/**
 * Finds where the type aliases of a block recurse. The linker caches nothing that met a cycle, so a recursive alias
 * such as `JSONValue` would be evaluated anew for every use. Cutting the cycles here makes them ordinary.
 */
import type { SyntaxNode } from 'spangraph/language';
import { isCoreGlobal } from '../globals.js';

/** What stands inside these is evaluated only when it is asked for, and so may recurse freely. */
const LAZY = new Set(['object_type', 'function_type', 'constructor_type']);
const MENTIONS = new Set(['type_identifier', ...LAZY]);
const MAX_CHAIN = 200;

/** The names that evaluating a type evaluates too. */
function eagerNames(node: SyntaxNode): SyntaxNode[] {
  return node.descendants(MENTIONS, LAZY).flatMap((found) => {
    if (found.type === 'type_identifier') return found.fieldName === 'name' && found.parent === node ? [] : [found];
    // Indexing a literal opens it.
    if (found.parent?.type === 'lookup_type') return eagerNames(found);
    const clause = found.children[0]?.child('mapped_type_clause');
    return clause ? eagerNames(clause) : [];
  });
}

/** Declaration files see each other, and their conditional types often recurse through one that this file cannot see. */
function mayRecurseElsewhere(mention: SyntaxNode): boolean {
  const isApplied = mention.parent?.type === 'generic_type' && !isCoreGlobal(mention.text);
  return isApplied && mention.closest('conditional_type') !== undefined;
}

/** Adds to `cuts` the mentions that close a cycle. */
export function findRecursion(aliases: readonly SyntaxNode[], cuts: Set<SyntaxNode>, isAmbient: boolean): void {
  const byName = new Map(aliases.map((alias) => [alias.field('name')?.text, alias]));
  const open = new Set<SyntaxNode>();
  const done = new Set<SyntaxNode>();
  const visit = (alias: SyntaxNode): void => {
    if (done.has(alias) || open.size > MAX_CHAIN) return;
    open.add(alias);
    for (const mention of eagerNames(alias)) {
      const target = byName.get(mention.text);
      if (target && open.has(target)) cuts.add(mention);
      else if (target) visit(target);
      else if (isAmbient && mayRecurseElsewhere(mention)) cuts.add(mention);
    }
    open.delete(alias);
    done.add(alias);
  };
  for (const alias of aliases) visit(alias);
}
