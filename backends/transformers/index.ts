import { modelDir, modelFolder, modelHub, modelHubToken, type SemanticBackend, startIsolated } from 'spangraph/backend';
import { definePlugin, resolveModuleUrl } from 'spangraph/plugin';

const LIBRARY = '@huggingface/transformers';
const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';
const FILES = [
  ['config.json'],
  ['tokenizer.json'],
  ['tokenizer_config.json'],
  ['onnx/model_quantized.onnx', 'onnx/model.onnx'],
];

const backend: SemanticBackend = {
  name: 'transformers',
  async start(context) {
    const { createRequire } = await import('node:module');
    const library = createRequire(await resolveModuleUrl(LIBRARY, context.root)).resolve(LIBRARY);
    const model = context.model ?? DEFAULT_MODEL;
    const options = { library, model, folder: await modelFolder(model, FILES, context) };
    const url = new URL('./model.js', import.meta.url).href;
    return startIsolated({ url, exportName: 'loadModel', options }, 'child_process', context.signal);
  },
};

export default definePlugin({
  name: 'transformers-backend',
  apiVersion: 1,
  description: `Embeds code with an ONNX model, through ${LIBRARY} if that is installed`,
  backends: [backend],
  settings: [modelHub, modelHubToken, modelDir],
});
