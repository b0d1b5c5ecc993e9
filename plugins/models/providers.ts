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
  text(reply: Reply): string | undefined;
  stopReason(reply: Reply): string | undefined;
}

/** Models that think first count their thoughts against the limit, and would be cut off before they answer. */
const THINKING_TOKENS = 4096;
const OLLAMA_PORT = 11434;
const OLLAMA_CONTEXT_STEP = 16_384;

function messagesOf({ system, prompt }: Completion): object[] {
  return [...(system ? [{ role: 'system', content: system }] : []), { role: 'user', content: prompt }];
}

const anthropic: Provider<{ content: { type: string; text?: string }[]; stop_reason?: string }> = {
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
    max_tokens: maxTokens + THINKING_TOKENS,
  }),
  text: ({ content }) => content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
  stopReason: (reply) => reply.stop_reason,
};

const openai: Provider<{ choices: [{ message: { content?: string }; finish_reason?: string }] }> = {
  name: 'openai',
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  defaultUrl: 'https://api.openai.com',
  defaultModel: 'gpt-6.1-terra',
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
  stopReason: ({ choices }) => choices[0].finish_reason,
};

interface GeminiReply {
  readonly candidates?: { content?: { parts?: { text?: string; thought?: boolean }[] }; finishReason?: string }[];
  readonly promptFeedback?: { blockReason?: string };
}

const gemini: Provider<GeminiReply> = {
  name: 'gemini',
  keyVariable: 'GEMINI_API_KEY',
  urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  defaultUrl: 'https://generativelanguage.googleapis.com',
  defaultModel: 'gemini-flash-latest',
  version: 'v1beta',
  path: (model) => `models/${encodeURIComponent(model.replace(/^models\//, ''))}:generateContent`,
  headers: (key): Record<string, string> => (key ? { 'x-goog-api-key': key } : {}),
  request: (_model, { system, prompt, maxTokens }) => ({
    ...(system && { systemInstruction: { parts: [{ text: system }] } }),
    contents: [{ role: 'user', parts: [{ text: prompt }] }],
    generationConfig: { maxOutputTokens: maxTokens + THINKING_TOKENS },
  }),
  text: ({ candidates }) => candidates?.[0]?.content?.parts?.map((part) => (part.thought ? '' : part.text)).join(''),
  stopReason: ({ candidates, promptFeedback }) => candidates?.[0]?.finishReason ?? promptFeedback?.blockReason,
};

const ollama: Provider<{ message: { content: string }; done_reason?: string }> = {
  name: 'ollama',
  keyVariable: 'OLLAMA_API_KEY',
  urlVariable: 'OLLAMA_HOST',
  defaultUrl: `http://127.0.0.1:${OLLAMA_PORT}`,
  defaultModel: 'llama3.2',
  version: 'api',
  mayBeLocal: true,
  // Ollama's own variable is often a bare `host`, `host:port` or `:port`.
  baseOf(value) {
    const [, host, port = OLLAMA_PORT, path = ''] = /^(\[.*\]|[^:/]*)(?::(\d+))?(\/.*)?$/.exec(value.trim()) ?? [];
    return host === undefined ? value : `http://${host || '127.0.0.1'}:${port}${path}`;
  },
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
  stopReason: (reply) => reply.done_reason,
};

/** In order of preference. */
export const PROVIDERS: readonly Provider[] = [anthropic, openai, gemini, ollama];
