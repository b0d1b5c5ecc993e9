import { RENDERS, viewPolicy } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const MAY_RENDER = /\b(view|markdown)[(:]|\bView::make\(/;

function isTemplate(path: string): boolean {
  return path.endsWith('.blade.php');
}

export default definePlugin({
  name: 'blade',
  apiVersion: 1,
  description: "Laravel's Blade templates, with their variables, includes and components",
  relations: RENDERS,
  languages: [
    {
      name: 'blade',
      matches: isTemplate,
      uses: ['php'],
      calls: 'resolved',
      load: async () => ({ extract: (await import('./compile.js')).extractTemplate }),
    },
  ],
  frameworks: [
    {
      name: 'blade',
      languages: ['php'],
      recognizes: ({ path, text }) => isTemplate(path) || MAY_RENDER.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      policy: async () => viewPolicy,
    },
  ],
});
