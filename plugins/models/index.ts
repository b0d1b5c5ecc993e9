import { KEY_ADVICE } from 'spangraph/backend';
import { definePlugin, provide } from 'spangraph/plugin';
import { modelService } from 'spangraph/tool';

export default definePlugin({
  name: 'models',
  apiVersion: 1,
  description: 'Asks the language model that the environment names',
  provides: [
    provide(modelService, async () => ({
      model: (await import('./client.js')).modelFromEnvironment(),
      advice: `set ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or OLLAMA_HOST. ${KEY_ADVICE}`,
    })),
  ],
});
