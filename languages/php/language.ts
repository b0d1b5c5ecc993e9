import { type FileBuilder, type LanguageImplementation, Locals } from 'spangraph/language';
import { Context } from './context.js';
import { Names } from './names.js';
import { policy } from './policy.js';
import { walk } from './statements.js';

const TEST_PATH = /(^|\/)[Tt]ests?\/|Test\.php$/;

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse({ name: 'php' });
  file.isTest = TEST_PATH.test(file.path);
  walk(new Context(file, new Names(), undefined, new Locals()), root);
}

export default { extract, policy } satisfies LanguageImplementation;
