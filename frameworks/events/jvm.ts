import {
  type Bus,
  type Call,
  defineKeys,
  type Expr,
  type FrameworkFile,
  receives,
  sends,
  x,
} from 'spangraph/framework';
import { firstParameterOf, methodsNamed, SCHEDULES } from './shared.js';

const EVENTS: Bus = { name: 'jvm events', carries: 'event' };
const LISTENS = /^((Transactional)?EventListener|ApplicationModuleListener|Subscribe)$/;

/** The classes that an annotation lists. A class literal's own value is of the type `Class`. */
function classesIn({ source }: FrameworkFile, { node, start }: Call): Expr | undefined {
  const listed = source.references.filter(
    ({ at }) => at.start > start && at.end < node.end && /^(\.|::)class\b/.test(source.text.slice(at.end, at.end + 8)),
  );
  return listed.length > 0 ? x.tuple(listed.map(({ expr }) => expr)) : undefined;
}

/** Spring's events, and those of Guava's and greenrobot's `EventBus`. */
const events = defineKeys({
  name: 'spring-events',
  *extract(file) {
    for (const at of file.calls) {
      const { name, decorates: handler } = at;
      if (handler && LISTENS.test(name)) {
        const type = classesIn(file, at) ?? firstParameterOf(file, handler);
        yield receives({ at, bus: EVENTS, type, handler });
      } else if (handler && name === 'Scheduled') yield receives({ at, bus: SCHEDULES, text: handler.name, handler });
      else if (/^(publishEvent|registerEvent|post)$/.test(name)) yield sends({ at, bus: EVENTS, type: at.argument(0) });
    }
    for (const { method } of methodsNamed(file, /^onApplicationEvent$/))
      yield receives({ at: method, bus: EVENTS, type: firstParameterOf(file, method), handler: method });
  },
});

const BROKER: Bus = { name: 'broker', carries: 'job' };

const messaging = defineKeys({
  name: 'spring-messaging',
  *extract(file) {
    for (const at of file.calls) {
      const { name, decorates: handler } = at;
      if (handler && /^(Kafka|Rabbit|Jms|Sqs)Listener$/.test(name)) {
        const text = at.argument('topics', 'queues', 'destination', 'value', 0);
        yield receives({ at, bus: BROKER, text, handler });
      } else if (
        /^(send|convertAndSend)$/.test(name) &&
        /template$/i.test(at.receiver?.name ?? '') &&
        at.args.length > 1
      )
        yield sends({ at, bus: BROKER, text: at.argument(0) });
    }
  },
});

export default [events, messaging];
