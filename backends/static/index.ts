import { modelDir, modelFolder, modelHub, modelHubToken, type SemanticBackend, startIsolated } from 'spangraph/backend';
import { definePlugin } from 'spangraph/plugin';
import { placesOf } from './layout.js';

const DEFAULT_MODEL = 'minishlab/potion-code-16M-v2';

const backend: SemanticBackend = {
  name: 'static',
  accepts: (choice) => choice === 'semble',
  async start(context) {
    const model = context.model ?? DEFAULT_MODEL;
    const folder = await modelFolder(model, [placesOf('tokenizer.json'), placesOf('model.safetensors')], context);
    const url = new URL('./model.js', import.meta.url).href;
    const options = { model, folder };
    return startIsolated({ url, exportName: 'StaticModel', options }, 'worker_threads', context.signal);
  },
};

export default definePlugin({
  name: 'static-backend',
  apiVersion: 1,
  description: 'Embeds code with a model2vec table of token vectors: quick, and with nothing to install',
  backends: [backend],
  settings: [modelHub, modelHubToken, modelDir],
});
