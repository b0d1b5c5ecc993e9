/** Arguments that satisfy a protocol by shape: which overload they fit, and what type variables they decide. */
import {
  type CallChoice,
  Fit,
  Inference,
  type Instance,
  instanceOf,
  type LinkedExpr,
  type Linker,
  pairArguments,
  returnOf,
  Trait,
  typeOfParameter,
  typeParametersOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';

function isProtocol(value: Value): value is Instance {
  return value.kind === 'instance' && (value.declaration.traits & Trait.Interface) !== 0;
}

function methodsOf({ declaration }: Instance, linker: Linker) {
  return linker.lookupAll(declaration.members).filter(({ form }) => form === 'function');
}

export function fit(argument: Value, parameter: Value, linker: Linker, next: () => number): number {
  // `None` vanishes from unions, so only a parameter that takes nothing else is sure to want it.
  if (argument.kind === 'nothing' && parameter.kind === 'instance') return Fit.Unsure;
  if (!isProtocol(parameter) || argument.kind === 'union') return next();
  const lacks = methodsOf(parameter, linker).some(
    ({ name, type }) => linker.member(argument, name, type).kind === 'missing',
  );
  return lacks ? Fit.No : Fit.Unsure;
}

/** Adds to a choice the type variables that follow from what an argument's methods return. */
export function inferByShape(choice: CallChoice, call: LinkedExpr, linker: Linker): CallChoice {
  const { callable, args, constructed } = choice;
  if (!callable) return choice;
  const made = constructed?.kind === 'instance' && constructed.args.length === 0 ? constructed.declaration : undefined;
  const open = made?.typeParameters ?? typeParametersOf(callable).filter(({ name }) => !callable.bindings.has(name));
  if (open.length === 0) return choice;

  const inference = new Inference(linker, new Set(open.map(({ name }) => name)), call);
  const resultOf = (owner: Value, name: string) => {
    const method = linker.member(owner, name, call);
    return method.kind === 'function' && method.overloads[0] ? returnOf(linker, method.overloads[0]) : UNKNOWN;
  };
  for (const [position, parameter] of pairArguments(callable, args).parameters.entries()) {
    const wanted = parameter ? typeOfParameter(linker, callable, parameter) : UNKNOWN;
    if (!isProtocol(wanted) || !inference.wants(wanted) || args[position]?.isSpread) continue;
    const given = args[position]?.value() ?? UNKNOWN;
    if (linker.upcast(given, wanted.declaration)) continue;
    for (const { name } of methodsOf(wanted, linker)) inference.match(resultOf(wanted, name), resultOf(given, name));
  }
  const { bindings } = inference;
  if (bindings.size === 0) return choice;
  return {
    ...choice,
    callable: { ...callable, bindings: new Map([...callable.bindings, ...bindings]) },
    ...(made && {
      constructed: instanceOf(
        made,
        open.map(({ name }) => bindings.get(name) ?? UNKNOWN),
      ),
    }),
  };
}
