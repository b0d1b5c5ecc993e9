import {
  type Bus,
  type Call,
  defineKeys,
  type Expr,
  type FrameworkFile,
  itemsOf,
  type KeyStatement,
  queues,
  receives,
  type SyntaxNode,
  sends,
  textOf,
  Written,
} from 'spangraph/framework';
import { firstParameterOf, methodsNamed, SCHEDULES } from './shared.js';

const EVENTS: Bus = { name: 'laravel events', carries: 'event' };
const COMMANDS: Bus = { name: 'artisan', carries: 'job' };
const HANDLES = ['handle', '__invoke'];
const NOTIFIES = ['via', 'toMail', 'toDatabase', 'toArray', 'toBroadcast', 'toSlack'];
const MAILS = ['build', 'envelope', 'content', 'attachments'];

/** `Job::dispatch(...)` is about its class, and `Bus::dispatch($job)` and `dispatch($job)` about their argument. */
function subjectsOf(call: Call): (Expr | undefined)[] {
  const scope = call.node.field('scope')?.text;
  const isFacade = scope === undefined || /(Bus|Event|Dispatcher|Queue)$/.test(scope);
  const mayBeOwn = scope !== undefined && !/^\\?(Bus|Event|Queue)$/.test(scope);
  return [isFacade ? call.argument(0) : undefined, mayBeOwn ? call.receiver : undefined];
}

const commandIn = (line: string | undefined) => /^[\w:-]+/.exec(line?.trim() ?? '')?.[0];

function* sentBy(at: Call): Generator<KeyStatement> {
  const { name } = at;
  const facade = at.chain[0]?.node.field('scope')?.text.replace(/.*\\/, '');
  const first = at.argument(0);
  if (/^dispatch/.test(name)) {
    for (const subject of subjectsOf(at)) {
      yield queues({ at, target: subject, members: HANDLES });
      yield sends({ at, bus: EVENTS, text: subject, type: subject });
    }
  } else if (name === 'event' || name === 'broadcast') yield sends({ at, bus: EVENTS, text: first, type: first });
  else if (name === 'job' || (facade === 'Bus' && /^(chain|batch)$/.test(name)))
    yield queues({ at, target: first, members: HANDLES });
  else if (/^notify(Now)?$/.test(name)) yield queues({ at, target: first, members: NOTIFIES });
  else if (facade === 'Notification' && /^send(Now)?$/.test(name))
    yield queues({ at, target: at.argument(1), members: NOTIFIES });
  else if (facade === 'Mail' && /^(send|queue|later)$/.test(name))
    yield queues({ at, target: at.argument(-1), members: MAILS });
  else if (facade === 'Artisan' ? /^(call|queue)$/.test(name) : name === 'command')
    yield sends({ at, bus: COMMANDS, text: commandIn(at.text(0)) });
  else if (name === 'listen' && at.args.length > 1) {
    // A listener may be `[Listener::class, 'method']`.
    const [handler, method] = itemsOf(at.argument(1));
    yield receives({
      at,
      bus: EVENTS,
      text: first,
      type: first,
      handler,
      members: method ? [textOf(method) ?? ''] : HANDLES,
    });
  }
}

/** `protected $listen = [Event::class => [Listener::class]]` and `protected $signature = 'name {argument}'`. */
function* declaredBy(file: FrameworkFile, property: SyntaxNode): Generator<KeyStatement> {
  const [name, value] = property.children;
  const classOf = (node: SyntaxNode | undefined) => file.exprAt(node?.children[0]);
  if (name?.text === '$signature') {
    const handler = methodsNamed(file, /^(handle|__invoke)$/)[0]?.method;
    yield receives({ at: property, bus: COMMANDS, text: commandIn(new Written(value).word?.text), handler });
  }
  for (const entry of name?.text === '$listen' ? (value?.children ?? []) : []) {
    const [event, listeners] = entry.children;
    for (const { node: at } of new Written(listeners).items) {
      if (at) yield receives({ at, bus: EVENTS, type: classOf(event), handler: classOf(at), members: HANDLES });
    }
  }
}

const laravel = defineKeys({
  name: 'laravel-events',
  *extract(file) {
    for (const call of file.calls) yield* sentBy(call);
    for (const property of file.source.root?.descendants('property_element') ?? []) yield* declaredBy(file, property);
    for (const { method: handler, owner } of methodsNamed(file, /^(handle|__invoke)/)) {
      // Listeners are discovered by their folder and the type of their parameter.
      if (/(^|\/)Listeners\//.test(file.path))
        yield receives({ at: handler, bus: EVENTS, type: firstParameterOf(file, handler), handler });
      else if (/(^|\/)Jobs\//.test(file.path) && HANDLES.includes(handler.name))
        yield receives({ at: handler, bus: SCHEDULES, text: owner.name, handler });
    }
  },
});

export default [laravel];
