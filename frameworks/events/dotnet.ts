import { type Bus, defineKeys, receives, sends } from 'spangraph/framework';
import { firstParameterOf, methodsNamed, SCHEDULES } from './shared.js';

const REQUESTS: Bus = { name: 'mediator requests', carries: 'call' };
const NOTIFICATIONS: Bus = { name: 'mediator notifications', carries: 'event' };

/** MediatR, and the mediators and buses that have its shape, such as MassTransit. */
const mediatr = defineKeys({
  name: 'mediatr',
  *extract(file) {
    for (const at of file.calls) {
      const [, verb] = /^(Send|Publish)(Async)?$/.exec(at.name) ?? [];
      if (verb) yield sends({ at, bus: verb === 'Send' ? REQUESTS : NOTIFICATIONS, type: at.argument(0) });
    }
    for (const { method: handler, owner } of methodsNamed(file, /^(Handle(Async)?|Consume)$/)) {
      const head = file.source.text.slice(owner.nameStart, handler.start);
      const parameter = firstParameterOf(file, handler);
      // A consumer is given a `ConsumeContext<T>`.
      const type = handler.name === 'Consume' ? parameter?.args[0]?.args[1] : parameter;
      if (/I(Request|Command|Query)Handler<|IConsumer</.test(head))
        yield receives({ at: handler, bus: REQUESTS, type, handler });
      if (/I(Notification|\w*Event)Handler<|IConsumer</.test(head))
        yield receives({ at: handler, bus: NOTIFICATIONS, type, handler });
    }
  },
});

const DELEGATES: Bus = { name: 'delegates', carries: 'event', keepsOneSide: true };

/** The other side of an event is `+=`, which the language records as a stored function. */
const events = defineKeys({
  name: 'dotnet-events',
  *extract(file) {
    for (const at of file.calls) {
      if (/^Invoke(Async)?$/.test(at.name)) yield sends({ at, bus: DELEGATES, symbol: at.receiver });
    }
    for (const { method: handler, owner } of methodsNamed(file, /^Execute(Async)?$/)) {
      const isHosted = /\b(BackgroundService|IJob)\b/.test(owner.signature);
      if (isHosted) yield receives({ at: handler, bus: SCHEDULES, text: owner.name, handler });
    }
  },
});

export default [mediatr, events];
