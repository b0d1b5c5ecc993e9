import type { FileBuilder, LanguageImplementation } from 'spangraph/language';
import { innerAttributes, innerDoc } from './extract/attributes.js';
import { fileContext, underCondition } from './extract/context.js';
import { lowerItems } from './extract/items.js';
import { scanTemplates } from './extract/macros.js';
import { policy } from './link/policy.js';
import { testRunner } from './test-runner.js';

const GRAMMAR = { name: 'rust' };

/** The grammar takes a variable in `&raw` for the raw borrow operator, and a macro named `str` for the type. */
function withoutGrammarTraps(text: string): string {
  return text.replace(/(?<!&)&raw\b(?!\s+(const|mut)\b|::)/g, ' raw').replace(/\bstr!(?=\[)/g, 'Str!');
}

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR, withoutGrammarTraps(file.text));
  const { cfg, isTestOnly } = innerAttributes(root);
  file.doc = innerDoc(root);
  file.isTest ||= isTestOnly;
  const context = underCondition(fileContext(file, await file.snippetParser(GRAMMAR)), cfg);
  lowerItems(root, context);
  scanTemplates(context);
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
