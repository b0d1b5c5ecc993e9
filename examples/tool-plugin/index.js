import { definePlugin, parameter } from 'spangraph/plugin';
import { defineTool, impactService, line, searchService, section } from 'spangraph/tool';

const testsFor = defineTool({
  name: 'tests_for',
  title: 'Find the tests for a topic',
  description: 'The code that best matches some words, and the tests that run it.',
  input: { topic: parameter.text('Words or a name').required() },
  // If either is missing, this tool is left out with a warning.
  requires: [searchService, impactService],
  async run({ use }, { topic }) {
    const search = await use(searchService);
    const impact = await use(impactService);
    const { hits } = await search.find({ query: topic, limit: 10 });
    const code = hits
      .map(({ symbol }) => symbol)
      .filter(({ isTest, isFile }) => !isTest && !isFile)
      .slice(0, 3);
    const { tests } = impact.exercisersOf(code);
    const commands = await impact.testCommands(tests);
    // Core cuts the sections to the budget, and renders them as text or JSON.
    return {
      code: section(code, (symbol, labels) => labels.placed(symbol), { title: 'code', empty: 'nothing matches' }),
      tests: section(
        tests.map(({ file }) => file.path),
        String,
        { title: 'tests', empty: 'no test is known' },
      ),
      commands: line(commands.join('\n'), commands),
    };
  },
});

export default definePlugin({
  name: 'tests-for',
  apiVersion: 1,
  description: 'The tests for a topic',
  tools: [testsFor],
});
