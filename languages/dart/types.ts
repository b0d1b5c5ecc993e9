/** Lowers written types and parameters, recording a reference to each class that they name. */
import { type Expr, type LexicalScope, ParameterFlag, Space, type SyntaxNode, x } from 'spangraph/language';
import { type Run, typesIn } from './syntax.js';

const UNTYPED: ReadonlySet<string> = new Set(['dynamic', 'Function', 'var']);

export function typeArguments(list: SyntaxNode | undefined, scope: LexicalScope): Expr[] {
  return typesIn(list?.children ?? []).map((run) => lowerType(run, scope));
}

/** The class that a run names, with its type arguments. It records a `relation` to it, if one is given. */
export function namedType(run: Run, scope: LexicalScope, relation?: string): Expr {
  const [first, second] = run.filter(({ type }) => type !== 'type_arguments');
  if (!first) return x.unknown;
  const named = second ? x.member(scope.name(first.text), second.text, Space.Type) : scope.name(first.text, Space.Type);
  if (relation && named.op !== 'typeVariable') scope.file.reference(relation, named, second ?? first);
  const list = run.find(({ type }) => type === 'type_arguments');
  return x.apply(named, typeArguments(list, scope));
}

function lowerFunctionType(node: SyntaxNode, outer: LexicalScope): Expr {
  const scope = outer.child();
  lowerTypeParameters(node, scope, '');
  return node.childrenOfType('parameter_type_list').reduce((returns, list) => {
    const types = list.descendants(PARAMETER_TYPES, PARAMETER_TYPES).map((one) => fieldType(one, scope));
    // Only its positional types matter, for the lambdas that are passed as it.
    const parameters = types.map((type) => x.parameter('', type, ParameterFlag.Optional));
    return x.signature(parameters, returns);
  }, firstType(node.children, scope) ?? x.unknown);
}

const PARAMETER_TYPES: ReadonlySet<string> = new Set(['normal_parameter_type', 'typed_identifier']);

function fieldType(node: SyntaxNode, scope: LexicalScope): Expr {
  return firstType((node.child('typed_identifier') ?? node).children, scope) ?? x.unknown;
}

/** A record, or its type. Positional fields are also members, from `$1` on. */
export function recordOf(fields: readonly (readonly [name: string | undefined, value: Expr])[]): Expr {
  const positional = fields.filter(([name]) => !name).map(([, value]) => value);
  const named = fields.flatMap(([name, value]) => (name ? [x.named(name, value)] : []));
  return x.tuple(positional, x.shape([...positional.map((value, at) => x.named(`$${at + 1}`, value)), ...named]));
}

/** A value of the type that a run spells. */
export function lowerType(run: Run, scope: LexicalScope, relation = 'references'): Expr {
  const [first] = run;
  if (!first || UNTYPED.has(first.text)) return x.unknown;
  if (first.type === 'void_type' || first.text === 'Never') return x.nothing;
  if (first.type === 'function_type') return lowerFunctionType(first, scope);
  if (first.type !== 'record_type') return x.instance(namedType(run, scope, relation));
  const nameOf = (field: SyntaxNode) =>
    field.type === 'record_type_named_field' ? field.descendants('identifier').at(-1)?.text : undefined;
  return recordOf(first.children.map((field) => [nameOf(field), fieldType(field, scope)]));
}

/** The first type among some siblings, if there is one. */
export function firstType(nodes: Run, scope: LexicalScope): Expr | undefined {
  const [run] = typesIn(nodes);
  return run && lowerType(run, scope);
}

/** Binds the type parameters that stand directly in `node`. */
export function lowerTypeParameters(node: SyntaxNode, scope: LexicalScope, key: string): Expr[] {
  const list = (node.child('type_parameters')?.children ?? []).map((parameter) => ({
    name: parameter.child('type_identifier')?.text ?? '',
    bounds: parameter.childrenOfType('type_bound'),
  }));
  if (list.length === 0) return [];
  const lowerBound = (bound: SyntaxNode) => firstType(bound.children, scope) ?? x.unknown;
  return scope.bindTypeParameters(key || scope.file.localScope(), list, lowerBound);
}
