import { objectIn } from 'spangraph/tool';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { modelFromEnvironment } from '../../dist/plugins/models/client.js';
import { defaultModelAt } from '../../dist/plugins/summaries/transcribe.js';
import { chatReply, serve } from './provider.js';

const KEY = 'key-4711';
const QUESTION = { system: 'Be brief.', prompt: 'Hello?', maxTokens: 50 };
const MESSAGES = [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: 'Hello?' },
];
const NOW = { 'retry-after': '0' };
afterEach(() => vi.unstubAllEnvs());

const PROVIDERS = {
  anthropic: {
    variables: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }),
    request: {
      path: '/v1/messages',
      headers: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' },
      body: { model: 'm', system: 'Be brief.', messages: [MESSAGES[1]], max_tokens: 50 + 4096 },
    },
    busy: { status: 529, headers: NOW, body: { type: 'error', error: { type: 'overloaded_error', message: 'busy' } } },
    stopped: { content: [{ type: 'thinking', thinking: 'Hm.' }], stop_reason: 'max_tokens' },
    reply: {
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'text', text: 'Hi.' },
      ],
    },
  },
  openai: {
    variables: (url) => ({ OPENAI_BASE_URL: `${url}/v1/`, OPENAI_API_KEY: KEY }),
    request: {
      path: '/v1/chat/completions',
      headers: { authorization: `Bearer ${KEY}` },
      body: { model: 'm', messages: MESSAGES, max_tokens: 50 },
    },
    busy: { status: 429, headers: NOW, body: { error: { code: 'rate_limit_exceeded', message: 'busy' } } },
    stopped: { choices: [{ message: { content: null }, finish_reason: 'length' }] },
    reply: chatReply('Hi.').body,
  },
  gemini: {
    variables: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
    request: {
      path: '/v1beta/models/m:generateContent',
      headers: { 'x-goog-api-key': KEY },
      body: { systemInstruction: { parts: [{ text: 'Be brief.' }] }, contents: [{ parts: [{ text: 'Hello?' }] }] },
    },
    busy: { status: 429, body: { error: { code: 429, message: 'busy', details: [{}, { retryDelay: '0s' }] } } },
    stopped: { candidates: [{ content: {}, finishReason: 'MAX_TOKENS' }] },
    reply: { candidates: [{ content: { parts: [{ text: 'Hm.', thought: true }, { text: 'Hi.' }] } }] },
  },
  ollama: {
    variables: (url) => ({ OLLAMA_HOST: url.replace('http://', ''), OLLAMA_API_KEY: KEY }),
    request: {
      path: '/api/chat',
      body: { model: 'm', messages: MESSAGES, stream: false, options: { num_predict: 50 } },
    },
    busy: { status: 503, headers: NOW, body: { error: 'busy' } },
    stopped: { message: { content: '' }, done_reason: 'length' },
    reply: { message: { role: 'assistant', content: 'Hi.' }, done: true },
  },
};

describe.each(Object.entries(PROVIDERS))('%s', (name, { variables, request, busy, stopped, reply }) => {
  async function ask(respond) {
    const { url, requests } = await serve(respond);
    const model = modelFromEnvironment({ ...variables(url), SPANGRAPH_MODEL: 'm' });
    expect(model.provider).toBe(name);
    return { text: await model.complete(QUESTION).catch((error) => `failed: ${error.message}`), requests };
  }

  test('follows its API, and waits out a rate limit', async () => {
    const { text, requests } = await ask((_, count) => (count < 3 ? busy : { body: reply }));
    expect(text).toBe('Hi.');
    expect(requests).toMatchObject([request, request, request]);
  });

  test('says why a model gave no answer, and which setting names a retired one', async () => {
    expect((await ask(() => ({ body: stopped }))).text).toMatch(/^failed: m stopped \((max_tokens|length)\) before/i);
    const retired = { status: 400, body: { error: { message: 'The model `m` has been deprecated' } } };
    expect((await ask(() => retired)).text).toMatch(/set SPANGRAPH_MODEL to a model that it offers$/);
  });

  test('gives up on a lasting limit, a malformed reply and a wrong key, which it does not repeat', async () => {
    expect(await ask(() => busy)).toMatchObject({ text: expect.stringContaining('(busy)'), requests: { length: 5 } });
    for (const body of ['<html>', 'null', {}, { content: 1, choices: [], candidates: [{}], message: { content: 7 } }]) {
      expect((await ask(() => ({ body }))).text).toMatch(/^failed: .* answered 200 \(a reply without a result\)/);
    }
    const refused = await ask(() => ({ status: 401, body: { error: { message: `${KEY} is\nwrong` } } }));
    expect(refused.text).toMatch(/answered 401 \(\[key\] is wrong\); check [A-Z]+_API_KEY$/);
    expect(refused.requests).toHaveLength(1);
  });
});

