import { type Framework, lazyFramework, SCRIPT_LANGUAGES } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

type Module = () => Promise<{ default: readonly Framework[] }>;

/** The frameworks of one module, each with a pattern that every file which uses it matches. */
function from(load: Module, languages: readonly string[] | undefined, hints: Record<string, RegExp>): Framework[] {
  return Object.entries(hints).map(([name, hint]) =>
    lazyFramework(name, languages, hint, async () => ({
      default: (await load()).default.filter((framework) => framework.name === name),
    })),
  );
}

export default definePlugin({
  name: 'events',
  apiVersion: 1,
  description: 'Jobs, events, signals, mediators and channels: what sends each and what receives it',
  frameworks: [
    ...from(() => import('./conventions.js'), undefined, {
      emitters:
        /[.>:]\$?([eE]mit(Async)?|[pP]ublish|[bB]roadcast|[tT]rigger|[fF]ire|dispatchEvent|instrument|[oO]n|once|add(Event)?Listener|[sS]ubscribe|listen)\(|\bipc(Main|Renderer)\b|webContents/,
      'tagged-messages':
        /\b(case|when) [\w.]*["']?[a-zA-Z]\w*[_.:/-]|([sS]chedule|[bB]roadcast|[pP]ublish|[eE]mit|[dD]ispatch|[eE]nqueue|[sS]end|[pP]ostMessage)\w*\(\s*&?[\w.]*\{/,
      'job-objects': /\)(\.|->)(schedule|enqueue|queue|dispatch)\(/i,
    }),
    { name: 'stored-callbacks', extract: async (file) => (await import('./callbacks.js')).extract(file) },
    ...from(() => import('./python.js'), ['python'], {
      celery: /\.(delay\w*|apply_async|si?|send_task|send_with_options)\(|@\w*[._]?(task|actor|job)\b|["']task["']\s*:/,
      'python-background':
        /\b(add_task|submit|run_in_executor|to_thread|enqueue|async_task|on_commit|add_job)\(|\btarget=/,
      'python-signals': /\.(a?send(_robust)?|emit|a?save|a?delete)\(|\.connect\b|@receiver\b/,
    }),
    ...from(() => import('./javascript.js'), SCRIPT_LANGUAGES, {
      bull: /\bbull(mq)?\b|[qQ]ueue\w*(\(\))?\s*\.(add|process)\(|\.addBulk\(|\.add\([^(),]+,/,
      'nest-events':
        /@(OnEvent|Cron|Interval|Timeout|(Command|Query|Events)Handler|(Event|Message)Pattern|SubscribeMessage)\(|@nestjs\/(cqrs|microservices)/,
      'angular-outputs': /@Output\(|\boutput[<(]/,
    }),
    ...from(() => import('./jvm.js'), ['java', 'kotlin'], {
      'spring-events':
        /publishEvent|registerEvent|EventListener|ApplicationListener|@(Scheduled|Subscribe)\b|[bB]us(\.\w+\(\))?\.post\(/,
      'spring-messaging': /@(Kafka|Rabbit|Jms|Sqs)Listener|(Kafka|Rabbit|Amqp|Jms|Sqs)Template/,
    }),
    ...from(() => import('./dotnet.js'), ['csharp'], {
      mediatr: /\.(Send|Publish)(Async)?[(<]|I(Request|Notification|Command|Query|\w*Event)Handler<|IConsumer</,
      'dotnet-events': /\.Invoke(Async)?\(|\bBackgroundService\b|\bIJob\b/,
    }),
    ...from(() => import('./laravel.js'), ['php'], {
      'laravel-events':
        /\b(dispatch\w*|event|broadcast|listen|notify(Now)?|job|command)\(|\$listen\b|\$signature\b|\b(Mail|Notification|Artisan)::|function (handle|__invoke)/,
    }),
    ...from(() => import('./rails.js'), ['ruby', 'yaml'], {
      'rails-jobs': /\bperform(_\w+)?\b|\.deliver(_\w+)?\b|^\s+class: ["']?[A-Z]/m,
    }),
    ...from(() => import('./go.js'), ['go'], { 'go-channels': /<-|\bchan\b/ }),
  ],
});
