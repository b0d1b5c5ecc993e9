/** Reads a parameter list. */
import { type Expr, ParameterFlag, type SyntaxNode } from 'spangraph/language';
import { lower } from './expressions.js';
import type { Scope } from './scope.js';

export interface Parameter {
  readonly name: string;
  readonly node: SyntaxNode;
  /** A `ParameterFlag` mask. */
  readonly flags: number;
  readonly annotation: SyntaxNode | undefined;
  /** Its default value. */
  readonly fallback: Expr | undefined;
}

export function readParameters(scope: Scope, list: SyntaxNode | undefined): Parameter[] {
  const parameters: Parameter[] = [];
  let namedOnly = 0;
  for (const node of list?.children ?? []) {
    if (node.type === 'keyword_separator') namedOnly = ParameterFlag.NamedOnly;
    const isPlain = node.type === 'identifier' || node.type.endsWith('_pattern');
    const target = isPlain ? node : node.children[0];
    if (!target) continue;
    const value = node.field('value');
    let flags = namedOnly | (value ? ParameterFlag.Optional : 0);
    if (target.type === 'dictionary_splat_pattern') flags = ParameterFlag.NamedRest;
    if (target.type === 'list_splat_pattern') {
      flags = ParameterFlag.Rest;
      namedOnly = ParameterFlag.NamedOnly;
    }
    const name = (target.children[0] ?? target).text;
    parameters.push({ name, node, flags, annotation: node.field('type'), fallback: value && lower(scope, value) });
  }
  return parameters;
}
