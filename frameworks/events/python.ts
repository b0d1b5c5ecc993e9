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
  sends,
  Written,
  x,
} from 'spangraph/framework';

const TASKS: Bus = { name: 'python tasks', carries: 'job' };
const TASK_PACKAGES = ['celery', 'dramatiq', 'huey', 'django_rq', 'rq', 'django.tasks'];
const DECLARES_TASK = /^(task|(shared|periodic|db|db_periodic)_task|actor|job)$/;
/** These take the task's arguments as their own. */
const PASSES = /^delay(_on_commit)?$/;
/** These take them as `args` and `kwargs`. */
const PACKS = /^(apply_async(_on_commit)?|send_with_options)$/;

function packedArguments(call: Call): Expr[] | undefined {
  const [args, kwargs] = [call.argument(0, 'args'), call.argument(1, 'kwargs')];
  const isSpread = call.expr.args.some(({ op }) => op === 'spread');
  const [list, table] = [call.written.at(0, 'args'), call.written.at(1, 'kwargs')];
  // A list or a dictionary shows all its items only where it is written in place, with nothing spread into it.
  const isWhole = ({ node }: Written, type: RegExp, items: readonly unknown[]) =>
    node !== undefined && type.test(node.type) && node.children.length === items.length;
  if (isSpread || (args && !isWhole(list, /^(list|tuple)$/, list.items))) return undefined;
  if (kwargs && !isWhole(table, /^dictionary$/, table.entries)) return undefined;
  return [...list.items.map(() => x.unknown), ...table.entries.map(({ key }) => x.named(key.text, x.unknown))];
}

/** A task's name is the path of its function, unless it was given another. */
function* byName(at: Call | { start: number }, name: string | undefined, expr?: Expr): Generator<KeyStatement> {
  yield sends({ at, bus: TASKS, text: expr ?? name });
  const [, module, task] = /^([\w.]+)\.(\w+)$/.exec(name ?? '') ?? [];
  if (module && task) yield queues({ at, target: x.namedMember(x.module(module), task) });
}

function* scheduled({ source }: FrameworkFile): Generator<KeyStatement> {
  if (!/schedule/i.test(source.text)) return;
  for (const table of source.root?.descendants('dictionary') ?? []) {
    const { word } = new Written(table).at('task');
    if (word) yield* byName(word, word.text);
  }
}

const celery = defineKeys({
  name: 'celery',
  *extract(file) {
    for (const at of file.calls) {
      const { name, decorates: handler, receiver: target } = at;
      if (handler && DECLARES_TASK.test(name)) {
        // `@app.task` is often on an app that the project makes, while a bare `@task` may be any tool's.
        if (!file.imports(TASK_PACKAGES) && !(target && /app|celery|huey/i.test(target.name))) continue;
        const supplies =
          file.decoratorsOf(handler).length > 1 ? undefined : Number(/\bbind\s*=\s*True/.test(at.node.text));
        yield receives({ at: handler, bus: TASKS, text: at.argument('name') ?? handler.name, handler, supplies });
      } else if (PASSES.test(name)) yield queues({ at, target, args: at.expr.args.slice(1) });
      else if (PACKS.test(name)) yield queues({ at, target, args: packedArguments(at) });
      else if (name === 's' || name === 'si') yield queues({ at, target });
      else if (name === 'send_task') yield* byName(at, at.text(0, 'name'), at.argument(0, 'name'));
    }
    yield* scheduled(file);
  },
});

/** Where each call takes the function that it runs later. */
const RUNS_LATER: Record<string, readonly (number | string)[]> = {
  add_task: [0, 'func'],
  add_job: [0, 'func'],
  async_task: [0],
  enqueue: [0],
  on_commit: [0, 'func'],
  submit: [0],
  to_thread: [0],
  run_in_executor: [1],
  Thread: ['target'],
  Process: ['target'],
};

const background = defineKeys({
  name: 'python-background',
  *extract(file) {
    for (const at of file.calls) {
      if (Object.hasOwn(RUNS_LATER, at.name)) yield queues({ at, target: at.argument(...(RUNS_LATER[at.name] ?? [])) });
    }
  },
});

const SIGNALS: Bus = { name: 'signals', carries: 'event' };
const MODEL_SIGNAL = /^(pre|post)_(save|delete)$/;

function* connected(at: Call, signals: Expr | undefined, handler: Call['decorates'] | Expr): Generator<KeyStatement> {
  for (const signal of itemsOf(signals)) {
    if (!MODEL_SIGNAL.test(signal.name)) yield receives({ at, bus: SIGNALS, symbol: signal, handler });
    else yield receives({ at, bus: SIGNALS, text: signal.name, on: at.argument('sender', 1), handler });
  }
}

/** Django's signals, and those of Blinker and Qt, which have the same verbs. */
const signals = defineKeys({
  name: 'python-signals',
  *extract(file) {
    const mayHaveModels = /\bdjango\b|\bmodels\b/.test(file.source.text);
    for (const at of file.calls) {
      const { name, receiver, decorates } = at;
      const [, change] = /^a?(save|delete)$/.exec(name) ?? [];
      if (name === 'receiver' && decorates) yield* connected(at, at.argument(0, 'signal'), decorates);
      else if (name === 'connect') yield* connected(at, receiver, decorates ?? at.argument(0, 'receiver'));
      else if (change && mayHaveModels) {
        const text = x.tuple([x.literal(`pre_${change}`), x.literal(`post_${change}`)]);
        yield sends({ at, bus: SIGNALS, text, on: receiver });
      } else if (!/^(a?send(_robust)?|emit)$/.test(name) || !receiver) continue;
      else if (!MODEL_SIGNAL.test(receiver.name)) yield sends({ at, bus: SIGNALS, symbol: receiver });
      else yield sends({ at, bus: SIGNALS, text: receiver.name, on: at.argument(0, 'sender') });
    }
  },
});

export default [celery, background, signals];
