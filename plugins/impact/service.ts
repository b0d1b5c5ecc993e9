import type { Graph, Impact, Project } from 'spangraph/tool';
import { exercisersOf } from './ranked-tests.js';
import { reach } from './reach.js';
import { testCommands } from './test-commands.js';

export function impactOn(project: Project, graph: Graph): Impact {
  return {
    reach: (starts, options) => reach(graph, starts, options),
    exercisersOf: (starts) => exercisersOf(graph, starts),
    testCommands: (tests) => testCommands(project, graph, tests),
  };
}
