import { defineCommand, definePlugin, parameter } from 'spangraph/plugin';
import { defineTool, impactService, type Prompt } from 'spangraph/tool';

const diffContext = defineTool({
  name: 'diff_context',
  title: 'Check changes',
  description: 'After editing: changed symbols, the references they break, their users, and tests to run.',
  input: { base: parameter.text('Git ref; default HEAD'), staged: parameter.flag('Staged only') },
  toolsets: ['agent', 'lean'],
  defaultBudget: 1500,
  requires: [impactService],
  run: async (context, input) => (await import('./diff-context.js')).diffContext(context, input),
});

const diff = defineTool({
  name: 'diff',
  title: 'Compare two git refs',
  description: 'Files and symbols added, removed, renamed or modified between two git refs.',
  input: { base: parameter.text('Default: the parent of head'), head: parameter.text('Default HEAD') },
  run: async (context, input) => (await import('./diff.js')).diff(context, input),
});

const triage = defineTool({
  name: 'triage',
  title: 'Rank branches and pull requests',
  description: 'Branches and open pull requests (through gh) by blast radius, with overlaps.',
  input: { branches: parameter.list('Default: all unmerged'), base: parameter.text('Default: main') },
  usesNetwork: true,
  requires: [impactService],
  run: async (context, input) => (await import('./triage.js')).triage(context, input),
});

const review = defineCommand({
  name: 'review',
  description: 'Prints a Markdown report on the changes since a git ref, and exits with 1 if they break something',
  input: {
    base: parameter.text('The git ref that the work started from; default HEAD'),
    staged: parameter.flag('Staged only'),
    llm: parameter.flag("Add a model's review; it gets the changed symbols and the lines that use them"),
  },
  requires: [impactService],
  run: async (context, input) => (await import('./review.js')).review(context, input),
});

const reviewPrompt: Prompt = {
  name: 'review',
  description: 'Reviews the changes since a git ref, reading only their blast radius.',
  input: { base: parameter.text('Git ref; default HEAD') },
  requires: [impactService],
  render: ({ base }, toolName) =>
    [
      'Review the current changes.',
      `1. Call ${toolName('diff_context')}${base ? ` with base ${JSON.stringify(base)}` : ''}. Each BREAKS line is a defect; check each "may break" line.`,
      `2. Read the changed symbols, and the users that could mind, with ${toolName('fetch')}. Do not read whole files.`,
      `3. Where behaviour changed, call ${toolName('impact')} to see who relies on it.`,
      '4. Run the "run first" command if you can, and consider the files that usually change too.',
      '5. Report defects and risks, the gravest first, each with file:line and a fix. Then say what was not checked.',
    ].join('\n'),
};

export default definePlugin({
  name: 'changes',
  apiVersion: 1,
  description: 'Reads git changes as symbols, and says what they break',
  tools: [diffContext, diff, triage],
  commands: [review],
  prompts: [reviewPrompt],
});
