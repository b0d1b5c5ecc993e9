// Scores the call graph of clones against what a compiler says. The programs in oracles/ make the truth files.
//
//   node benchmarks/accuracy/run.js CLONES TRUTH... [--misses N] [--wrong N] [--unjudged N]
//
// The clone for NAME.jsonl or NAME.jsonl.gz is CLONES/NAME, at the commit that the file's first line names.
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { git, scratch, spangraph, table, usage } from '../support.js';
import { readGraph, readTruth, score, spread } from './score.js';

const count = { type: 'string', default: '0' };
const { values, positionals } = parseArgs({
  options: { misses: count, wrong: count, unjudged: count },
  allowPositionals: true,
});
const [clones, ...truths] = positionals;
if (truths.length === 0) usage('run.js CLONES TRUTH... [--misses N] [--wrong N] [--unjudged N]');

function printSamples({ misses, wrong, unjudged }) {
  const targets = (site) => site.targets.map(({ file, line }) => `${file}:${line}`).join(' ') || site.status;
  for (const site of spread(misses, Number(values.misses)))
    console.log(`miss ${site.file}:${site.line} ${site.name} -> ${targets(site)}`);
  for (const { edge, site } of spread(wrong, Number(values.wrong))) {
    console.log(`wrong ${site.file}:${site.line} ${site.name} -> ${edge.to.id}, should be ${targets(site)}`);
  }
  for (const { from, to, lines } of spread(unjudged, Number(values.unjudged)))
    console.log(`unjudged ${from.file}:${[...lines]} -> ${to.id}`);
}

const results = truths.map((path) => {
  const name = basename(path).replace(/\.jsonl(\.gz)?$/, '');
  const clone = join(clones, name);
  const truth = readTruth(path);
  if (git(clone, 'rev-parse', 'HEAD') !== truth.header.commit) usage(`check out ${truth.header.commit} in ${clone}`);
  const out = scratch();
  spangraph('export', '--project', clone, '--out-dir', out, '--out', join(out, 'graph.json'));
  const result = score(truth, readGraph(join(out, 'graph.json')));
  printSamples(result);
  return { name, header: truth.header, ...result, unjudged: result.unjudgedShare };
});

const FIGURES = ['precision', 'recall', 'exact', 'unjudged'];
const mean = (figure) => results.reduce((sum, result) => sum + result[figure], 0) / results.length;
const rows = results.map(({ header, sites, ...result }) => [
  `${header.repo} ${header.commit.slice(0, 7)}`,
  header.oracle,
  sites,
  ...FIGURES.map((figure) => result[figure].toFixed(3)),
]);
console.log(
  table(
    ['repository', 'judge', 'call sites', ...FIGURES],
    [...rows, ['mean', '', '', ...FIGURES.map((figure) => mean(figure).toFixed(3))]],
  ),
);
