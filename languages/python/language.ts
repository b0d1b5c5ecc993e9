import type { LanguageImplementation } from 'spangraph/language';
import { extractModule } from './extract/module.js';
import { policy } from './link/policy.js';

export default { extract: extractModule, policy } satisfies LanguageImplementation;
