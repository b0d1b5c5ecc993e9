// Scores one run of a trial: its calls, the characters returned, and the labelled places that its answers cite.
//
//   node benchmarks/trial/score.js LOG ANSWERS COUNT TRUTH.json...
//
// ANSWERS holds `path:line` or `path:from-to` citations. Each truth file has `questions`, each with its `places`, and the
// first COUNT of each were asked. A place counts if a citation of at most 40 lines comes within two lines of it.
import { readFileSync } from 'node:fs';
import { table, usage } from '../support.js';

const MAX_RANGE = 40;
const NEAR = 2;

const [log, answers, count, ...truths] = process.argv.slice(2);
if (truths.length === 0) usage('score.js LOG ANSWERS COUNT TRUTH.json...');
const read = (path) => readFileSync(path, 'utf8');
const calls = read(log).trim().split('\n').map(JSON.parse);
const cited = [...read(answers).matchAll(/([^\s`'"(]+):(\d+)(?:-(\d+))?/g)]
  .map(([, path, from, to = from]) => ({ path, from: Number(from), to: Number(to) }))
  .filter(({ from, to }) => to - from < MAX_RANGE);
const places = truths.flatMap((path) =>
  JSON.parse(read(path))
    .questions.slice(0, Number(count))
    .flatMap((question) => question.places),
);
const found = places.filter((place) => {
  const [path, line] = place.split(/:(?=\d+$)/);
  return cited.some((one) => one.path === path && one.from - NEAR <= line && line <= one.to + NEAR);
});
const characters = calls.reduce((sum, call) => sum + call.characters, 0);
console.log(
  table(['calls', 'characters', 'places'], [[calls.length, characters, `${found.length} of ${places.length}`]]),
);
