/** What is known of dependencies: what frameworks' preludes declare, and the arguments of AVA's macros. */
import {
  type External,
  type ExternalName,
  external,
  type FunctionValue,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  operand,
  Space,
  type Value,
} from 'spangraph/language';
import { DEPENDENCY_PREFIX } from '../names.js';
import { splitSpecifier } from './manifests.js';

/** The function of a prelude's module that calling the module, or its default export, runs. */
const CALLED = '__default';

function splitPath(path: string): [specifier: string, isModule: boolean] {
  const [specifier = ''] = path.split(/[.(]/, 1);
  return [specifier, specifier === path];
}

export function declaredByPrelude(owner: External, name: string, space: number, linker: Linker): Value | undefined {
  if (owner.isStandard || (owner.path !== owner.package && !splitPath(owner.path)[1])) return undefined;
  const found = linker.lookup(DEPENDENCY_PREFIX + owner.path, name).filter((one) => one.space & space);
  return found.length > 0 ? linker.valueFrom(found, space) : undefined;
}

export function calledModule(callee: Value, linker: Linker): Value | undefined {
  return callee.kind === 'external' ? declaredByPrelude(callee, CALLED, Space.Value, linker) : undefined;
}

export function externalName({ scope, name, form }: LinkedDeclaration): ExternalName | undefined {
  if (!scope.startsWith(DEPENDENCY_PREFIX)) return undefined;
  const owner = scope.slice(DEPENDENCY_PREFIX.length);
  const [specifier, isExport] = splitPath(owner);
  // Reading a field of a dependency's object, as with `.value`, is too common to be worth a record.
  if (!isExport && form !== 'function') return undefined;
  const path = name === CALLED ? owner : `${owner}.${name}`;
  return { package: splitSpecifier(specifier)[0], path, isStandard: false };
}

/** A prelude's function may have members that the prelude leaves out, as `styled.div` is. */
export function undeclaredStatic(owner: FunctionValue, name: string): Value | undefined {
  const declaration = owner.overloads[0]?.declaration;
  const known = declaration?.file.isPrelude ? externalName(declaration) : undefined;
  return known && external({ ...known, path: `${known.path}.${name}` });
}

/** In `test(title, macro, ...args)`, the arguments have the types that the `Macro<[...]>` lists. */
export function macroArgument(expected: LinkedExpr, linker: Linker): Value | undefined {
  const [callee, , macro] = operand(expected).args;
  const runner = callee && macro && expected.flags > 1 ? linker.evaluate(callee) : undefined;
  if (!macro || runner?.kind !== 'external' || runner.package !== 'ava') return undefined;
  const type = linker.evaluate(macro);
  const made = type.made && operand(type.made).op === 'apply' ? linker.evaluate(operand(type.made)) : type;
  const list = made.kind === 'external' ? made.args[0] : undefined;
  return list?.kind === 'tuple' ? list.parts[expected.flags - 2] : undefined;
}
