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
      return { extract: (file) => extractComponent(file, name === 'astro') };
    },
  };
}

export default definePlugin({
  name: 'components',
  apiVersion: 1,
  description: 'The scripts of Vue, Svelte and Astro components.',
  languages: [component('vue'), component('svelte'), component('astro')],
});
