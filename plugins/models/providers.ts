/** What differs between the providers of language models: variables, addresses and the shape of a request. */

import { bearer } from 'spangraph/backend';
import { type Completion, estimateTokens } from 'spangraph/tool';

export interface Provider<Reply = unknown> {
  readonly name: string;
  readonly keyVariable: string;
  readonly urlVariable: string;
  readonly defaultUrl: string;
  readonly defaultModel: string;
  /** The first part of the path, for a base URL that lacks it. */
  readonly version: string;
  /** Its URL alone selects it, as servers on one's own machine take no key. */
  readonly mayBeLocal?: boolean;
  baseOf?(value: string): string;
  path(model: string): string;
  headers(key: string | undefined): Record<string, string>;
  request(model: string, completion: Completion, url: URL): object;
  text(reply: Reply): string;
}

/** Models that think first count their thoughts against the limit, and would be cut off before they answer. */
const THINKING_TOKENS = 4096;
const OLLAMA_PORT = 11434;
const OLLAMA_CONTEXT_STEP = 16_384;

function messagesOf({ system, prompt }: Completion): object[] {
  return [...(system ? [{ role: 'system', content: system }] : []), { role: 'user', content: prompt }];
}

const anthropic: Provider<{ content: { type: string; text?: string }[] }> = {
  name: 'anthropic',
  keyVariable: 'ANTHROPIC_API_KEY',
  urlVariable: 'ANTHROPIC_BASE_URL',
  defaultUrl: 'https://api.anthropic.com',
  defaultModel: 'claude-haiku-4-5',
  version: 'v1',
  path: () => 'messages',
  headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) }),
  request: (model, { system, prompt, maxTokens }) => ({
    model,
    system,
    messages: [{ role: 'user', content: prompt }],
    max_tokens: maxTokens,
  }),
  text: ({ content }) => content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
};

const openai: Provider<{ choices: [{ message: { content: string } }] }> = {
  name: 'openai',
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  defaultUrl: 'https://api.openai.com',
  defaultModel: 'gpt-5-mini',
  version: 'v1',
  mayBeLocal: true,
  path: () => 'chat/completions',
  headers: bearer,
  request(model, completion, url) {
    // OpenAI's newer models refuse `max_tokens`, and many compatible servers know nothing else.
    const isOpenAi = /\.openai\.(azure\.)?com$/.test(url.hostname) || /^(gpt-[5-9]|o\d)/.test(model);
    const limit = isOpenAi
      ? { max_completion_tokens: completion.maxTokens + THINKING_TOKENS }
      : { max_tokens: completion.maxTokens };
    return { model, messages: messagesOf(completion), ...limit };
  },
  text: ({ choices }) => choices[0].message.content,
};

const gemini: Provider<{ candidates: [{ content: { parts: { text?: string; thought?: boolean }[] } }] }> = {
  name: 'gemini',
  keyVariable: 'GEMINI_API_KEY',
  urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  defaultUrl: 'https://generativelanguage.googleapis.com',
  defaultModel: 'gemini-flash-latest',
  version: 'v1beta',
  path: (model) => `models/${encodeURIComponent(model)}:generateContent`,
  headers: (key): Record<string, string> => (key ? { 'x-goog-api-key': key } : {}),
  request: (_model, { system, prompt, maxTokens }) => ({
    ...(system && { systemInstruction: { parts: [{ text: system }] } }),
    contents: [{ role: 'user', parts: [{ text: prompt }] }],
    generationConfig: { maxOutputTokens: maxTokens + THINKING_TOKENS },
  }),
  text: ({ candidates }) => candidates[0].content.parts.map((part) => (part.thought ? '' : part.text)).join(''),
};

const ollama: Provider<{ message: { content: string } }> = {
  name: 'ollama',
  keyVariable: 'OLLAMA_API_KEY',
  urlVariable: 'OLLAMA_HOST',
  defaultUrl: `http://127.0.0.1:${OLLAMA_PORT}`,
  defaultModel: 'llama3.2',
  version: 'api',
  mayBeLocal: true,
  // Ollama's own variable is often a bare `host` or `host:port`.
  baseOf: (host) => (host.includes('://') ? host : `http://${host}${/:\d+\/?$/.test(host) ? '' : `:${OLLAMA_PORT}`}`),
  path: () => 'chat',
  headers: bearer,
  request(model, completion) {
    // Ollama silently cuts a prompt that outgrows its context, and reloads the model whenever that size changes.
    const needed = estimateTokens(`${completion.system}${completion.prompt}`) + completion.maxTokens;
    const context = Math.ceil(needed / OLLAMA_CONTEXT_STEP) * OLLAMA_CONTEXT_STEP;
    const options = { num_predict: completion.maxTokens, num_ctx: context };
    return { model, messages: messagesOf(completion), stream: false, think: false, options };
  },
  text: ({ message }) => message.content,
};

/** In order of preference. */
export const PROVIDERS: readonly Provider[] = [anthropic, openai, gemini, ollama];
