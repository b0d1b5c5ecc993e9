import type { FileBuilder, LanguageImplementation } from 'spangraph/language';
import { declareAll } from './extract/declarations.js';
import { declareMacros, recordIncludes, scanUnparsed } from './extract/macros.js';
import { Unit } from './extract/unit.js';
import { policy } from './link/policy.js';
import { preprocess } from './preprocess/source.js';

async function extract(file: FileBuilder): Promise<void> {
  const isCpp = file.language === 'cpp';
  const source = preprocess(file.text, isCpp);
  const root = await file.parse({ name: isCpp ? 'cpp' : 'c' }, source.masked);
  const unit = new Unit(file, source, isCpp);
  file.doc = unit.fileDoc();
  recordIncludes(unit);
  const macroBodies = declareMacros(unit);
  declareAll(root, unit.top);
  // Last, because a macro may name what its file declares further down.
  for (const tokens of [...macroBodies, ...source.unparsed]) scanUnparsed(tokens, unit);
}

export default { extract, policy } satisfies LanguageImplementation;
