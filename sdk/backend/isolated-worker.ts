/** The worker that `startIsolated` starts. */
import type { Description, Outcome, Task } from './isolate.js';

type Instance = Record<string, unknown>;

const METHODS = ['embed', 'search', 'findRelated'] as const;

// The parent's stdout may carry a protocol.
process.stdout.write = process.stderr.write.bind(process.stderr);
process.on('disconnect', () => process.exit());

let instance: Promise<Instance> | undefined;

async function create({ url, exportName, options }: Task): Promise<Instance> {
  const module = await import(url);
  const exported = module[exportName];
  if (exported === undefined) {
    throw new Error(`it has no export ${exportName}; it exports ${Object.keys(module).join(', ') || 'nothing'}`);
  }
  if (typeof exported !== 'function') return exported;
  return /^class\b/.test(String(exported)) ? new exported(options) : exported(options);
}

function describe(backend: Instance | undefined): Description {
  const methods = METHODS.filter((method) => typeof backend?.[method] === 'function');
  return { model: typeof backend?.model === 'string' ? backend.model : undefined, methods };
}

export default async function run(task: Task): Promise<Outcome> {
  try {
    instance ??= create(task);
    const backend = await instance;
    if (task.method === 'describe') return { value: describe(backend) };
    return { value: await (backend[task.method] as (...args: unknown[]) => unknown)(...task.args) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}
