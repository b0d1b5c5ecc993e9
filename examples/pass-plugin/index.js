import { defineChannel, FrameworkFile, HOLE, Tracer } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const tasks = defineChannel('queue tasks');
const sends = defineChannel('queue sends');

function extract(source) {
  for (const call of FrameworkFile.of(source).calls) {
    if (call.name === 'task' && call.decorates) tasks.report(source, call, { name: call.argument(0) }, call.decorates);
    if (call.name === 'enqueue') sends.report(source, call, { name: call.argument(0) });
  }
}

function run(context) {
  const tracer = new Tracer(context);
  const byName = new Map(tasks.read(context).map((task) => [tracer.texts(task.name)[0].text, task]));
  const result = { edges: [], broken: [] };
  for (const send of sends.read(context)) {
    for (const traced of tracer.texts(send.name).filter(({ text }) => !text.includes(HOLE))) {
      // Where a wrapper is handed the name, the sender is the code that wrote it.
      const from = tracer.writerOf(traced) ?? send;
      const site = { from, line: from.line, relation: 'enqueues', name: traced.text };
      if (byName.has(site.name)) result.edges.push({ ...site, to: byName.get(site.name) });
      else result.broken.push({ ...site, cause: `no task is named ${site.name}` });
    }
  }
  return result;
}

export default definePlugin({
  name: 'task-queue',
  apiVersion: 1,
  relations: { enqueues: { meaning: 'puts a task on the queue', traits: ['runs'] } },
  frameworks: [{ name: 'task-queue', languages: ['python'], packages: ['taskqueue'], extract }],
  linkPasses: [{ name: 'task-queue', channels: [sends], run }],
});
