import type { LanguageImplementation } from 'spangraph/language';
import { extractModule } from './extract/module.js';
import { policy } from './link/policy.js';
import { testRunner } from './test-runner.js';

export default { extract: extractModule, policy, testRunner } satisfies LanguageImplementation;
