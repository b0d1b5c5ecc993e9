/** The user's own language model. Only the environment chooses it, so a repository cannot redirect a key. */

import { endpointOf, JsonEndpoint, KEY_ADVICE } from 'spangraph/backend';
import { cleanLabel, UserError } from 'spangraph/plugin';
import type { Model } from 'spangraph/tool';
import { PROVIDERS, type Provider } from './providers.js';

const PROVIDER_VARIABLE = 'SPANGRAPH_MODEL_PROVIDER';
const MODEL_VARIABLE = 'SPANGRAPH_MODEL';

function providerIn(environment: NodeJS.ProcessEnv): Provider | undefined {
  const wanted = environment[PROVIDER_VARIABLE];
  if (!wanted) {
    return PROVIDERS.find(
      ({ keyVariable, urlVariable, mayBeLocal }) =>
        environment[keyVariable] || (mayBeLocal && environment[urlVariable]),
    );
  }
  const provider = PROVIDERS.find(({ name }) => name === wanted);
  if (!provider) {
    throw new UserError(`${PROVIDER_VARIABLE} must be one of ${PROVIDERS.map(({ name }) => name).join(', ')}`);
  }
  const needsKey = !environment[provider.urlVariable] && provider.defaultUrl.startsWith('https:');
  if (needsKey && !environment[provider.keyVariable]) {
    throw new UserError(
      `${PROVIDER_VARIABLE} is ${wanted}, but there is no key; set ${provider.keyVariable}. ${KEY_ADVICE}`,
    );
  }
  return provider;
}

export function modelFromEnvironment(environment: NodeJS.ProcessEnv = process.env): Model | undefined {
  const provider = providerIn(environment);
  if (!provider) return undefined;
  const name = environment[MODEL_VARIABLE] || provider.defaultModel;
  const key = environment[provider.keyVariable]?.trim() || undefined;
  const base = environment[provider.urlVariable] || provider.defaultUrl;
  const url = endpointOf(provider.baseOf?.(base) ?? base, provider.version, provider.path(name), provider.urlVariable);
  const service = new JsonEndpoint({
    url,
    key,
    headers: provider.headers(key),
    names: { url: provider.urlVariable, key: provider.keyVariable, model: MODEL_VARIABLE },
  });
  const read = (reply: unknown): string | undefined => {
    const text = provider.text(reply)?.trim();
    const reason = text ? undefined : provider.stopReason(reply);
    if (!reason) return text || undefined;
    throw new UserError(
      `${name} stopped (${cleanLabel(reason)}) before it answered; set ${MODEL_VARIABLE} to another model`,
    );
  };
  return {
    provider: provider.name,
    name,
    complete: (completion) => service.post(provider.request(name, completion, url), read, completion.signal),
  };
}
