import type { FileBuilder, LanguageImplementation } from 'spangraph/language';
import { Context } from './context.js';
import { lower } from './expressions.js';
import { policy } from './policy.js';
import { testRunner } from './test-runner.js';

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse({ name: 'ruby' });
  lower(Context.topLevel(file), root);
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
