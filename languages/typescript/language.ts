import type { LanguageImplementation } from 'spangraph/language';
import { extractFile } from './extract/file.js';
import { policy } from './link/policy.js';

export function implementationOf(dialect: string): LanguageImplementation {
  return { extract: (file) => extractFile(file, dialect), policy };
}
