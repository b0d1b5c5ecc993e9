import type { FileBuilder, LanguageImplementation } from 'spangraph/language';
import { isExportInternal } from './exports.js';
import type { Context } from './extract/context.js';
import { extractFile } from './extract/file.js';
import { openTemplate } from './extract/template.js';
import { policy } from './link/policy.js';
import { testRunner } from './test-runner.js';

/** The top scope of each file, for the templates that frameworks open in it. */
const tops = new WeakMap<FileBuilder, Context>();

export function implementationOf(dialect: string): LanguageImplementation {
  return {
    async extract(file) {
      tops.set(file, await extractFile(file, dialect));
    },
    template: (file, options) => openTemplate(file, tops.get(file) as Context, options),
    policy,
    isExportInternal,
    testRunner,
  };
}
