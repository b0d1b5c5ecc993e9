/** `spangraph/backend`: for semantic backends, and for anything else that loads or calls a model. */

export type { BackendContext, CodeSpan, RunningBackend, SemanticBackend } from '../../core/plugin/backend.js';
export { type IsolatedBackend, startIsolated } from './isolate.js';
export { bearer, type EndpointOptions, endpointOf, JsonEndpoint, KEY_ADVICE, Refusal } from './json-endpoint.js';
export { modelFolder } from './model-files.js';
export { modelDir, modelHub, modelHubToken } from './settings.js';
