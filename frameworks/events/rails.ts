import { type Bus, type Call, defineKeys, type Expr, queues, receives, sends } from 'spangraph/framework';
import { methodsNamed } from './shared.js';

const JOBS: Bus = { name: 'ruby jobs', carries: 'job' };
/** Those of Active Job and Sidekiq, with how many arguments come before the job's own. */
const PERFORMS: Record<string, number> = {
  perform_later: 0,
  perform_now: 0,
  perform_async: 0,
  perform_in: 1,
  perform_at: 1,
};
const SCHEDULE_FILE = /(^|\/)config\/(recurring|schedule|sidekiq\w*)\.ya?ml$/;

/** `Job` in `Job.set(wait: 5).perform_later`, and `Mailer` in `Mailer.with(user:).welcome`. */
function classOf(call: Call): Expr | undefined {
  return call.chain[0]?.receiver;
}

const rails = defineKeys({
  name: 'rails-jobs',
  *extract(file) {
    const { text } = file.source;
    for (const { 1: name, index } of SCHEDULE_FILE.test(file.path)
      ? text.matchAll(/\bclass: ["']?(?:\w+::)*(\w+)/g)
      : [])
      yield sends({ at: { start: index }, bus: JOBS, text: name });
    for (const at of file.calls) {
      if (Object.hasOwn(PERFORMS, at.name))
        yield queues({
          at,
          target: classOf(at),
          members: ['perform'],
          args: at.expr.args.slice(1 + (PERFORMS[at.name] ?? 0)),
        });
      const mail = /^deliver(_now|_later)?!?$/.test(at.name) ? at.chain[at.chain.indexOf(at) - 1] : undefined;
      if (mail) yield queues({ at: mail, target: classOf(at), members: [mail.name] });
    }
    for (const { method: handler, owner } of methodsNamed(file, /^perform$/)) {
      const name = owner.name.replace(/.*::/, '');
      if (/(Job|Worker)$/.test(name) || text.includes('Sidekiq::'))
        yield receives({ at: handler, bus: JOBS, text: name, handler, supplies: 0 });
    }
  },
});

export default [rails];
