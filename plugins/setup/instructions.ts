/** The words that tell an agent when the graph helps. */
import type { ToolOffer } from 'spangraph/tool';
import { type Edit, lineEndOf } from './edit.js';
import { MARKDOWN_START, markdownBlock, ownedMarkdown } from './edit-text.js';
import { ABSOLUTE_LAUNCH, type Launch } from './launch.js';

export const SKILL_PATH = '.claude/skills/explore-with-spangraph/SKILL.md';

const SKILL_FRONT_MATTER = `name: explore-with-spangraph
description: Explores this codebase through its symbol graph. Use when finding where something happens, tracing callers, or judging what a change affects.`;

/** Each step with the tool that it needs. */
const STEPS: readonly [string, string][] = [
  ['explore', 'takes a question, a pasted error or a whole issue, and gives the flow with its deciding lines.'],
  ['overview', 'gives the subsystems and entry points of a codebase that is new to you.'],
  ['locate', 'takes a question in plain words, and gives the best symbol with its callers, callees and tests.'],
  ['skeleton', 'shows the signatures of a file or class. Choose from it what to read.'],
  ['fetch', 'gives the numbered source of several symbols in one call.'],
  ['callers', 'lists call sites. Those marked possible have an unknown receiver: read them before relying on them.'],
  ['impact', 'shows, before an edit, what depends on a symbol and which tests reach it.'],
  ['diff_context', 'shows, after an edit, what broke and which tests to run first.'],
];

function offered(offer: ToolOffer, lines: readonly [string, string][]): string[] {
  return lines.filter(([name]) => offer.has(name)).map(([name, text]) => `\`${offer.nameOf(name)}\` ${text}`);
}

export function instructionsBlock(offer: ToolOffer, launch: Launch): Edit {
  const command = [launch.command, ...launch.args].join(' ');
  const lines = [
    '## Code graph',
    '',
    "The `spangraph` MCP server knows this repository's symbols and calls, as the files are now. Where it helps, use:",
    '',
    ...offered(offer, Object.entries(offer.habits)).map((habit) => `- ${habit}`),
    '',
    ...offer.assurances,
    'Grep only for what an answer says it could not prove, or for a pattern.',
    // These files are committed, so they name no path of this machine.
    ...(launch === ABSOLUTE_LAUNCH ? [] : [`Each tool is also a command: \`${command} callers Type.method\`.`]),
  ];
  return markdownBlock(lines.join('\n'));
}

export const importsAgentsFile = (text: string): boolean => /^@(\.\/)?AGENTS\.md\s*$/m.test(text);

/**
 * Claude Code reads AGENTS.md only while there is no CLAUDE.md, so a new one must import it, or the team's rules
 * would vanish. One that starts with our block was made by an earlier `init`, and is mended.
 */
export function claudePage(block: Edit): Edit {
  return {
    add(text) {
      if (importsAgentsFile(text)) return block.remove(text);
      if (text.trim() && !text.startsWith(MARKDOWN_START)) return block.add(text);
      const rest = block.remove(text).trimStart();
      return ['@AGENTS.md', ...(rest ? ['', rest] : [''])].join(lineEndOf(text));
    },
    remove: block.remove,
  };
}

export function skill(offer: ToolOffer): Edit {
  const lines = [
    'Take the steps that the task needs, and stop when you have the answer.',
    '',
    ...offered(offer, STEPS).map((step, index) => `${index + 1}. ${step}`),
    '',
    'An answer says what it cut; pass a larger `budget` for the rest. No callers found does not prove that code is',
    'unused: reflection and skipped files are outside the graph.',
    ...offer.assurances,
  ];
  return ownedMarkdown(SKILL_FRONT_MATTER, lines.join('\n'));
}
