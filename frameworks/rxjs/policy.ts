/** `pipe` hands each operator what the one before it gives, which no signature with a fixed length can say. */
import {
  type Instance,
  instanceOf,
  type LinkedExpr,
  type Linker,
  operand,
  type PolicyExtension,
  Space,
  UNKNOWN,
  type Value,
} from 'spangraph/framework';

/** An instance of one of the prelude's types. */
function typeOfRxjs(name: string, args: readonly Value[], site: LinkedExpr, linker: Linker): Instance | undefined {
  const module = site.file.policy.resolveModule?.('rxjs', site.file, linker) ?? UNKNOWN;
  const type = linker.member(module, name, site, Space.Type);
  const declaration = type.kind === 'type' && type.of.kind === 'instance' ? type.of.declaration : undefined;
  return declaration?.file.isPrelude ? instanceOf(declaration, args) : undefined;
}

function argumentsAs(name: string, value: Value, site: LinkedExpr, linker: Linker): readonly Value[] | undefined {
  const type = typeOfRxjs(name, [], site, linker);
  return type && linker.upcast(value, type.declaration)?.args;
}

/** What flows out of the first `count` operators of a call, if that is one of an observable's `pipe`. */
function piped(call: LinkedExpr, count: number, linker: Linker): Value | undefined {
  const callee = operand(call);
  if (callee.op !== 'member' || callee.name !== 'pipe') return undefined;
  const given = argumentsAs('Observable', linker.evaluate(operand(callee)), call, linker);
  if (!given) return undefined;
  const change = call.args
    .slice(1, count + 1)
    .findLast((operator) => !argumentsAs('MonoTypeOperatorFunction', linker.evaluate(operator), call, linker));
  if (!change) return given[0] ?? UNKNOWN;
  const result = linker.call(linker.evaluate(change), call, [UNKNOWN]);
  return argumentsAs('Observable', result, call, linker)?.[0] ?? UNKNOWN;
}

export const policy: PolicyExtension = {
  operations: {
    call(expr, linker, next) {
      const value = piped(expr, expr.args.length - 1, linker);
      return (value && typeOfRxjs('Observable', [value], expr, linker)) ?? next();
    },
    expected(expr, linker, next) {
      const value = piped(operand(expr), expr.flags, linker);
      return (value && typeOfRxjs('OperatorFunction', [value, UNKNOWN], expr, linker)) ?? next();
    },
  },
};
