/** Parts of extraction that do not depend on a grammar: lambda arguments, type parameters and test files. */

import type { FileBuilder } from '../../../core/extract/file-builder.js';
import { type Expr, x } from '../../../core/facts/expr.js';
import type { SyntaxNode } from '../../../core/syntax/tree.js';
import { jvm } from './names.js';

/** An argument that can be lowered only once the type wanted of it is known. */
export interface Deferred {
  /** What takes its place until then: a body-less signature for a lambda, unknown for a call that holds one. */
  readonly standIn: Expr;
  /** For a named argument. */
  readonly label?: string | undefined;
  lower(expected: Expr): Expr;
}

function isDeferred(argument: Expr | Deferred): argument is Deferred {
  return 'standIn' in argument;
}

export function labelled(label: string | undefined, value: Expr): Expr {
  return label ? x.named(label, value) : value;
}

/**
 * Builds a call whose lambdas take their parameter types from it. Calls that hold lambdas go first, as they may tell
 * the types of the lambdas beside them. `target` is the type wanted of the result, as in `sort(comparing(a -> ...))`.
 */
export function buildCall(
  build: (args: readonly Expr[]) => Expr,
  given: readonly (Expr | Deferred)[],
  target: Expr = x.unknown,
): Expr {
  if (!given.some(isDeferred)) return build(given as readonly Expr[]);
  const args = given.map((argument) => (isDeferred(argument) ? labelled(argument.label, argument.standIn) : argument));
  for (const takesLambdas of [false, true]) {
    for (const [position, argument] of given.entries()) {
      if (!isDeferred(argument) || (argument.standIn !== x.unknown) !== takesLambdas) continue;
      const probe = build([...args]);
      const expected = target === x.unknown ? x.expected(probe, position) : jvm.targeted(probe, position, target);
      args[position] = labelled(argument.label, argument.lower(expected));
    }
  }
  return build(args);
}

export function untypedParameters(count: number): Expr[] {
  return Array.from({ length: count }, () => x.parameter(''));
}

export interface TypeParameterSyntax {
  readonly name: string;
  readonly bounds: readonly SyntaxNode[];
}

export interface TypeParameterHost {
  readonly file: FileBuilder;
  /** Prefixes the variables' ids, as the `Map` of `Map.K`. */
  readonly owner: string;
  /** A scope key of the declaring type or overload alone. */
  readonly key: string;
  bind(name: string, variable: Expr): void;
  lowerType(node: SyntaxNode): Expr;
}

/** A bound may mention its own variable, as in `B extends Builder<B>`, so it is reached through a declaration. */
export function declareTypeParameters(parameters: readonly TypeParameterSyntax[], host: TypeParameterHost): Expr[] {
  const declared = parameters.map(({ name, bounds }) => {
    const holder =
      bounds.length > 0 ? host.file.declare({ scope: `${host.key}<>`, name, form: 'variable' }) : undefined;
    const variable = x.typeVariable(`${host.owner}.${name}`, holder ? x.instance(x.declared(holder)) : x.unknown);
    host.bind(name, variable);
    return { holder, bounds, variable };
  });
  for (const { holder, bounds } of declared) {
    if (holder) holder.type = x.intersection(bounds.map(host.lowerType));
  }
  return declared.map(({ variable }) => variable);
}

const TEST_ANNOTATIONS = new Set([
  'Test',
  'ParameterizedTest',
  'RepeatedTest',
  'TestFactory',
  'TestTemplate',
  'Theory',
]);

export function isTestAnnotation(simpleName: string): boolean {
  return TEST_ANNOTATIONS.has(simpleName);
}

export function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function isCapitalized(name: string): boolean {
  const first = name.charCodeAt(0);
  return first >= 65 && first <= 90;
}

const ROOT_PACKAGES = new Set(['java', 'javax', 'jdk', 'sun', 'org', 'com', 'kotlin', 'kotlinx', 'android']);

export function isRootPackage(name: string): boolean {
  return ROOT_PACKAGES.has(name);
}

/** Whether dotted names spell a package and then a type, as `java.util.List` does, rather than fields. */
export function spellsQualifiedType(names: readonly string[]): boolean {
  const last = names.at(-1) ?? '';
  if (!isCapitalized(last) || names.length < 2 || names.slice(0, -1).some(isCapitalized)) return false;
  return last !== last.toUpperCase() || isRootPackage(names[0] ?? '');
}
