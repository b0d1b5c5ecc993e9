// What the retrieval benchmarks share: snapshots without history, and the rankers to compare.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../dist/index.js';
import { rankLexically } from '../../dist/plugins/search/ranking.js';
import { git, scratch } from '../support.js';

/** Each signal, and the weights that switch it off. */
export const ABLATIONS = {
  'symbol text': { text: 0 },
  'docs and owners': { heading: 0, owner: 0 },
  names: { name: 0, testName: 0 },
  'exact names': { exactName: 0 },
  'file text': { file: 0 },
  paths: { path: 0 },
  'identifier parts': { identifierPart: 0 },
  'joined words': { joinedWords: 0 },
  size: { size: 0 },
  'the title': { title: 1 },
  'leaving out templates': { boilerplate: 1 },
  repetition: { repetition: 0 },
  'quoted names': { quoted: 1 },
  'paths and frames': { namedFile: 0, frame: 0 },
  phrases: { phrase: 0 },
  helpers: { helper: 0 },
  'members of a named type': { member: 0 },
  'ranking down': {
    test: 1,
    example: 1,
    document: 1,
    changelog: 1,
    behindCode: 1,
    foreign: 1,
    declarations: 1,
    minorKind: 1,
  },
  'spreading over files': { sameFile: 1 },
};

export const mean = (items, valueFor) => items.reduce((sum, item) => sum + valueFor(item), 0) / items.length;

export function readCommandLine(usage, minimum, options = {}) {
  const common = { ablate: { type: 'boolean' }, verbose: { type: 'boolean' }, keep: { type: 'string' } };
  const parsed = parseArgs({ options: { ...common, ...options }, allowPositionals: true });
  if (parsed.positionals.length >= minimum) return parsed;
  console.error(`usage: node ${basename(process.argv[1])} ${usage}`);
  process.exit(2);
}

/** Indexes the files of a commit without their history, so that a fix cannot help to find itself. */
export async function openSnapshot(clone, commit, keep) {
  const id = git(clone, 'rev-parse', '--short', commit);
  const root = resolve(keep ?? scratch(), `${basename(resolve(clone))}-${id}`);
  if (!existsSync(root)) {
    mkdirSync(root, { recursive: true });
    const env = { ...process.env, GIT_INDEX_FILE: join(scratch(), 'index') };
    execFileSync('git', ['-C', clone, '--work-tree', root, 'checkout', '-q', commit, '--', '.'], { env });
  }
  const project = await openProject(root);
  await project.build();
  if (process.env.SPANGRAPH_SEMANTIC_BACKEND) {
    const step = project.registry.all('indexSteps').find(({ flag }) => flag.includes('semantic'));
    console.error(await step.run(project, {}));
  }
  return project;
}

/** Each gives the files of a request's results, in order. The first is the `search` tool itself. */
export function rankers({ ablate }) {
  const tool = async (project, request) => {
    const { text, status } = await project.ask('search', { ...request, budget: 100_000, as_json: true });
    if (status !== 'answered') throw new Error(text);
    return JSON.parse(text).results.map(({ file }) => file);
  };
  const withWeights = (changes) => async (project, request) => {
    const { hits } = await project.withStoredGraph((graph) => rankLexically(project, graph, request, changes));
    return hits.map(({ symbol }) => symbol.path);
  };
  const ablations = Object.entries(ablate ? ABLATIONS : {});
  return [['search', tool], ...ablations.map(([signal, changes]) => [`without ${signal}`, withWeights(changes)])];
}
