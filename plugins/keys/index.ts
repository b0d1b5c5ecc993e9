import { keysChannel, lazyFramework } from 'spangraph/framework';
import { definePlugin, literally } from 'spangraph/plugin';
import { type Options, optionsSchema } from './options.js';

export default definePlugin({
  name: 'keys',
  apiVersion: 1,
  description: 'Joins what sends an event, a job or a remote call to what receives it',
  relations: {
    sends: { meaning: 'emits this event, or adds this job', traits: ['runs'] },
    receives: { meaning: 'runs when this event or job is sent', traits: ['replaces', 'implied'] },
    subscribes: { meaning: 'gives this event or job a handler that is written elsewhere', traits: ['names'] },
    queues: { meaning: 'has it run later, or on another thread', traits: ['runs'], weight: 1 },
    invokes: { meaning: 'runs it through a mediator, or in another process', traits: ['runs', 'implied'] },
  },
  kinds: {
    event: { meaning: 'a text or a type that is sent to listeners', traits: [] },
    job: { meaning: 'work that a queue or a schedule starts', traits: ['entry'] },
  },
  linkPasses: [
    { name: 'keys', channels: [keysChannel], run: async (context) => (await import('./pass.js')).linkKeys(context) },
  ],
  options: optionsSchema,
  configure(options) {
    const { sends = [], receives = [] } = options as Options;
    const names = [...sends, ...receives].map((rule) => ('call' in rule ? rule.call : rule.list).replace(/.*\W/, ''));
    const hint = new RegExp(names.map(literally).join('|'));
    const load = async () => ({ default: (await import('./rules.js')).frameworkOf(options as Options) });
    return { frameworks: names.length > 0 ? [lazyFramework('key-rules', undefined, hint, load)] : [] };
  },
});