test('a redirect is not followed, and a cancelled call stops waiting', async () => {
  const elsewhere = await serve(() => chatReply('Hi.'));
  const moved = await serve(() => ({ status: 307, headers: { location: elsewhere.url }, body: '' }));
  await expect(modelFromEnvironment({ OPENAI_BASE_URL: moved.url }).complete(QUESTION)).rejects.toThrow('cannot reach');
  expect(elsewhere.requests).toEqual([]);

  const controller = new AbortController();
  const silent = await serve(() => new Promise(() => controller.abort(new Error('cancelled'))));
  const model = modelFromEnvironment({ OPENAI_BASE_URL: silent.url });
  await expect(model.complete({ ...QUESTION, signal: controller.signal })).rejects.toThrow(/^cancelled$/);
});

test('the environment chooses the provider', async () => {
  const { url } = await serve(() => chatReply('Hi.'));
  const both = { ...PROVIDERS.anthropic.variables(url), ...PROVIDERS.ollama.variables(url) };
  expect(modelFromEnvironment({})).toBeUndefined();
  expect(modelFromEnvironment(both).provider).toBe('anthropic');
  expect(modelFromEnvironment({ ...both, SPANGRAPH_MODEL_PROVIDER: 'ollama' }).provider).toBe('ollama');
  expect(() => modelFromEnvironment({ SPANGRAPH_MODEL_PROVIDER: 'gemini' })).toThrow(
    /set GEMINI_API_KEY.*entry names it/,
  );
  expect(() => modelFromEnvironment({ SPANGRAPH_MODEL_PROVIDER: 'eliza' })).toThrow('must be one of anthropic');
  expect(() => modelFromEnvironment({ OPENAI_BASE_URL: 'nowhere' })).toThrow('OPENAI_BASE_URL must be an http');
});

test('a dropped connection and a 408 are tried again, not before the date that the server gives', async () => {
  let allowedAt = 0;
  const { url, requests } = await serve((_, count) => {
    if (count === 1) return { drop: true };
    if (count > 2) return chatReply(Date.now() >= allowedAt - 20 ? 'Hi.' : 'Too early.');
    allowedAt = Math.ceil(Date.now() / 1000 + 1.3) * 1000;
    return { status: 408, headers: { 'retry-after': new Date(allowedAt).toUTCString() }, body: '' };
  });
  expect(await modelFromEnvironment({ OPENAI_BASE_URL: url }).complete(QUESTION)).toBe('Hi.');
  expect(requests.map(({ body }) => body.model)).toEqual(Array(3).fill('gpt-6.1-terra'));
  expect(['https://api.openai.com', url].map((one) => defaultModelAt(new URL(one)))).toEqual([
    'gpt-transcribe',
    'whisper-1',
  ]);
});

test("a proxy is used except for this machine, and each provider's own spellings are understood", async () => {
  const proxy = await serve(() => ({ body: PROVIDERS.gemini.reply }));
  vi.stubEnv('http_proxy', proxy.url);
  const gemini = { ...PROVIDERS.gemini.variables('http://models.invalid'), SPANGRAPH_MODEL: 'models/m' };
  expect(await modelFromEnvironment(gemini).complete(QUESTION)).toBe('Hi.');
  const local = await serve(() => ({ body: PROVIDERS.ollama.reply }));
  expect(await modelFromEnvironment({ OLLAMA_HOST: `:${new URL(local.url).port}` }).complete(QUESTION)).toBe('Hi.');
  expect(proxy.requests).toMatchObject([
    { ...PROVIDERS.gemini.request, path: 'http://models.invalid/v1beta/models/m:generateContent' },
  ]);
});

test('JSON is found among thoughts, prose and fences', () => {
  expect(objectIn('<think>{maybe}</think>Sure: {"0": "a"}.')).toEqual({ 0: 'a' });
  expect(objectIn('As {id: name}:\n```json\n{"0": "a"}\n```')).toEqual({ 0: 'a' });
  expect(objectIn('{"0": "cut of')).toBeUndefined();
});
