/** Chooses what a call runs: among overloads, by the arguments' namespaces too, and then at its definition. */
import {
  type Argument,
  argumentsOf,
  bindingsOf,
  type Callable,
  type CallChoice,
  CONSTRUCTOR,
  inhabitant,
  isKnown,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  ParameterFlag,
  pairArguments,
  parametersOf,
  Space,
  scopeOf,
  typeOfParameter,
  typeParametersOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { Binding, CallFlag, CTrait, constFlag, GLOBAL_SCOPE, rvalueFlag } from '../model.js';
import { Conversions, isSameType, pointeeOf, Rank } from './conversions.js';
import { specialize } from './templates.js';
import { definitionFor, targetsAt } from './visibility.js';

interface Match {
  readonly type: Value;
  readonly rank: number;
  /** Among parameters of one type: 0 for the reference that suits the argument best. */
  readonly binding: number;
}

interface Candidate {
  readonly callable: Callable;
  readonly matches: readonly Match[];
  /** Breaks ties, lowest first: the receiver's constness, then being a template, then being variadic. */
  readonly penalty: number;
}

function bindingCost(parameter: LinkedExpr, type: Value, rank: number, flags: number, position: number): number {
  // A converted argument is a temporary.
  const isRvalue = flags & rvalueFlag(position) || rank === Rank.UserDefined;
  if (parameter.flags & Binding.Rvalue) return isRvalue || type.kind === 'variable' ? 0 : 2;
  if (parameter.flags & Binding.MutableLvalue) return isRvalue || flags & constFlag(position) ? 2 : 0;
  return parameter.flags & Binding.ConstLvalue && !(flags & constFlag(position)) ? 1 : 0;
}

function weigh(
  callable: Callable,
  args: readonly Argument[],
  call: LinkedExpr,
  linker: Linker,
  skipped = 0,
): Candidate {
  const conversions = new Conversions(linker, call);
  const matches = pairArguments(callable, args).parameters.map((parameter, position): Match => {
    const argument = args[position] as Argument;
    if (!parameter || argument.isSpread) return { type: UNKNOWN, rank: Rank.Unsure, binding: 0 };
    if (parameter.name === '...') return { type: NOTHING, rank: Rank.Unsure - 1, binding: 0 };
    const type = typeOfParameter(linker, callable, parameter);
    const rank = conversions.rank(argument.value(), type);
    return { type, rank, binding: bindingCost(parameter, type, rank, call.flags, position + skipped) };
  });
  const isConst = ((callable.declaration?.traits ?? 0) & CTrait.Const) !== 0;
  const isVariadic = parametersOf(callable).some(({ flags }) => flags & ParameterFlag.Rest);
  const isBare = matches.filter(({ type }) => type.kind === 'variable').length;
  const penalty =
    (isConst === ((call.flags & CallFlag.ConstReceiver) !== 0) ? 0 : 1000) +
    (typeParametersOf(callable).length > 0 ? 100 : 0) +
    isBare * 2 +
    Number(isVariadic);
  return { callable, matches, penalty };
}

/** Whether `a` is surely the better function: no worse for any argument, and better in something. */
function beats(a: Candidate, b: Candidate): boolean {
  let isBetter = false;
  let mayTie = false;
  for (const [position, mine] of a.matches.entries()) {
    const theirs = b.matches[position];
    if (!theirs) continue;
    const isAlike = isSameType(mine.type, theirs.type) || (!isKnown(mine.type) && !isKnown(theirs.type));
    if (!isAlike && (mine.rank === Rank.Unsure || theirs.rank === Rank.Unsure)) {
      if (mine.rank > Rank.UserDefined) return false;
      // A template parameter takes anything exactly, but so might the other, and would then win the tie.
      if (mine.type.kind === 'variable') {
        mayTie = true;
        continue;
      }
    }
    const difference = mine.rank - theirs.rank || (isAlike ? mine.binding - theirs.binding : 0);
    if (difference > 0) return false;
    isBetter ||= difference < 0;
  }
  return isBetter || (!mayTie && a.penalty < b.penalty);
}

function isViable({ matches }: Candidate): boolean {
  return matches.every(({ rank }) => rank < Rank.No);
}

function isSure({ matches }: Candidate): boolean {
  return matches.every(({ rank }) => rank < Rank.Unsure);
}

function bestOf(candidates: readonly Candidate[]): Callable | undefined {
  return candidates.find((a) => candidates.every((b) => a === b || beats(a, b)))?.callable;
}

function takes(callable: Callable, args: readonly Argument[]): boolean {
  const fixed = args.filter(({ isSpread }) => !isSpread).length;
  const parameters = parametersOf(callable);
  const isVariadic = parameters.some(({ flags }) => flags & ParameterFlag.Rest);
  return !pairArguments(callable, args).problem && (isVariadic || fixed <= parameters.length);
}

/** The best overload. Without `checksTypes`, one that alone takes this many arguments is taken on trust. */
function select(
  overloads: readonly Callable[],
  args: readonly Argument[],
  call: LinkedExpr,
  linker: Linker,
  checksTypes = false,
) {
  const fitting = overloads.filter((callable) => takes(callable, args));
  if (fitting.length < 2 && !checksTypes) return fitting[0];
  const viable = fitting.map((callable) => weigh(callable, args, call, linker)).filter(isViable);
  if (viable.length > 1 && !viable.every(isSure)) linker.markInferred();
  return bestOf(viable);
}

/** The key of the namespace around a class, whose own key may start with its path and hold outer classes. */
export function namespaceKeysOf(value: Value): string[] {
  const type = pointeeOf(value) ?? value;
  if (type.kind !== 'instance' || type.declaration.file.isPrelude) return [];
  const { scope, file } = type.declaration;
  const parts = (scope.startsWith(`${file.path} `) ? scope.slice(file.path.length + 1) : scope).split('::');
  return parts[0] === GLOBAL_SCOPE ? parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('::')) : [];
}

