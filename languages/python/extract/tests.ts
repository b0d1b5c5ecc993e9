/** Recognises tests as pytest and unittest do, and the fixtures that they ask for. */
import { type DeclarationDraft, type Expr, x } from 'spangraph/language';
import { Op, PythonTrait } from '../vocabulary.js';
import type { Decorator } from './decorators.js';
import type { Parameter } from './parameters.js';
import type { Scope } from './scope.js';
import { argumentNodes, keywordArgument, stringContent, stringsIn } from './syntax.js';

export function isTestClass(scope: Scope, name: string, baseNames: readonly string[]): boolean {
  if (scope.kind === 'function' || !scope.file.isTest) return false;
  return /^Test|Tests?(Case|Mixin|Base)?$/.test(name) || baseNames.some((base) => base.includes('Test'));
}

export function isTestFunction(scope: Scope, name: string, decorators: readonly Decorator[]): boolean {
  if (!name.startsWith('test') || fixtureName(name, decorators)) return false;
  return scope.kind === 'module' ? scope.file.isTest : scope.owner?.holdsTests === true;
}

/** The name by which tests ask for a function, if it is a fixture. */
export function fixtureName(name: string, decorators: readonly Decorator[]): string | undefined {
  const marker = decorators.find((decorator) => decorator.name === 'fixture' || decorator.name === 'yield_fixture');
  return marker && (stringContent(keywordArgument(marker.node, 'name')) ?? name);
}

/** Records the fixtures that a test or a fixture asks for, and gives the value of each by its parameter's name. */
export function requestFixtures(
  body: Scope,
  asker: DeclarationDraft,
  decorators: readonly Decorator[],
  parameters: readonly Parameter[],
): Map<string, Expr> | undefined {
  if (asker.symbol?.kind !== 'test' && !(asker.traits & PythonTrait.Fixture)) return undefined;
  const self = body.parent?.owner?.self;
  const context = self ? [x.declared(asker), self] : [x.declared(asker)];
  const given = new Set<string>();
  for (const { name, node } of decorators) {
    if (name === 'parametrize' && !keywordArgument(node, 'indirect')) {
      for (const names of stringsIn(argumentNodes(node)[0])) for (const one of names.split(',')) given.add(one.trim());
    }
    if (name !== 'usefixtures') continue;
    for (const used of stringsIn(node.field('arguments'))) {
      body.file.reference('references', x.custom(Op.Fixture, context, used), node);
    }
  }
  const values = new Map<string, Expr>();
  for (const { name, node, fallback } of parameters) {
    if (fallback || given.has(name)) continue;
    const fixture = x.custom(Op.Fixture, context, name);
    body.file.reference('references', fixture, node);
    values.set(name, x.inferred(x.custom(Op.FixtureValue, [fixture])));
  }
  return values;
}
