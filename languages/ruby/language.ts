import type { FileBuilder, LanguageImplementation } from 'spangraph/language';
import { Context } from './context.js';
import { lower } from './expressions.js';
import { policy } from './policy.js';

const TEST_PATH = /(^|\/)(tests?|spec)\/|_(test|spec)\.rb$/;

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse({ name: 'ruby' });
  file.isTest = TEST_PATH.test(file.path);
  lower(Context.topLevel(file), root);
}

export default { extract, policy } satisfies LanguageImplementation;
