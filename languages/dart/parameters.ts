/** The parameters of functions, constructors and lambdas. */
import { type Expr, type LexicalScope, ParameterFlag, type SyntaxNode, typed, x } from 'spangraph/language';
import { lower } from './expressions.js';
import { operandsIn } from './syntax.js';
import { firstType } from './types.js';

function lowerParameter(node: SyntaxNode, scope: LexicalScope, flags: number, fallback: Expr): Expr {
  const field = node.child('constructor_param') ?? node.child('super_formal_parameter');
  const { children } = field ?? node;
  const nameNode = children.findLast(({ type }) => type === 'identifier');
  const name = nameNode?.text ?? '';
  let type = firstType(children, scope);
  const list = node.child('formal_parameter_list');
  if (list) type = x.signature(lowerParameters(list, scope), type ?? x.unknown);
  if (field && nameNode) {
    const { self } = scope.context;
    const member = x.member(field.child('super') ? x.super(self) : self, name);
    if (field.child('this')) scope.file.reference('references', member, nameNode);
    type ??= typed.held(member);
  }
  // A private field's named parameter is passed without the underscore.
  return x.parameter(flags & ParameterFlag.NamedOnly ? name.replace(/^_/, '') : name, type ?? fallback, flags);
}

/** One `x.parameter` for each. Those without a type take it from the function type `expected`. */
export function lowerParameters(list: SyntaxNode | undefined, scope: LexicalScope, expected = x.unknown): Expr[] {
  const parameters: Expr[] = [];
  const optional = list?.child('optional_formal_parameters');
  const isNamed = optional?.child('{') !== undefined;
  for (const run of operandsIn([...(list?.childrenOfType('formal_parameter') ?? []), ...(optional?.children ?? [])])) {
    const node = run[0] as SyntaxNode;
    if (node.type !== 'formal_parameter') {
      lower(run, scope, parameters.at(-1)?.args[0]);
      continue;
    }
    // After an annotation, the grammar takes `required` for a part of the parameter.
    const isRequired = node.parent !== optional || node.previous?.type === 'required' || /\brequired\s/.test(node.text);
    const flags =
      (isRequired ? 0 : ParameterFlag.Optional) | (node.parent === optional && isNamed ? ParameterFlag.NamedOnly : 0);
    const fallback = expected === x.unknown ? expected : x.parameterOf(expected, parameters.length);
    parameters.push(lowerParameter(node, scope, flags, fallback));
  }
  return parameters;
}
