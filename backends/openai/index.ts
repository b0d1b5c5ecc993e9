import type { SemanticBackend } from 'spangraph/backend';
import { definePlugin, defineSetting, parameter } from 'spangraph/plugin';

const baseUrl = defineSetting({
  name: 'embedBaseUrl',
  parameter: parameter.text("The openai backend's server, with or without /v1").default('https://api.openai.com'),
  variables: ['OPENAI_BASE_URL'],
});

const apiKey = defineSetting({
  name: 'embedApiKey',
  parameter: parameter.text("The key for the openai backend's server"),
  isSecret: true,
  variables: ['OPENAI_API_KEY'],
});

const defaultModel = defineSetting({
  name: 'openaiEmbeddingModel',
  parameter: parameter.text("The openai backend's model, unless embedModel is set").default('text-embedding-3-small'),
  variables: ['OPENAI_EMBEDDING_MODEL'],
});

const backend: SemanticBackend = {
  name: 'openai',
  async start({ settings, model = settings.get(defaultModel), signal }) {
    const { EmbeddingsClient } = await import('./client.js');
    return new EmbeddingsClient(settings.get(baseUrl), model, settings.get(apiKey), signal);
  },
};

export default definePlugin({
  name: 'openai-backend',
  apiVersion: 1,
  description: 'Embeds code through any server that offers /v1/embeddings, such as Ollama or LM Studio',
  backends: [backend],
  settings: [baseUrl, apiKey, defaultModel],
});
