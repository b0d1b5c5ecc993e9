import { type FileBuilder, Space, topScopeOf } from 'spangraph/language';
import { linkMarkup } from './markup.js';
import { masked, sectionsOf } from './scripts.js';

export async function extractComponent(file: FileBuilder, framework: 'vue' | 'svelte' | 'astro'): Promise<void> {
  const { text } = file;
  const { scripts, hidden, language } = sectionsOf(text, framework === 'astro');
  await file.extractAs(language, masked(text, scripts, 'inside'));
  // Offsets are the same in both, and search should see the markup too.
  file.setText(text);

  const top = topScopeOf(file.path);
  const declared = file.declarations.filter(({ scope, space }) => scope === top && space & Space.Value);
  linkMarkup(file, masked(text, hidden, 'outside'), declared, framework === 'vue');
}
