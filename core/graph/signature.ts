/** A callable's parameters as data. They are read from its file's summary, so every language that links has them. */
import type { Declaration } from '../facts/declaration.js';
import { type Expr, ParameterFlag } from '../facts/expr.js';

export interface SymbolParameter {
  /** Empty, or a stand-in such as `#0`, where the source gives none. */
  readonly name: string;
  /** A call must give it: it has no default, and is no rest. */
  readonly isRequired: boolean;
  /** It takes all remaining arguments: the named ones if `isNamedOnly`, else the positional ones. */
  readonly isRest: boolean;
  readonly isNamedOnly: boolean;
  /** The simple names in its declared type: `Map` and `User` for `Map<User, User>`. Built-in types may be absent. */
  readonly typeNames: readonly string[];
}

export interface Signature {
  /** What a caller passes, so without a `self`. */
  readonly parameters: readonly SymbolParameter[];
  /** The simple names in its declared result type. */
  readonly resultTypeNames: readonly string[];
}

/** These hold what a type was guessed from, and not the type as it is written. */
const GUESSED = new Set(['inferred', 'parameterOf', 'typeVariable']);
/** Their operands only say where the name is sought. */
const LOOKUPS = new Set(['name', 'member', 'declared']);

const hasTypeName = ({ op, name }: Expr) => name !== '' && op !== 'parameter' && !GUESSED.has(op);

/** The types inside a type. A language's own named operation, such as a slice, holds only its `instance` operands. */
function innerTypesOf(type: Expr): readonly Expr[] {
  if (GUESSED.has(type.op) || LOOKUPS.has(type.op)) return [];
  return hasTypeName(type) ? type.args.filter(({ op }) => op === 'instance' || op === type.op) : type.args;
}

function typeNamesIn(types: readonly Expr[]): string[] {
  const parts = new Set(types);
  for (const part of parts) for (const inner of innerTypesOf(part)) parts.add(inner);
  return [...new Set([...parts].filter(hasTypeName).map(({ name }) => name))];
}

/** `forms` holds what each signature has at one position. */
function parameterOf(forms: readonly (Expr | undefined)[]): SymbolParameter {
  const present = forms.filter((form) => form !== undefined);
  const has = (flags: number) => present.some((form) => form.flags & flags);
  const isRest = has(ParameterFlag.Rest | ParameterFlag.NamedRest);
  return {
    name: present[0]?.name ?? '',
    isRequired: present.length === forms.length && !isRest && !has(ParameterFlag.Optional),
    isRest,
    isNamedOnly: has(ParameterFlag.NamedOnly | ParameterFlag.NamedRest),
    typeNames: typeNamesIn(present),
  };
}

/** A function that is assigned to an annotated variable has its signature as the last operand of a wrapper. */
function signatureIn({ type }: Declaration): Expr | [] {
  return [type, type.args.at(-1)].find((one) => one?.op === 'signature') ?? [];
}

/**
 * Takes the declarations of one symbol. Overloads that share it are joined into a signature that takes what any of
 * them takes. Declarations under other names or traits are views for other callers, and are left out.
 */
export function signatureOf(declarations: readonly Declaration[]): Signature | undefined {
  const [own] = declarations;
  const signatures = declarations
    .filter(({ scope, name, traits }) => scope === own?.scope && name === own.name && traits === own.traits)
    .flatMap(signatureIn);
  if (signatures.length === 0) return undefined;
  const lists = signatures.map(({ args, flags: count }) =>
    args.slice(1, count + 1).filter(({ flags }) => !(flags & ParameterFlag.Receiver)),
  );
  const longest = lists.reduce((a, b) => (b.length > a.length ? b : a));
  return {
    parameters: longest.map((_, position) => parameterOf(lists.map((list) => list[position]))),
    resultTypeNames: typeNamesIn(signatures.flatMap(({ args }) => args.slice(0, 1))),
  };
}