/** The functions that argument-dependent lookup finds. */
function besideArguments(name: string, args: readonly Argument[], call: LinkedExpr, linker: Linker): Callable[] {
  const keys = new Set(args.flatMap((argument) => namespaceKeysOf(linker.concrete(argument.value()))));
  return [...keys].flatMap((key) => {
    const found = linker.member(scopeOf([key]), name, call);
    return found.kind === 'function' ? found.overloads : [];
  });
}

function atDefinition(choice: CallChoice, callable: Callable, call: LinkedExpr, linker: Linker): CallChoice {
  if (!callable.declaration) return { ...choice, callable };
  const declaration = definitionFor(callable.declaration, call.file, targetsAt(call, linker), linker);
  // Without a definition there is no symbol to point at, but the prototype still gives the result's type.
  if (!declaration) return { ...choice, callee: UNKNOWN, callable };
  // Only the body tells what `auto` returns.
  const signature = callable.signature.args[0]?.op === 'unknown' ? declaration.type : callable.signature;
  return { ...choice, callable: { ...callable, declaration, signature } };
}

function chooseOperator(name: string, args: readonly Argument[], call: LinkedExpr, linker: Linker): CallChoice {
  const [left, ...rest] = args;
  const receiver = linker.concrete(left?.value() ?? UNKNOWN);
  const member = receiver.kind === 'instance' ? linker.member(receiver, name, call) : UNKNOWN;
  const candidates = (member.kind === 'function' ? member.overloads : [])
    .filter((callable) => takes(callable, rest))
    .map((callable) => weigh(callable, rest, call, linker, 1));
  const own = bestOf(candidates.filter(isViable));

  // An implicit `operator=` competes unseen, so an argument of unknown type proves nothing there.
  if (own && (name !== 'operator=' || candidates.some((one) => one.callable === own && isSure(one)))) {
    return atDefinition({ callee: member, args: rest }, own, call, linker);
  }
  const free = name === 'operator=' || name === 'operator[]' ? [] : besideArguments(name, args, call, linker);
  const weighed = free.filter((one) => takes(one, args)).map((one) => weigh(one, args, call, linker));
  const best = bestOf(weighed.filter(isSure));
  return best ? atDefinition({ callee: NOTHING, args }, best, call, linker) : { callee: NOTHING, args };
}

