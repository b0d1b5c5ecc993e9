import type { Language } from 'spangraph/language';
import { definePlugin } from 'spangraph/plugin';

function component(name: 'vue' | 'svelte' | 'astro'): Language {
  return {
    name,
    extensions: [`.${name}`],
    uses: ['typescript', 'tsx', 'javascript'],
    isTestPath: (path, isByDefault) => isByDefault || /(^|\/)(specs?|e2e|__mocks__)\//.test(path),
    calls: 'resolved',
    load: async () => {
      const { extractComponent } = await import('./component.js');
      return { extract: (file) => extractComponent(file, name) };
    },
  };
}

export default definePlugin({
  name: 'components',
  apiVersion: 1,
  description: 'Vue, Svelte and Astro components: their scripts, and what their markup uses of them.',
  languages: [component('vue'), component('svelte'), component('astro')],
});
