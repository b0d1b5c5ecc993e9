/** The user's own language model. */
import { defineService, type ServiceUser } from '../../../core/plugin/service.js';
import { UserError } from '../../../core/util/errors.js';

export interface Completion {
  readonly system?: string;
  readonly prompt: string;
  readonly maxTokens: number;
  readonly signal?: AbortSignal;
}

export interface Model {
  readonly provider: string;
  readonly name: string;
  /** Gives the reply's text. Rate limits are waited out; any other failure is a `UserError`. */
  complete(completion: Completion): Promise<string>;
}

export interface Models {
  /** Undefined if the user has set none up. */
  readonly model: Model | undefined;
  /** How to set one up, in words that end a sentence: `set SOME_KEY`. */
  readonly advice: string;
}

export const modelService = defineService<Models>('models');

/** For callers to which a model is optional: a missing provider is treated as no model being set up. */
export async function modelsOf({ useIfPresent }: ServiceUser): Promise<Models> {
  return (await useIfPresent(modelService)) ?? { model: undefined, advice: 'enable the models plugin' };
}

/** `purpose` is what needs it, such as a flag. */
export async function requireModel(services: ServiceUser, purpose: string): Promise<Model> {
  const { model, advice } = await modelsOf(services);
  if (!model) throw new UserError(`${purpose} needs a model; ${advice}`);
  return model;
}
