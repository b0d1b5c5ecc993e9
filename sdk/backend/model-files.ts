/** Finds a model's files in a folder, or downloads them once from a model hub. */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { BackendContext } from '../../core/plugin/backend.js';
import { UserError } from '../../core/util/errors.js';
import { bearer } from './json-endpoint.js';
import { fetchByProxy, reasonOf } from './network.js';
import { modelDir, modelHub, modelHubToken } from './settings.js';

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const STALL_SECONDS = 60;
const MEGABYTE = 1e6;

/** False if the hub has no such file. A file appears only once it is whole. */
async function download(url: string, path: string, label: string, context: BackendContext): Promise<boolean> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error(`nothing came for ${STALL_SECONDS} s`)), STALL_SECONDS * 1000);
  const partial = `${path}.${randomUUID()}.part`;
  try {
    const response = await fetchByProxy(new URL(url), {
      // A redirect to another host, such as the hub's storage, drops this header.
      headers: bearer(context.settings.get(modelHubToken)?.trim()),
      signal: AbortSignal.any([context.signal, stalled.signal]),
    });
    if (response.status === 404) return false;
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const size = Number(response.headers.get('content-length'));
    await mkdir(dirname(path), { recursive: true });
    const file = await open(partial, 'w');
    try {
      let received = 0;
      for await (const piece of response.body as unknown as AsyncIterable<Uint8Array>) {
        await file.appendFile(piece);
        timer.refresh();
        received += piece.length;
        const total = Math.max(size, received);
        context.progress(received, total, `downloading ${label}, ${Math.ceil(total / MEGABYTE)} MB`);
      }
    } finally {
      await file.close();
    }
    await rename(partial, path);
    return true;
  } catch (error) {
    const reason = reasonOf(error);
    const token = /^status 40[13]$/.test(reason) ? 'set HF_TOKEN if it is private, or ' : '';
    throw new UserError(`could not download ${label} (${reason}); ${token}set embedModel to another model or a folder`);
  } finally {
    clearTimeout(timer);
    await rm(partial, { force: true });
  }
}

/** The folder that holds the model. Each entry of `needed` lists files of which any one will do, best first. */
export async function modelFolder(
  model: string,
  needed: readonly (readonly string[])[],
  context: BackendContext,
): Promise<string> {
  const { root, settings } = context;
  const isFolder = existsSync(resolve(root, model));
  if (!isFolder && !HUB_NAME.test(model)) {
    throw new UserError(`embedModel ${model} is neither a folder nor a name such as owner/model; correct it`);
  }
  const userCache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const downloads = settings.get(modelDir) ?? join(userCache, 'spangraph', 'models');
  const folder = isFolder ? resolve(root, model) : resolve(root, downloads, model);
  const base = `${settings.get(modelHub).replace(/\/+$/, '')}/${model}/resolve/main`;
  for (const choices of needed) {
    let isThere = choices.some((name) => existsSync(join(folder, name)));
    for (const name of isFolder ? [] : choices) {
      isThere ||= await download(`${base}/${name}`, join(folder, name), `${model}/${name}`, context);
    }
    if (!isThere) throw new UserError(`${model} has no ${choices.join(' or ')}; set embedModel to a model that does`);
  }
  return folder;
}
