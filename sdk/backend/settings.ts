import { parameter } from '../../core/plugin/parameter.js';
import { defineSetting } from '../../core/plugin/setting.js';

export const modelHub = defineSetting({
  name: 'modelHub',
  parameter: parameter.text('Where embedding models are downloaded from').default('https://huggingface.co'),
  variables: ['HF_ENDPOINT'],
});

export const modelHubToken = defineSetting({
  name: 'modelHubToken',
  parameter: parameter.text('The token for private and gated models on that hub'),
  isSecret: true,
  variables: ['HF_TOKEN'],
});

export const modelDir = defineSetting({
  name: 'modelDir',
  parameter: parameter.text('Where downloaded models are kept; by default, spangraph/models in your cache folder'),
});
