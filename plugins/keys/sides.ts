/** What the statements of one file come to, once their keys and handlers are traced. It is kept between updates. */
import {
  argumentsOf,
  type Bus,
  declarationOf,
  type Found,
  type KeyFinding,
  keysChannel,
  type LinkedDeclaration,
  NO_CHOICES,
  type PassContext,
  pairArguments,
  Tracer,
} from 'spangraph/framework';
import { handlersOf } from './handlers.js';
import { type Key, keysOf } from './keys.js';
import { scopesOf } from './scopes.js';
import { classesOf, type Spot, spotOf } from './spots.js';

export interface Side extends Omit<Key, 'choices'> {
  readonly bus: Pick<Bus, 'name' | 'carries' | 'keepsOneSide'>;
  /** Where it meets the other side: its own place, and then those of its supertypes. */
  readonly scopes: readonly string[];
  readonly at: Spot;
}

export interface Receiver extends Side {
  readonly handler: Spot;
}

export interface Queued {
  readonly at: Spot;
  readonly target: Spot;
  readonly name: string;
  /** Why the arguments do not fit, or ''. */
  readonly problem: string;
}

export interface Sides {
  readonly senders: Side[];
  readonly receivers: Receiver[];
  readonly queued: Queued[];
}

/** A value that passes through much of a program is no key or callback, and would take minutes to follow. */
const STEPS_FOR_KEY = 3000;
const STEPS_FOR_CALLBACK = 600;

type Statement = Found<KeyFinding>;

function problemOf(tracer: Tracer, { passes }: Statement, declaration: LinkedDeclaration): string {
  const value = passes && tracer.attempt(() => tracer.linker.valueFrom([declaration]));
  const callable = value?.kind === 'function' ? value.overloads[0] : undefined;
  if (!passes || !callable) return '';
  const isOwn = ({ kind, slot }: Statement) => kind === 'receives' && slot === declaration.slot;
  const supplies = keysChannel.read(tracer.context, declaration.file.path).find(isOwn)?.supplies;
  // Only a declared job is known to get its arguments as they were passed.
  if (supplies === undefined) return '';
  const supplied = Array.from({ length: supplies }, () => ({
    name: '',
    isSpread: false,
    value: () => tracer.valueOf(passes),
  }));
  return pairArguments(callable, [...supplied, ...argumentsOf(tracer.linker, passes)]).problem;
}

function queuedBy(tracer: Tracer, statement: Statement): Queued[] {
  const { target, members } = statement;
  const handlers = target ? handlersOf(tracer, { expr: target, choices: NO_CHOICES }, members) : [];
  return handlers.flatMap((handler) => {
    const { declaration } = handler;
    if (!declaration || (members && !handler.isMember)) return [];
    const at = spotOf(tracer.writerOf(handler) ?? statement);
    return {
      at,
      target: spotOf(declaration),
      name: declaration.name,
      problem: problemOf(tracer, statement, declaration),
    };
  });
}

function* sidesOf(tracer: Tracer, statement: Statement, bus: Bus): Generator<Side | Receiver> {
  const { kind, handler, members } = statement;
  const { name, carries, keepsOneSide } = bus;
  for (const { choices, ...key } of keysOf(tracer, statement, bus)) {
    for (const scope of scopesOf(tracer, statement, bus, choices)) {
      // Where a wrapper is handed the key, the side is the code that wrote it.
      const writer = tracer.writerOf({ text: '', choices: scope.choices });
      const at = spotOf(writer ?? statement);
      const side = {
        ...key,
        label: key.label || scope.label,
        bus: { name, carries, keepsOneSide },
        scopes: scope.ids,
        at,
      };
      if (kind === 'sends') yield side;
      else if (!handler) yield { ...side, handler: spotOf(statement) };
      else {
        for (const found of handlersOf(tracer, { expr: handler, choices: scope.choices }, members)) {
          // A lambda that a wrapper is handed has no symbol, so the code around it stands in.
          const own = found.declaration ?? (carries === 'callback' ? undefined : tracer.writerOf(found));
          if (own) yield { ...side, handler: spotOf(own) };
        }
      }
    }
  }
}

/** A parameter may be named like a callback and hold an object, as one for a compiler's `Func` node does. */
function storesNoFunction(tracer: Tracer, { bus, handler }: Statement): boolean {
  if (bus?.carries !== 'callback' || !handler) return false;
  const isObject = ({ file, slot }: LinkedDeclaration) =>
    tracer.context.symbolsIn(file.path).some((one) => one.slot === slot && /^(class|struct)$/.test(one.kind));
  return classesOf(tracer, tracer.valueOf(handler)).some(([own]) => own && isObject(own));
}

function isNeverCalled(tracer: Tracer, { needsCall, symbol }: Statement): boolean {
  const holder = needsCall && symbol ? declarationOf(tracer.valueOf(symbol)) : undefined;
  return holder !== undefined && tracer.context.filesCalling(holder).length === 0;
}

export function sidesIn(context: PassContext, path: string): Sides {
  const tracer = new Tracer(context);
  const sides: Sides = { senders: [], receivers: [], queued: [] };
  for (const statement of keysChannel.read(context, path)) {
    if (isNeverCalled(tracer, statement) || storesNoFunction(tracer, statement)) continue;
    tracer.allow(statement.bus?.carries === 'callback' ? STEPS_FOR_CALLBACK : STEPS_FOR_KEY);
    if (!statement.bus) sides.queued.push(...queuedBy(tracer, statement));
    for (const side of statement.bus ? sidesOf(tracer, statement, statement.bus) : []) {
      if ('handler' in side) sides.receivers.push(side);
      else sides.senders.push(side);
    }
  }
  return sides;
}
