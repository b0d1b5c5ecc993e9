import type { LanguageImplementation } from 'spangraph/language';
import { extractFile } from './extract/file.js';
import { policy } from './link/policy.js';
import { testRunner } from './test-runner.js';

export function implementationOf(dialect: string): LanguageImplementation {
  return { extract: (file) => extractFile(file, dialect), policy, testRunner };
}
