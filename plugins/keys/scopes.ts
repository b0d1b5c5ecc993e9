/** Where two sides must meet for an equal key to join them: on one emitter, or in one queue. */
import {
  argumentOf,
  type Bus,
  type Choices,
  type Found,
  HOLE,
  hasSymbol,
  isCall,
  isInPackage,
  type KeyFinding,
  type LinkedExpr,
  operand,
  optionsOf,
  type Term,
  type Tracer,
  type Value,
} from 'spangraph/framework';
import { classesOf, idOf } from './spots.js';

export interface Scope {
  /** Its own, and then those of its supertypes. */
  readonly ids: readonly string[];
  readonly label: string;
  readonly choices: Choices;
}

function named(tracer: Tracer, expr: LinkedExpr | undefined, choices: Choices): Scope[] {
  const texts = tracer.texts(expr, choices).filter(({ text }) => text && !text.includes(HOLE));
  return texts.map(({ text, choices }) => ({ ids: [text], label: text, choices }));
}

function packageOf(value: Value, packages: readonly string[]): string | undefined {
  const paths = optionsOf(value).flatMap((one) => (one.kind === 'external' ? one.path : []));
  return packages.find((name) => paths.some((path) => isInPackage(path, name)));
}

/** An object of the repository is known by its class, and one of a package that has a single bus by that. */
function byType(tracer: Tracer, { expr, choices }: Term, { sharedBy = {} }: Bus): Scope[] {
  const value = tracer.valueOf(expr);
  const shared = sharedBy[packageOf(value, Object.keys(sharedBy)) ?? ''];
  if (shared) return [{ ids: [shared], label: '', choices }];
  return classesOf(tracer, value).map((lineage) => ({
    ids: lineage.map(({ members }) => members),
    label: '',
    choices,
  }));
}

/** Any other is known by the variable that it was first put in, by a dependency's name for it, or by its maker. */
function byOrigin(tracer: Tracer, { expr, choices, variable }: Term): Scope[] {
  const value = tracer.valueOf(expr);
  const holder = [variable, value.origin].find(hasSymbol);
  const isName = expr.op === 'name' || expr.op === 'member';
  const outside = isName && (value.kind === 'external' || value.origin?.file.isPrelude);
  const foreign = outside && ((value.kind === 'external' && value.path) || expr.name);
  const made = isCall(expr) && `${expr.file.path} ${operand(expr).name}`;
  const id = holder ? idOf(holder) : foreign || made;
  return id ? [{ ids: [id], label: '', choices }] : [];
}

function byGivenName(tracer: Tracer, on: LinkedExpr, packages: readonly string[], choices: Choices): Scope[] {
  const isMaker = ({ expr }: Term) => isCall(expr) && packageOf(tracer.valueOf(operand(expr)), packages);
  const names = tracer
    .trace(on, choices)
    .filter(isMaker)
    .map((made) => named(tracer, argumentOf(made.expr, 0), made.choices));
  // A type may lead into a factory without the call of it, and so to the name of every queue that it makes.
  return names.flatMap((some) => (some.length === 1 ? some : [])).map((one) => ({ ...one, choices }));
}

export function scopesOf(tracer: Tracer, { on, within }: Found<KeyFinding>, bus: Bus, choices: Choices): Scope[] {
  if (within) return named(tracer, within, choices);
  if (!on) return [{ ids: [''], label: '', choices }];
  if (bus.namedBy) return byGivenName(tracer, on, bus.namedBy, choices);
  const typed = byType(tracer, { expr: on, choices }, bus);
  if (typed.length > 0) return typed;
  const { origin } = tracer.valueOf(on);
  if (origin?.file.isPrelude) return byOrigin(tracer, { expr: on, choices });
  const traced = tracer.trace(on, choices).flatMap((term) => {
    const own = byType(tracer, term, bus);
    return own.length > 0 ? own : byOrigin(tracer, term);
  });
  // Who passed the object says nothing of who sends on it.
  return traced.map((one) => ({ ...one, choices }));
}
