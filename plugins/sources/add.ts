import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { cleanLabel, coreSettings, messageOf, UserError } from 'spangraph/plugin';
import { type Answer, line, type ToolContext } from 'spangraph/tool';
import type { Converted } from './convert.js';
import { download, type Limits } from './download.js';
import { webUrl } from './guard.js';
import { canonicalUrl, oEmbedUrl } from './sites.js';
import { PLUGIN, type Source, sourceHosts } from './source.js';

const MAX_BYTES = 20_000_000;
const MAX_SECONDS = 40;
const MAX_CHARACTERS = 500_000;
/** A page with less text than this is a shell that scripts fill in. */
const SHELL_LENGTH = 300;

async function read(url: URL, limits: Limits, isPost = false): Promise<Converted & { url: URL }> {
  const workerData = { download: await download(url, limits), isPost };
  const resourceLimits = { maxOldGenerationSizeMb: 1024 };
  const worker = new Worker(new URL('./convert.js', import.meta.url), {
    workerData,
    resourceLimits,
    execArgv: [],
    stdout: true,
  });
  try {
    const [{ converted, failure }] = await once(worker, 'message', { signal: limits.signal });
    if (failure) throw new Error(failure);
    return { ...converted, url: new URL(workerData.download.url) };
  } catch (error) {
    throw new UserError(
      `could not read ${url}: ${limits.signal.aborted ? 'it took too long' : messageOf(error).split('\n')[0]}`,
    );
  } finally {
    await worker.terminate();
  }
}

/** A page may point at its real content. If that cannot be had the page is still kept, with a warning. */
async function gather(url: URL, limits: Limits): Promise<Source & { warning?: string }> {
  const embed = oEmbedUrl(url);
  const first = await read(embed ?? url, limits, embed !== undefined);
  try {
    if (first.pdfUrl) {
      const { text } = await read(webUrl(first.pdfUrl, first.url), limits);
      return { ...first, text: `${first.text}\n\n${text}` };
    }
    const described = first.oEmbedUrl && first.text.length < SHELL_LENGTH ? first.oEmbedUrl : undefined;
    const post = described ? await read(webUrl(described, first.url), limits, true) : first;
    return post.text.length > first.text.length ? post : first;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...first, warning: `only the page itself was kept: ${error.message}` };
  }
}

export async function add({ project, host }: ToolContext, input: { url: string; remove: boolean }): Promise<Answer> {
  const url = canonicalUrl(webUrl(input.url.trim()));
  const id = url.href;
  const notes = project.notes(PLUGIN);
  const isKnown = notes.get(id) !== undefined;
  if (input.remove) {
    const others = () =>
      notes
        .entries()
        .map(([key]) => key)
        .slice(0, 10)
        .join(', ') || 'none';
    if (!isKnown) throw new UserError(`${id} was never added; the sources are: ${others()}`);
    notes.set(id, undefined);
    return { message: line(`removed ${id}`), id };
  }

  const seconds = Math.min(MAX_SECONDS, project.settings.get(coreSettings.timeout) * 0.8);
  const signal = AbortSignal.any([
    AbortSignal.timeout(Math.ceil(seconds * 1000)),
    ...(host.signal ? [host.signal] : []),
  ]);
  const found = await gather(url, { allowedHosts: project.settings.get(sourceHosts), maxBytes: MAX_BYTES, signal });
  const text = found.text.slice(0, MAX_CHARACTERS).replace(/[^\P{Cc}\n\t]/gu, ' ');
  if (!text.trim())
    throw new UserError(`${id} has no text without running its scripts; save it in the project instead`);
  const source: Source = { kind: found.kind, title: cleanLabel(found.title).trim() || url.host + url.pathname, text };
  notes.set(id, source);

  const { kind, title } = source;
  return {
    message: line(`${isKnown ? 'updated' : 'added'} ${kind} "${title}" as ${id}, ${text.length} characters`),
    cut: line(found.text.length > text.length ? `the rest of its ${found.text.length} characters was left out` : ''),
    warning: line(found.warning ?? ''),
    id,
    kind,
    title,
  };
}
