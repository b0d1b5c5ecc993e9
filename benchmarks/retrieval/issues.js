// Asks `search` and `explore` the whole text of an issue, at the commit before its fix, and judges by the changed lines.
//
//   node issues.js CORPUS ISSUES.jsonl [NAME...]
//
// Each row is {repo: "owner/NAME", commit, text, changed: {file: [[from, to]]}}, and CORPUS/NAME is a clone.
// --ablate and --keep DIR are as in localization.js.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { append } from '../../dist/core/util/collections.js';
import { find } from '../../dist/plugins/search/find.js';
import { ABLATIONS, mean, openSnapshot, readCommandLine } from './harness.js';

const { values, positionals } = readCommandLine('CORPUS ISSUES.jsonl [NAME...] [--ablate] [--keep DIR]', 2);
const [corpus, path, ...names] = positionals;
const rows = readFileSync(path, 'utf8').trim().split('\n');
const issues = rows.map((row) => JSON.parse(row)).filter(({ repo }) => !names.length || names.includes(basename(repo)));
const ablations = Object.entries(values.ablate ? ABLATIONS : {});
const rankers = [['search', {}], ...ablations.map(([signal, changes]) => [`without ${signal}`, changes])];
const outcomes = new Map();

for (const { repo, commit, text, changed } of issues) {
  const project = await openSnapshot(join(corpus, basename(repo)), commit, values.keep);
  const isChanged = (file, start, end) => changed[file]?.some(([from, to]) => from <= end && start <= to);
  for (const [name, changes] of rankers) {
    const { hits } = await project.withGraph((graph) => find({ project, graph }, { query: text, limit: 40 }, changes));
    const symbols = hits.map(({ symbol }) => symbol);
    const files = [...new Set(symbols.map((symbol) => symbol.path))].slice(0, 5);
    const functions = symbols.filter((symbol) => symbol.is('callable') && symbol.kind !== 'test');
    const rank = functions.findIndex((one) => isChanged(one.path, one.startLine, one.endLine)) + 1 || Infinity;
    const hasFiles = Object.keys(changed).every((file) => files.includes(file));
    append(outcomes, name, { 'acc@5': hasFiles, function: rank <= 10, MRR: 1 / rank });
  }
  const { source } = JSON.parse((await project.ask('explore', { query: text, budget: 4000, as_json: true })).text);
  append(outcomes, 'explore', { shown: source.some((one) => isChanged(one.file, one.start_line, one.end_line)) });
  await project.close();
}

for (const [name, all] of outcomes) {
  const figures = Object.keys(all[0]).map((key) => `${key} ${mean(all, (one) => one[key]).toFixed(3)}`);
  console.log(name.padEnd(36), `${figures.join('  ')}  of ${all.length}`);
}
