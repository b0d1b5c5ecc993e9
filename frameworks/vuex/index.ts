import { type FileBuilder, SCRIPT_LANGUAGES } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const USE = /\$store\b|\bstore\.(commit|dispatch)\(\s*['"]/;

/** The modules of a store seldom import anything of Vuex. */
function usesVuex({ path, text, specifiers }: FileBuilder): boolean {
  if (specifiers.has('vuex') || (text.includes('store') && USE.test(text) && !path.endsWith('.svelte'))) return true;
  return /(^|\/)stores?[/.]/.test(path) && /\b(mutations|commit)\b|\/(mutations|getters)\.\w+$/.test(text + path);
}

export default definePlugin({
  name: 'vuex',
  apiVersion: 1,
  description: 'Vuex: the actions, mutations and getters that strings name',
  frameworks: [
    {
      name: 'vuex',
      languages: SCRIPT_LANGUAGES,
      recognizes: usesVuex,
      extract: async (file) => (await import('./extract.js')).extractStore(file),
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
