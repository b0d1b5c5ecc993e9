import { parameter } from 'spangraph/plugin';
import type { Prompt } from 'spangraph/tool';

function plan(goal: string, steps: readonly string[], result: string): string {
  const numbered = steps.map((step, index) => `${index + 1}. ${step}`);
  return [goal, '', ...numbered, '', `${result} Skip a step whose tool you do not have.`].join('\n');
}

export const prompts: readonly Prompt[] = [
  {
    name: 'onboard',
    description: 'Learn the architecture of this repository',
    input: {},
    render: (_, tool) =>
      plan(
        'Explain this repository to a newcomer.',
        [
          `Call ${tool('overview')} for its size, entry points and public API.`,
          `Call ${tool('communities')} for its subsystems.`,
          `Call ${tool('subgraph')} on a key member of each of the three or four that matter most.`,
          `Call ${tool('surprises')} for the dependencies that the layout hides.`,
        ],
        'Then write a summary: what it is for, its subsystems and how they depend on each other, where to start reading, and what to beware of. Give file and line for each claim.',
      ),
  },
  {
    name: 'trace_bug',
    description: 'Find the likely root causes of a symptom',
    input: { symptom: parameter.text('What goes wrong').required() },
    render: ({ symptom }, tool) =>
      plan(
        `Find the root cause of this symptom: ${symptom}`,
        [
          `Call ${tool('locate')} with the symptom, and ${tool('search')} with any error text in it.`,
          `Read the best matches with ${tool('fetch')}.`,
          `Follow bad input backwards with ${tool('callers')}, and bad results forwards with ${tool('impact')}, direction dependencies.`,
          `Call ${tool('diff_context')} to see whether a recent change touches that path.`,
        ],
        'Then list the likely root causes, most likely first, each with file and line, the evidence, and a test that would confirm it.',
      ),
  },
  {
    name: 'explain_flow',
    description: 'Walk through how something works, with file and line',
    input: { flow: parameter.text('The behaviour to explain').required() },
    render: ({ flow }, tool) =>
      plan(
        `Explain how this works: ${flow}`,
        [
          `Find where it starts with ${tool('locate')}, or ${tool('routes')} if it starts with a request.`,
          `Call ${tool('impact')} there, direction dependencies, to see what it reaches.`,
          `Call ${tool('path')} from the start to where it ends.`,
          `Read each step with ${tool('fetch')}.`,
        ],
        'Then walk through it in order, with file and line for each step, and say where it branches or fails.',
      ),
  },
];
