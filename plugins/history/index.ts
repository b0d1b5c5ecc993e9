import { setTimeout } from 'node:timers/promises';
import { definePlugin, provide } from 'spangraph/plugin';
import {
  type Answer,
  type CoChange,
  type CoChanges,
  type GraphSymbol,
  historyService,
  line,
  OnlyIn,
  Section,
  section,
  type ToolContext,
  type ToolExtension,
} from 'spangraph/tool';

const MAX_SHOWN = 5;
const MAX_WAIT_MS = 3000;

/** A server does not hold an answer back for a long history; the reading goes on for the next call. */
async function withHistory({ project, use }: ToolContext, extend: (coChanges: CoChanges) => Answer): Promise<Answer> {
  const reading = use(historyService);
  const coChanges = await (project.isServer
    ? Promise.race([reading, setTimeout(MAX_WAIT_MS, undefined, { ref: false })])
    : reading);
  if (!coChanges) return { history: line('git history is still being read; ask again for co-changed files') };
  return coChanges.failure
    ? { history: line(`co-changed files are unknown: ${coChanges.failure}`) }
    : extend(coChanges);
}

function listOf(edges: readonly CoChange[], title: string, render: (edge: CoChange) => string): Section<CoChange> {
  return section(edges.slice(0, MAX_SHOWN), render, {
    title,
    isInline: true,
    weight: 0.7,
    total: edges.length,
    more: 'the rest are weaker',
  });
}

const partners: ToolExtension = {
  tools: ['impact', 'subgraph'],
  extend(context, { symbol, relations }) {
    if ((relations as string[] | undefined)?.length) return {};
    return withHistory(context, (coChanges) => ({
      co_changes: listOf(
        coChanges.partnersOf((symbol as GraphSymbol).path, context.graph),
        'its file changes with',
        ({ partner, together, commits }) => `${partner} (${together} of ${commits} commits)`,
      ),
    }));
  },
};

const companions: ToolExtension = {
  tools: ['diff_context'],
  extend(context, _, answer) {
    const field = answer.files instanceof OnlyIn ? answer.files.field : undefined;
    const files = (field instanceof Section ? field.items : []) as readonly { path: string; isCosmetic: boolean }[];
    if (files.every(({ isCosmetic }) => isCosmetic)) return {};
    return withHistory(context, (coChanges) => ({
      left_alone: listOf(
        coChanges.leftAlone(
          files.map(({ path }) => path),
          context.graph,
        ),
        'usually changed too',
        ({ file, partner, together, commits }) => `${partner} (in ${together} of ${commits} commits to ${file})`,
      ),
    }));
  },
};

export default definePlugin({
  name: 'history',
  apiVersion: 1,
  description: 'Finds the files that change together in git history',
  relations: { co_changes: { meaning: 'two files tend to change in the same commit', traits: ['loose'], weight: 0 } },
  provides: [provide(historyService, async ({ project }) => (await import('./co-change.js')).coChangesOf(project))],
  toolExtensions: [partners, companions],
});
