import type { FileBuilder } from 'spangraph/language';
import { onlyScripts, scriptsOf } from './scripts.js';

/** Reads the scripts. The markup is left to the framework, which knows what it means. */
export async function extractComponent(file: FileBuilder, hasFrontMatter: boolean): Promise<void> {
  const { text } = file;
  const { ranges, language } = scriptsOf(text, hasFrontMatter);
  await file.extractAs(language, onlyScripts(text, ranges));
  // Offsets are the same in both, and frameworks and search should see the markup too.
  file.setText(text);
}
