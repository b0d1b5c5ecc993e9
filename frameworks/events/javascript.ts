import {
  type Bus,
  type Call,
  defineKeys,
  type Expr,
  type FrameworkFile,
  fieldOf,
  type KeyStatement,
  receives,
  type SymbolDraft,
  sends,
  x,
} from 'spangraph/framework';
import { EMITTER } from './conventions.js';
import { SCHEDULES } from './shared.js';

const BULL: Bus = { name: 'bull', carries: 'job', namedBy: ['bull', 'bullmq'] };
const IN_BULK: Bus = { ...BULL, fields: ['name'] };

/** The queue's name in `@InjectQueue(NAME) private queue: Queue`, by the name of the field. */
function injectedQueues(file: FrameworkFile): Map<string | undefined, Expr | undefined> {
  const fieldAfter = ({ node }: Call) => /(\w+)\s*[!?]?:/.exec(file.source.text.slice(node.end, node.end + 200))?.[1];
  return new Map(
    file.calls.flatMap((call) => (call.name === 'InjectQueue' ? [[fieldAfter(call), call.argument(0)]] : [])),
  );
}

const nameIn = (options: Expr | undefined) => (options?.op === 'shape' ? fieldOf(options, 'name') : options);

/** `@Processor` on a class, with `@Process` on its methods or else one `process` for every job. */
function* processorOf(file: FrameworkFile, at: Call, type: SymbolDraft): Generator<KeyStatement> {
  const within = nameIn(at.argument(0));
  const methods = file.decorators.filter(
    ({ name, decorates }) => name === 'Process' && decorates && file.ownerOf(decorates) === type,
  );
  for (const method of methods)
    yield receives({
      at: method,
      bus: BULL,
      within,
      text: nameIn(method.argument(0)) ?? '',
      handler: method.decorates,
    });
  if (methods.length === 0)
    yield receives({ at, bus: BULL, within, text: '', handler: file.nameOf(type), members: ['process'] });
}

/** This only spares work: the pass checks that Bull made the receiver. A set's `add` takes one argument, a named job two. */
function mayBeOnQueue(file: FrameworkFile, { name, args, node, start }: Call): boolean {
  if (name === 'addBulk' || (name === 'add' && args.length > 1)) return true;
  return /queue/i.test(node.text.slice(0, start - node.start)) || file.imports(BULL.namedBy ?? []);
}

const bull = defineKeys({
  name: 'bull',
  *extract(file) {
    const injected = injectedQueues(file);
    for (const at of file.calls) {
      const { name, receiver: on, decorates } = at;
      const queue = injected.has(on?.name) ? { within: injected.get(on?.name) } : { on };
      if (name === 'Processor' && decorates) yield* processorOf(file, at, decorates);
      else if (name === 'Worker' && file.imports(['bullmq']))
        yield receives({ at, bus: BULL, within: at.argument(0), text: '', handler: at.argument(1) });
      else if (!('within' in queue) && !mayBeOnQueue(file, at)) continue;
      else if (name === 'addBulk') yield sends({ at, bus: IN_BULK, ...queue, text: at.argument(0) });
      else if (name === 'add') {
        // Bull lets a job go without a name, and then takes its data first.
        yield sends({ at, bus: BULL, ...queue, text: at.args.length > 1 ? at.argument(0) : '' });
      } else if (name === 'process') {
        // A name and a concurrency may both come before the handler.
        const [first, ...others] = at.args;
        const isNamed = others.length > 1 || (others.length > 0 && !/^\d+$|concurrency/i.test(first?.name ?? ''));
        const text = isNamed && at.text(0) !== '*' ? first : '';
        yield receives({ at, bus: BULL, ...queue, text, handler: at.argument(-1) });
      }
    }
  },
});

const COMMANDS: Bus = { name: 'nest commands', carries: 'call' };
const DOMAIN_EVENTS: Bus = { name: 'nest domain events', carries: 'event' };
const PATTERNS: Bus = { name: 'nest patterns', carries: 'event', fields: ['cmd'] };

function* decorated(file: FrameworkFile, at: Call, handler: SymbolDraft): Generator<KeyStatement> {
  const text = at.argument(0);
  switch (at.name) {
    case 'OnEvent':
      return yield receives({ at, bus: EMITTER, within: 'nestjs', text, handler });
    case 'SubscribeMessage':
      return yield receives({ at, bus: EMITTER, within: 'socket.io', text, handler });
    case 'EventPattern':
    case 'MessagePattern':
      return yield receives({ at, bus: PATTERNS, text, handler });
    case 'Cron':
    case 'Interval':
    case 'Timeout':
      return yield receives({ at, bus: SCHEDULES, text: handler.name, handler });
    case 'CommandHandler':
    case 'QueryHandler':
      return yield receives({ at, bus: COMMANDS, type: text, handler: file.nameOf(handler), members: ['execute'] });
    case 'EventsHandler':
      yield receives({
        at,
        bus: DOMAIN_EVENTS,
        type: x.tuple(at.args),
        handler: file.nameOf(handler),
        members: ['handle'],
      });
  }
}

const nest = defineKeys({
  name: 'nest-events',
  *extract(file) {
    const [hasCqrs, hasClients] = [file.imports(['@nestjs/cqrs']), file.imports(['@nestjs/microservices'])];
    for (const at of file.calls) {
      if (at.decorates) yield* decorated(file, at, at.decorates);
      else if (hasCqrs && at.name === 'execute') yield sends({ at, bus: COMMANDS, type: at.argument(0) });
      else if (hasCqrs && /^(publish(All)?|apply)$/.test(at.name))
        yield sends({ at, bus: DOMAIN_EVENTS, type: at.argument(0) });
      else if (hasClients && /^(emit|send)$/.test(at.name)) yield sends({ at, bus: PATTERNS, text: at.argument(0) });
    }
  },
});

const OUTPUTS: Bus = { name: 'outputs', carries: 'event', keepsOneSide: true };

/** The other side is in templates, which store their handlers in the output. */
const angular = defineKeys({
  name: 'angular-outputs',
  *extract(file) {
    for (const at of file.calls) if (at.name === 'emit') yield sends({ at, bus: OUTPUTS, symbol: at.receiver });
  },
});

export default [bull, nest, angular];
