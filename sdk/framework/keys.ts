/**
 * Helpers for events, jobs and remote calls, whose two sides meet at a key: a text, a type or a symbol. A framework
 * says what each file sends and receives, and one link pass traces the keys and joins the sides.
 */

import type { SymbolDraft } from '../../core/extract/drafts.js';
import { isSymbolDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import { type Expr, x } from '../../core/facts/expr.js';
import type { Framework } from '../../core/plugin/language.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';
import { defineChannel, isExpr } from './channel.js';
import { Call, FrameworkFile } from './file.js';
import { inlineHandler, spelling } from './inline.js';

/** Only statements of one bus meet. */
export interface Bus {
  readonly name: string;
  /**
   * An `event` is a node once it has both sides, and a `job` is an entry point even if nothing sends it. A `call` has no
   * node: its sender leads straight to its receiver. A `callback` is a function that is stored in the key's symbol.
   */
  readonly carries: 'event' | 'job' | 'call' | 'callback';
  /** Keeps a key that is only sent or only received: always if it is a symbol, and a text if several files have it. */
  readonly keepsOneSide?: boolean;
  /** Its keys have no object to tell them apart, so only texts that join words, as `order.paid` does, count. */
  readonly needsDistinctText?: boolean;
  /** If a key's value is an object, the first of these fields holds the text, or else its constructor's first argument. */
  readonly fields?: readonly string[];
  /** Packages whose objects are all one place to meet, with a name for that place. */
  readonly sharedBy?: Readonly<Record<string, string>>;
  /** `on` must be made by one of these packages, and is known by the text that its maker is given first. */
  readonly namedBy?: readonly string[];
}

interface Placed {
  readonly at: Call | SyntaxNode | SymbolDraft | { readonly start: number };
}

export interface KeyOptions extends Placed {
  readonly bus: Bus;
  /** A text or a list of them; or an enum's member. A receiver of '' takes every text. */
  readonly text?: string | Expr | undefined;
  /** A class, or a value of one. Its receivers take its subclasses too. */
  readonly type?: Expr | undefined;
  /** A variable or a field, which then stands for the key itself. */
  readonly symbol?: Expr | undefined;
  /** The sides must agree on this object, or on its class. */
  readonly on?: Expr | undefined;
  /** The sides must agree on this text, such as the name of a queue. */
  readonly within?: string | Expr | undefined;
}

export interface ReceiveOptions extends KeyOptions {
  /** Without the key, it is the symbol around `at`. */
  readonly handler?: Expr | SymbolDraft | undefined;
  /** The methods that run, if the handler is a class or an object. */
  readonly members?: readonly string[] | undefined;
  /** How many of the handler's first parameters the framework fills by itself. */
  readonly supplies?: number | undefined;
}

export interface QueueOptions extends Placed {
  readonly target: Expr | undefined;
  /** The methods that run. With these, the target is a class or an object, and otherwise a function. */
  readonly members?: readonly string[] | undefined;
  /** All that the target is passed, if that is known. */
  readonly args?: readonly Expr[] | undefined;
}

export type KeyStatement =
  | (KeyOptions & { readonly kind: 'sends' })
  | (ReceiveOptions & { readonly kind: 'receives' })
  | (QueueOptions & { readonly kind: 'queues' });

/** Code sends a key: it emits an event, adds a job by name, or calls a remote procedure. */
export const sends = (options: KeyOptions): KeyStatement => ({ ...options, kind: 'sends' });
/** A handler runs when a key is sent. */
export const receives = (options: ReceiveOptions): KeyStatement => ({ ...options, kind: 'receives' });
/** Code names a function or a class that is to run later. It needs no key. */
export const queues = (options: QueueOptions): KeyStatement => ({ ...options, kind: 'queues' });

const EXPRESSIONS = ['text', 'type', 'symbol', 'on', 'within', 'handler', 'target'] as const;

/** A statement as the link pass gets it. If a receiver has no `handler`, the finding's own symbol is the handler. */
export interface KeyFinding
  extends Readonly<Partial<Record<(typeof EXPRESSIONS)[number], Expr>>>,
    Pick<ReceiveOptions, 'members' | 'supplies'> {
  readonly kind: KeyStatement['kind'];
  readonly bus?: Bus;
  /** A call that holds the `args`. */
  readonly passes?: Expr;
  /** Nothing but a call of its name suggests that `symbol` holds a function, and that may be a namesake's call. */
  readonly needsCall?: boolean;
}

export const keysChannel = defineChannel<KeyFinding>('keys');

function check({ kind, at, ...fields }: KeyStatement & Record<string, unknown>): void {
  if (!['sends', 'receives', 'queues'].includes(kind))
    throw new TypeError('extract must yield what sends(), receives() or queues() gives');
  if (typeof at?.start !== 'number') throw new TypeError(`${kind}() needs at: the call that it was read from`);
  if (kind === 'queues' && !('target' in fields)) throw new TypeError('queues() needs target');
  if (kind !== 'queues' && !(fields.bus as Bus | undefined)?.carries)
    throw new TypeError(`${kind}() needs bus: its name, and what it carries`);
  if (kind !== 'queues' && !['text', 'type', 'symbol'].some((field) => field in fields))
    throw new TypeError(`${kind}() needs text, type or symbol`);
}

function record(file: FrameworkFile, statement: KeyStatement): void {
  check({ ...statement });
  const { kind, at, args, ...fields }: Placed & Pick<KeyFinding, 'kind'> & Record<string, unknown> = { ...statement };
  // A field that is given as undefined was not written, as with a call that lacks a receiver.
  if (EXPRESSIONS.some((field) => field in fields && (fields[field] ?? x.unknown) === x.unknown)) return;
  const from = isSymbolDraft(fields.handler) ? fields.handler : undefined;
  if (from) fields.handler = undefined;
  for (const field of EXPRESSIONS) {
    const value = fields[field];
    if (typeof value === 'string') fields[field] = x.literal(value);
    else if (value && !isExpr(value)) throw new TypeError(`${field} of ${kind}() must be text or an expression`);
  }
  const finding: KeyFinding = { ...fields, kind, passes: Array.isArray(args) ? x.call(x.unknown, args) : undefined };
  const { handler, text, type, symbol, within, on } = finding;
  const name = [text, type, symbol, within, on?.op === 'call' ? on.args[0] : on].map(spelling).find(Boolean) ?? '';
  const inline = inlineHandler(file, handler, name, at instanceof Call ? at : undefined);
  const start = isSymbolDraft(at) ? at.nameStart : at.start;
  keysChannel.report(file.source, { start }, { ...finding, handler: inline?.expr ?? handler }, from);
}

export interface KeysSpec extends Pick<Framework, 'name' | 'languages' | 'packages'> {
  extract(file: FrameworkFile): Iterable<KeyStatement>;
}

export function defineKeys({ extract, ...spec }: KeysSpec): Framework {
  return {
    ...spec,
    extract(source) {
      const file = FrameworkFile.of(source);
      const statements = extract(file);
      if (!statements?.[Symbol.iterator]) throw new TypeError('extract must be a generator, or return a list');
      // A test's listeners are no part of the application, but what a test sends runs the real handlers.
      for (const statement of statements) if (!source.isTest || statement?.kind !== 'receives') record(file, statement);
    },
  };
}

/** Lowers a template's handler for a component's event, and stores the function that it names or calls in that event. */
export function storeHandler(file: FileBuilder, event: Expr, lower: () => unknown): void {
  const known = file.references.length;
  lower();
  const added = file.references.slice(known);
  // The outermost call comes last.
  const call = added.findLast(({ expr }) => expr.op === 'call')?.expr;
  file.holds(event, call ? call.args[0] : added.at(-1)?.expr);
}
