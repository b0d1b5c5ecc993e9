/** The entry point of the thread that hosts a server's engine. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Registry } from '../plugin/registry.js';
import { Settings } from '../plugin/setting.js';
import { errorCode, messageOf, UserError } from '../util/errors.js';
import { Engine } from './engine.js';
import type { EngineData, EngineReply, EngineRequest } from './remote-engine.js';

// Stdout carries the protocol, and a plugin's logging must not break it.
console.log = console.error;

const port = parentPort as MessagePort;
const post = (reply: EngineReply) => port.postMessage(reply);
const { spec, settings, outDir, notes } = workerData as EngineData;
const engine = new Engine({
  registry: await Registry.load(spec),
  settings: new Settings(settings),
  outDir,
  notes,
  isServer: true,
  onProgress: (progress) => post({ progress }),
});

port.on('message', async ({ id, method, args }: EngineRequest) => {
  try {
    post({ id, result: await Reflect.apply(engine[method], engine, args) });
  } catch (error) {
    post({ id, error: { message: messageOf(error), code: errorCode(error), isUserError: error instanceof UserError } });
  }
});
