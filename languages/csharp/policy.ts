/** How C# links: one root class, overloads across supertypes, extension methods, delegates and tasks. */
import {
  argumentsOf,
  type CallChoice,
  chooseAmong,
  chooseFor,
  commonOperations,
  external,
  firstCandidate,
  impliedLinks,
  isType,
  jvmTracing,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  markOpaque,
  operand,
  scopeOf,
  selectionOf,
  UNKNOWN,
  type Value,
  withLeadingNamesDropped,
} from 'spangraph/language';
import { visible } from './access.js';
import { fit, functionOf, handicap, nullable, systemType, TARGET_TYPED, unwrapped } from './fit.js';
import { Candidates, isOwnNamespace, isStandard } from './lookup.js';
import { namespaceScope } from './names.js';

function choose(call: LinkedExpr, linker: Linker): CallChoice[] {
  const args = withLeadingNamesDropped(argumentsOf(linker, call));
  const site = call.op === 'call' ? selectionOf(call) : undefined;
  if (site) {
    const candidates = new Candidates(linker, site, true).all();
    return chooseAmong(linker, call, candidates, (callee) => [chooseFor(linker, callee, args, call)]);
  }
  const choice = chooseFor(linker, linker.evaluate(operand(call)), args, call);
  // A struct can always be made without arguments.
  const isDefault = choice.constructed && choice.problem && args.length === 0;
  return [isDefault ? { callee: choice.callee, args, constructed: choice.constructed } : choice];
}

function awaited(expr: LinkedExpr, linker: Linker): Value {
  const task = linker.evaluate(operand(expr));
  const isTask = isType(task, 'System.Threading.Tasks.Task') || isType(task, 'System.Threading.Tasks.ValueTask');
  return isTask && task.kind === 'instance' ? (task.args[0] ?? UNKNOWN) : task;
}

export const policy: LinkPolicy = {
  tracing: jvmTracing(1),
  operations: {
    ...commonOperations,
    select: (expr, linker) => firstCandidate(new Candidates(linker, expr).all()),
    namespace: ({ name }, linker) =>
      isOwnNamespace(linker, namespaceScope(name))
        ? scopeOf([namespaceScope(name)])
        : external({ package: name, path: name, isStandard: isStandard(name) }),
    await: awaited,
    nullable: (expr, linker) => nullable(linker.evaluate(operand(expr)), linker),
    unwrapped: (expr, linker) => unwrapped(linker.evaluate(operand(expr))),
    targetTyped: () => TARGET_TYPED,
    element: (expr, linker, next) => {
      const sequence = systemType(linker, 'System.Collections.Generic', 'IEnumerable', 1);
      return (sequence && linker.upcast(linker.evaluate(operand(expr)), sequence.declaration)?.args[0]) ?? next();
    },
  },
  member: ({ receiver, name, site, space }, linker, next) => {
    const found = markOpaque(next(), linker.concrete(receiver));
    const isUniversal = name === 'ToString' && found.kind === 'external' && !found.isOpaque;
    if (found.kind !== 'missing' && !isUniversal) return found;
    // What `?.` and operators give is not marked as nullable, so these may still be a nullable struct's members.
    if (name === 'Value') return { ...receiver, origin: undefined };
    if (name === 'HasValue' || name === 'GetValueOrDefault') return UNKNOWN;
    const root =
      isUniversal || receiver.kind === 'tuple' || receiver.kind === 'shape'
        ? systemType(linker, 'System', 'Object')
        : undefined;
    return root ? linker.member(root, name, site, space) : found;
  },
  visible,
  supertypes: ({ tag }, listed, linker) => {
    const root = tag === 'System.Object' ? undefined : systemType(linker, 'System', 'Object');
    return root ? [...listed, root] : listed;
  },
  inheritsOverloads: true,
  functionOf,
  choose,
  fit,
  // `params` only breaks ties, and after the rule that prefers what is not generic.
  restCost: 0.02,
  handicap,
  // A part that a generator writes may hold the overload.
  checksArity: ({ declaration }) => declaration?.scope.includes('#') ?? true,
  externalName: ({ form, tag, name }) => {
    const path = form === 'type' ? tag : `${tag}.${name}`;
    const namespace = tag.slice(0, tag.lastIndexOf('.'));
    return namespace && !tag.endsWith('_')
      ? { package: namespace, path, isStandard: isStandard(namespace) }
      : undefined;
  },
  impliedLinks,
};
