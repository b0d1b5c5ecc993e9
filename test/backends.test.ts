import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { cli, env, open, scratch, write } from './support.js';

const FILES = {
  'garage.py': 'def park(automobile):\n    return automobile.brake()\n\ndef wash(bucket):\n    return bucket.pour()\n',
  'kitchen.py': 'def bake(oven):\n    return oven.heat("bread and cake")\n',
  'kennel.py': 'def walk(puppy):\n    return puppy.bark()\n',
};
const TOPICS = [/car|automobile/, /pastry|bread/, /dog|puppy/];
const vectorOf = (text) => [...TOPICS.map((topic) => Number(topic.test(text))), 0.1];

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

async function listen(handle) {
  const server = createServer(handle);
  servers.push(server);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${server.address().port}`;
}

/** A server of the published embeddings API. `state` makes it misbehave. */
async function embeddingsServer() {
  const state = { inputs: [], statuses: [], vectorOf, isShort: false };
  const url = await listen(async (request, response) => {
    const { input, model } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const { authorization } = request.headers;
    const wrong = request.url !== '/v1/embeddings' ? 404 : authorization !== 'Bearer sk-right' ? 401 : undefined;
    const status = wrong ?? state.statuses.shift() ?? 200;
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' });
    if (status !== 200) return response.end(JSON.stringify({ error: { message: `No, ${authorization}`, code: null } }));
    state.inputs.push(input);
    const data = input.map((text, index) => ({ object: 'embedding', index, embedding: state.vectorOf(text) }));
    response.end(JSON.stringify({ object: 'list', model, data: state.isShort ? data.slice(0, 1) : data.reverse() }));
  });
  const settings = { SPANGRAPH_SEMANTIC_BACKEND: 'openai', OPENAI_BASE_URL: url, OPENAI_API_KEY: 'sk-right' };
  const openWith = (root, more = {}, options = {}) => open(root, { env: { ...env, ...settings, ...more }, ...options });
  const embedded = () =>
    state.inputs
      .splice(0)
      .flat()
      .filter((text) => text.includes('.py'));
  return { state, url, openWith, embedded };
}

const best = async ({ json }, query, more = {}) => (await json('search', { query, ...more })).results[0]?.name;

test('openai: finds by meaning, in batches, and embeds only what changed', async () => {
  const { state, url, openWith, embedded } = await embeddingsServer();
  const root = scratch(FILES);
  const opened = await openWith(root, { SPANGRAPH_EMBED_BATCH_SIZE: '3' });
  state.statuses.push(429, 503);
  expect(await best(opened, 'dog')).toBe('walk');
  expect(Math.max(...state.inputs.map(({ length }) => length))).toBe(3);
  expect(embedded()).toHaveLength(4);
  expect(await best(opened, 'dog', { mode: 'lexical' })).toBeUndefined();
  expect(await best(opened, 'bucket')).toBe('wash');
  expect(await best(opened, 'car', { mode: 'semantic' })).toBe('park');
  expect(await opened.text('locate', { query: 'pastry' })).toMatch(/^weak match: found by meaning alone\nbake /);

  write(root, { 'garage.py': `\n\n${FILES['garage.py'].replace('bucket.pour', 'bucket.empty')}` });
  expect((await opened.json('search', { query: 'car' })).results[0]).toMatchObject({ name: 'park', start_line: 3 });
  expect(embedded()).toEqual([expect.stringContaining('bucket.empty')]);
  expect(await best(await openWith(root, { OPENAI_BASE_URL: `${url}/v1/` }), 'dog')).toBe('walk');
  expect(embedded()).toEqual([]);
});

test('vectors of another model, size or behaviour are never mixed', async () => {
  const { state, openWith, embedded } = await embeddingsServer();
  const root = scratch(FILES);
  const rebuilds = async (settings) => {
    expect(await best(await openWith(root, settings), 'dog')).toBe('walk');
    expect(new Set(embedded()).size).toBe(4);
  };
  await rebuilds();
  await rebuilds({ OPENAI_EMBEDDING_MODEL: 'other' });
  state.vectorOf = (text) => vectorOf(text).reverse();
  await rebuilds();

  const running = await openWith(root);
  expect(await best(running, 'dog')).toBe('walk');
  state.vectorOf = (text) => [...vectorOf(text), 0];
  expect(await running.text('search', { query: 'puppy' })).toMatch(/^text search only: .*size from 4 to 5.*\nwalk/);
  state.isShort = true;
  await rebuilds();
});

test('a failing server leaves the text search, and the answer says why', async () => {
  const { state, openWith } = await embeddingsServer();
  const root = scratch(FILES);
  const answer = async (settings) => (await openWith(root, settings)).text('search', { query: 'puppy' });
  const refused = await answer({ OPENAI_API_KEY: 'sk-wrong' });
  expect(refused).toMatch(/^text search only: backend openai failed: .* answered 401 .*check OPENAI_API_KEY\nwalk /);
  expect(refused).not.toContain('sk-wrong');
  state.statuses.push(500, 500, 500, 500, 500);
  expect(await answer()).toMatch(/answered 500.*\nwalk /);
  expect(await answer({ OPENAI_BASE_URL: 'nonsense' })).toMatch(/must be an http or https URL.*\nwalk /);
  expect(await answer({ SPANGRAPH_SEMANTIC_BACKEND: 'statik' })).toMatch(/none of that name.*static.*\nwalk /);
});

test('a server answers while vectors are computed in the background', async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const url = await listen(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (input.length > 1) await held;
    response.end(JSON.stringify({ data: input.map((text, index) => ({ index, embedding: vectorOf(text) })) }));
  });
  const settings = { semanticBackend: 'openai', embedBaseUrl: url };
  const opened = await open(scratch(FILES), { settings, isServer: true });
  expect(await opened.text('search', { query: 'puppy' })).toMatch(/^text search only: .*in the background\nwalk /);
  release();
  await expect.poll(() => best(opened, 'dog'), { timeout: 30_000 }).toBe('walk');
});

test("a user's module runs in another process, is checked, and may crash", async () => {
  const folder = scratch({
    'backend.mjs': `
      export class Spans {
        search(query) {
          console.log('noise');
          if (query === 'crash puppy') process.exit(1);
          const here = process.pid === ${process.pid};
          return here ? [] : [{ path: 'gone.py', startLine: 1, endLine: 2 }, { path: 'garage.py', startLine: 2, endLine: 5 }];
        }
        findRelated() { return [{ path: 'kennel.py', startLine: 2, endLine: 2 }]; }
      }
      export const empty = {};
      export const vectors = () => ({ embed: (texts) => texts.map((text) => Float32Array.of(1, /dog|puppy/.test(text))) });`,
  });
  const root = scratch(FILES);
  const flag = (name) => `--semantic-backend=${join(folder, 'backend.mjs')}:${name}`;
  const located = JSON.parse(cli(root, 'locate', 'soap', '--json', flag('Spans')).stdout);
  expect(located).toMatchObject({ symbol: { name: 'wash' }, hidden_links: [{ name: 'walk' }] });
  expect(cli(root, 'index', '--semantic-index', flag('vectors')).stdout).toMatch(
    /embedded 4 new texts .* 2 dimensions/,
  );
  expect(cli(root, 'index', '--semantic-index', flag('empty'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/failed: it needs an embed or a search function\n$/),
  });
  const answer = async (name, query) =>
    (await open(root, { settings: { semanticBackend: flag(name).split('=')[1] } })).text('search', { query });
  expect(await answer('Spans', 'crash puppy')).toMatch(/^text search only: .*crashed.*\nwalk /);
  expect(await answer('missing', 'puppy')).toMatch(/no export missing; it exports Spans, empty, vectors\nwalk /);
});

/** Half-precision rows that several tokens share, as in a model with a quantized vocabulary. */
function tinyModel() {
  const tokens = ['[UNK]', 'dog', 'puppy', 'car', 'automobile'];
  const one = 0x3c00;
  const parts = [Uint16Array.of(0, 0, one, 0, 0, one), Int32Array.of(0, 1, 1, 2, 2)].map(({ buffer }) =>
    Buffer.from(buffer),
  );
  const header = Buffer.from(
    JSON.stringify({
      embeddings: { dtype: 'F16', shape: [3, 2], data_offsets: [0, 12] },
      mapping: { dtype: 'I32', shape: [5], data_offsets: [12, 32] },
    }),
  );
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]));
  const steps = { normalizer: null, pre_tokenizer: { type: 'BertPreTokenizer' }, post_processor: null, decoder: null };
  const model = { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab };
  return {
    'tokenizer.json': JSON.stringify({ added_tokens: [], ...steps, model }),
    'model.safetensors': Buffer.concat([
      Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
      header,
      ...parts,
    ]),
  };
}

test('static: downloads a model once, with progress, or reads it from a folder', async () => {
  const files = tinyModel();
  const asked = [];
  const modelHub = await listen((request, response) => {
    asked.push(request.url);
    if (request.headers.authorization === 'Bearer secret') {
      const nested = files[request.url.replace('/gated/nested/resolve/main/0_StaticEmbedding/', '')];
      return response.writeHead(nested ? 200 : 404).end(nested);
    }
    const file = files[request.url.replace('/acme/tiny/resolve/main/', '')];
    response.writeHead(file ? 200 : 403).end(file);
  });
  const [root, modelDir] = [scratch(FILES), scratch()];
  const openWith = (embedModel) =>
    open(root, { settings: { semanticBackend: 'static', embedModel, modelHub, modelDir } });
  const messages = [];
  const host = { progress: (_done, _total, message) => messages.push(message) };
  expect((await (await openWith('acme/tiny')).project.ask('search', { query: 'dog' }, host)).text).toMatch(/^walk /);
  expect(messages).toContain('downloading acme/tiny/model.safetensors, 1 MB');
  expect(await best(await openWith('acme/tiny'), 'car')).toBe('park');
  expect(await best(await openWith(scratch(files)), 'car')).toBe('park');
  expect(asked).toHaveLength(2);
  const withToken = { semanticBackend: 'static', embedModel: 'gated/nested', modelHub, modelDir };
  expect(await best(await open(root, { settings: withToken, env: { ...env, HF_TOKEN: 'secret' } }), 'car')).toBe(
    'park',
  );

  const noteWith = async (model) => (await (await openWith(model)).json('search', { query: 'puppy' })).note;
  expect(await noteWith('acme/private')).toMatch(/could not download acme\/private\/tokenizer.json \(status 403\)/);
  expect(readdirSync(join(modelDir, 'acme'))).toEqual(['tiny']);
  expect(await noteWith(scratch({ ...files, 'model.safetensors': 'junk' }))).toMatch(/not a safetensors file/);
});

const REAL_MODEL = 'sentence-transformers/all-MiniLM-L6-v2';
const downloads = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'spangraph', 'models');

test.runIf(process.env.CI === 'true' || existsSync(join(downloads, REAL_MODEL, 'model.safetensors')))(
  `static: a real model bridges words (needs ${REAL_MODEL}, 90 MB, which CI=true downloads)`,
  async () => {
    const { project, json } = await open(scratch(FILES), {
      settings: { semanticBackend: 'static', embedModel: REAL_MODEL },
    });
    const step = project.registry.all('indexSteps').find(({ flag }) => flag === 'semantic_index');
    expect(await step.run(project, {})).toMatch(/384 dimensions/);
    for (const [query, name] of Object.entries({ dog: 'walk', vehicle: 'park', 'cooking pastry': 'bake' })) {
      expect(await best({ json }, query)).toBe(name);
    }
  },
  300_000,
);
