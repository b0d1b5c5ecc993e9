/** Turns audio and video into text, through the `/v1/audio/transcriptions` server that the user named. */
import { readFile } from 'node:fs/promises';
import { bearer, endpointOf, JsonEndpoint, Refusal } from 'spangraph/backend';
import { flagOf, resolveInside, UserError, variableOf } from 'spangraph/plugin';
import { type Host, mediaIn, type Project, sizeOfMedia, subjectOf } from 'spangraph/tool';
import { transcripts } from './kinds.js';
import { isRecording, MAX_RECORDING_BYTES } from './media.js';
import { settings } from './settings.js';

/** These blame the file, so the others are still worth sending. */
const BAD_FILE_STATUSES = [400, 413, 415, 422];
const MAX_NAMED = 5;

/** OpenAI retires whisper-1, but other servers know their default model by that name. */
export function defaultModelAt({ hostname }: URL): string {
  return /(^|\.)openai\.com$/.test(hostname) ? 'gpt-transcribe' : 'whisper-1';
}

function serviceOf(project: Project): { service: JsonEndpoint; model: string } {
  const names = {
    url: flagOf(settings.transcribeUrl.name),
    key: variableOf(settings.transcribeApiKey.name),
    model: flagOf(settings.transcribeModel.name),
  };
  const base = project.settings.get(settings.transcribeUrl);
  if (!base) throw new UserError(`--transcribe needs a server; set ${names.url}`);
  const key = project.settings.get(settings.transcribeApiKey);
  const url = endpointOf(base, 'v1', 'audio/transcriptions', names.url);
  const model = project.settings.get(settings.transcribeModel) ?? defaultModelAt(url);
  return { service: new JsonEndpoint({ url, key, headers: bearer(key), names }), model };
}

export async function transcribe(project: Project, host: Host): Promise<string> {
  const { service, model } = serviceOf(project);
  const recordings = await project.withGraph((graph) => {
    const known = transcripts.in(project, graph);
    return mediaIn(graph)
      .filter((symbol) => isRecording(symbol) && !known.of(symbol))
      .map((symbol) => ({ subject: subjectOf(project, graph, symbol), size: sizeOfMedia(project, symbol) }));
  }, host);

  const skipped: string[] = [];
  for (const [index, { subject, size }] of recordings.entries()) {
    host.progress?.(index, recordings.length, `transcribing ${subject.path}`);
    if (size > MAX_RECORDING_BYTES) {
      skipped.push(`${subject.path}: over ${MAX_RECORDING_BYTES / 1e6} MB; split or compress it`);
      continue;
    }
    const form = new FormData();
    form.set('model', model);
    form.set('file', new Blob([await readFile(resolveInside(project.root, subject.path))]), subject.name);
    try {
      const value = await service.post(form, ({ text }: { text: string }) => text.trim(), host.signal);
      transcripts.save(project, [{ ...subject, value }]);
    } catch (error) {
      if (!(error instanceof Refusal && BAD_FILE_STATUSES.includes(error.status))) throw error;
      skipped.push(`${subject.path}: ${error.message}`);
    }
  }
  const counts = `${recordings.length - skipped.length} recordings transcribed`;
  const reasons = skipped.slice(0, MAX_NAMED).map((reason) => `\n  ${reason}`);
  return skipped.length > 0 ? `${counts}, ${skipped.length} skipped${reasons.join('')}` : counts;
}
