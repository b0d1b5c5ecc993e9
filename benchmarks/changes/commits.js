// Replays real commits, which are taken to have compiled, and counts those that `diff_context` says break something.
import { ask, git, percent, start } from './support.js';

const { values, root, project } = await start('[--count 100] [--skip 0]', {
  count: { type: 'string', default: '100' },
  skip: { type: 'string', default: '0' },
});
const sources = ['*.go', '*.java', '*.py', '*.ts', '*.js', '*.rs', '*.c', '*.cpp'];
const range = ['--first-parent', '--min-parents=1', `-${values.count}`, `--skip=${values.skip}`];
const log = git(root, 'log', ...range, '--format=%h', '--', ...sources);
const commits = log.split('\n');
let alarms = 0;
let doubts = 0;
for (const [index, commit] of commits.entries()) {
  if (index % 10 === 0) console.error(`${index} commits done`);
  git(root, 'checkout', '-q', commit);
  const { breaks, may_break } = await ask(project, 'diff_context', { base: 'HEAD~1' });
  alarms += Number(breaks.length > 0);
  doubts += Number(may_break.length > 0);
  const show = (label, { file, line, cause, problem }) =>
    console.log(`${commit} ${label} ${file}:${line} ${cause}: ${problem}`);
  for (const one of breaks.slice(0, 4)) show('BREAKS', one);
  for (const one of values.verbose ? may_break.slice(0, 2) : []) show('may break', one);
}
console.log(`alarms on ${percent(alarms, commits.length)} commits, "may break" on ${percent(doubts, commits.length)}`);
await project.close();
