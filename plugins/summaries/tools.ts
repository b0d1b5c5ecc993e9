/** The loop in which the host's own model writes summaries: `enrich`, `store_summaries`, and again. */

import { messageOf, parameter, UsageError, UserError } from 'spangraph/plugin';
import {
  defineTool,
  findSymbol,
  isObject,
  line,
  type Note,
  oneLine,
  projectPath,
  section,
  subjectOf,
} from 'spangraph/tool';
import { backlogOf, excerptOf } from './backlog.js';
import { MAX_SUMMARY, summaries } from './kinds.js';
import { imageOf, imageTypeOf } from './media.js';

const MAX_STORED = 1000;
const MAX_IMAGES = 3;
const EXCERPT = { min: 500, max: 3000 };
const CHARACTERS_PER_TOKEN = 3;

export const enrich = defineTool({
  name: 'enrich',
  title: 'List symbols that need a summary',
  description: 'Symbols that lack a one-line summary, with source, most important first.',
  input: {
    limit: parameter.integer('How many symbols to give', { min: 1, max: MAX_STORED }).default(10),
    path: parameter.text('File or folder'),
  },
  async run({ project, graph, budget }, { limit, path = '' }) {
    const under = projectPath(project.root, path);
    if (under && !graph.files().some((file) => `${file.path}/`.startsWith(`${under}/`))) {
      throw new UserError(`nothing under ${path} is in the index; name a file or folder of the project`);
    }
    const backlog = await backlogOf(project, graph, { under });
    const next = backlog.first(limit);
    const allImages = next.filter((symbol) => imageTypeOf(project, symbol));
    const images = allImages.slice(0, MAX_IMAGES);
    const room = budget * CHARACTERS_PER_TOKEN;
    const length = Math.min(EXCERPT.max, room / 2, Math.max(EXCERPT.min, room / Math.max(next.length, 1)));
    const symbols = next
      .filter((symbol) => !allImages.includes(symbol))
      .map((symbol) => ({ symbol, source: excerptOf(project, graph, symbol, length) }));
    const task = 'Write one line on what each is for, pass them to store_summaries, and ask again.';
    return {
      message: line(backlog.size > 0 ? `${backlog.size} need a summary. ${task}` : 'nothing needs a summary'),
      remaining: backlog.size,
      images: section(images, ({ id }) => id, { title: 'images, attached in this order', weight: 100 }),
      symbols: section(symbols, ({ symbol, source }) => `## ${symbol.id}\n${source}`, {
        json: ({ symbol, source }) => ({ ...symbol.toJSON(), source }),
      }),
      ...Object.fromEntries(images.map((symbol) => [`image ${symbol.id}`, imageOf(project, graph, symbol)])),
    };
  },
});

function checkSummaries(value: unknown): { id: string; summary: string }[] {
  const isEntry = (entry: unknown) =>
    isObject(entry) && typeof entry.id === 'string' && typeof entry.summary === 'string';
  if (!Array.isArray(value) || !value.every(isEntry)) {
    throw new UsageError('summaries must be a list such as [{"id": "a.py::f", "summary": "What it is for"}]');
  }
  if (value.length > MAX_STORED) throw new UsageError(`send at most ${MAX_STORED} summaries in one call`);
  return value;
}

const SUMMARIES_SCHEMA = {
  type: 'array',
  items: {
    type: 'object',
    properties: { id: { type: 'string' }, summary: { type: 'string' } },
    required: ['id', 'summary'],
  },
} as const;

export const storeSummaries = defineTool({
  name: 'store_summaries',
  title: 'Save summaries',
  description: 'Saves one-line summaries, which then show in answers and feed search.',
  input: { summaries: parameter.structured('For ids from enrich', SUMMARIES_SCHEMA, checkSummaries).required() },
  effect: 'writes',
  async run({ project, graph }, input) {
    const notes: Note<string>[] = [];
    const rejected: { id: string; reason: string }[] = [];
    for (const { id, summary } of input.summaries) {
      try {
        const value = oneLine(summary, MAX_SUMMARY);
        if (!value) throw new UserError('the summary is empty');
        notes.push({ ...subjectOf(project, graph, findSymbol(graph, project.root, id)), value });
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        rejected.push({ id: oneLine(id, MAX_SUMMARY), reason: oneLine(messageOf(error), MAX_SUMMARY) });
      }
    }
    const [first] = rejected;
    if (first && notes.length === 0) throw new UserError(`nothing was saved; ${first.id}: ${first.reason}`);
    summaries.save(project, notes);
    const { size } = await backlogOf(project, graph);
    return {
      message: line(`${notes.length} saved, ${size} remain`),
      stored: notes.length,
      remaining: size,
      rejected: section(rejected, ({ id, reason }) => `${id}: ${reason}`, { title: 'not saved' }),
    };
  },
});
