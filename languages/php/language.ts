import { type FileBuilder, type LanguageImplementation, Locals } from 'spangraph/language';
import { Context } from './context.js';
import { Names } from './names.js';
import { policy } from './policy.js';
import { walk } from './statements.js';
import { testRunner } from './test-runner.js';

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse({ name: 'php' });
  walk(new Context(file, new Names(), undefined, new Locals()), root);
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