function chooseConstructor(callee: Value, args: readonly Argument[], call: LinkedExpr, linker: Linker): CallChoice {
  const named = inhabitant(linker, callee);
  const special = named.kind === 'instance' ? specialize(named, linker) : named;
  const constructed = isKnown(special) ? special : named;
  const type = linker.concrete(constructed);
  const isImplicit = (call.flags & CallFlag.Implicit) !== 0;
  const declared = type.kind === 'instance' ? linker.lookup(type.declaration.members, CONSTRUCTOR) : [];
  if (type.kind !== 'instance' || type.declaration.traits & CTrait.Enum || (isImplicit && declared.length === 0)) {
    const isSilent = isImplicit || callee.kind === 'type';
    return {
      callee: isSilent ? NOTHING : withOrigin(callee, undefined),
      args,
      ...(!isImplicit && type.kind !== 'instance' && { constructed }),
    };
  }
  const choice = { callee, args, constructed };
  const found = linker.valueFrom(declared, Space.Value, bindingsOf(linker, type));
  if (found.kind !== 'function' || type.declaration.file.isPrelude) return choice;
  // A constructor may be implicit, inherited or take a braced list, so a wrong fit leaves the edge at the class.
  const callable = select(found.overloads, args, call, linker, true) ?? listConstructor(found.overloads, args, linker);
  return callable ? atDefinition(choice, callable, call, linker) : choice;
}

/** The one constructor that takes an `initializer_list`, for arguments that fit no other. */
function listConstructor(
  overloads: readonly Callable[],
  args: readonly Argument[],
  linker: Linker,
): Callable | undefined {
  const taking = overloads.filter(({ declaration }) =>
    /^\((?:const )?initializer_list<[^,]*(?:<.*>)?>&?\)$/.test(declaration?.tag ?? ''),
  );
  const isList = args.length > 0 && args.every((argument) => argument.value().kind === 'tuple');
  if (!isList || taking.length !== 1) return undefined;
  linker.markInferred();
  return taking[0];
}

export function chooseCall(call: LinkedExpr, linker: Linker): CallChoice {
  const args = argumentsOf(linker, call);
  const target = operand(call);
  if (target.op === 'operator') return chooseOperator(target.name, args, call, linker);
  const callee = linker.evaluate(target);
  if (call.op === 'construct' || callee.kind === 'type') return chooseConstructor(callee, args, call, linker);

  let overloads = linker.functionOf(pointeeOf(callee) ?? callee, call)?.overloads ?? [];
  const first = overloads[0]?.declaration;
  const isFree =
    overloads.length === 0 ? !callee.origin : first?.scope.startsWith(GLOBAL_SCOPE) && !(first.traits & CTrait.Macro);
  if (call.file.language === 'cpp' && target.op === 'name' && isFree) {
    const more = besideArguments(target.name, args, call, linker);
    overloads = [
      ...overloads,
      ...more.filter((one) => !overloads.some(({ signature }) => signature === one.signature)),
    ];
  }
  const [only, rival] = overloads;
  if (!only) return { callee: call.flags & CallFlag.Implicit && !callee.origin ? NOTHING : callee, args };
  if (!rival) return atDefinition({ callee, args, problem: pairArguments(only, args).problem }, only, call, linker);
  const callable = select(overloads, args, call, linker);
  if (callable) return atDefinition({ callee, args }, callable, call, linker);
  // The overloads mostly agree on their result, so the first that fits stands in for it.
  linker.markInferred();
  return { callee, args, callable: overloads.find((one) => takes(one, args)) ?? only, isAmbiguous: true };
}
