import { RENDERS, viewPolicy } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const IN_TEMPLATES = /(^|\/)(templates|jinja2)\//;
/** Go's templates, Handlebars and Angular have double braces too. */
const OTHER_ENGINE = /\{\{-? *([.#/]|end\b)|\s[([*][\w.]+[)\]]?="|\sth:\w/;
const TAKES_PART = /template|render|\b(Detail|List|Create|Update|Delete)View\b/i;

function isTemplate(text: string, path: string): boolean {
  return IN_TEMPLATES.test(path) && (text.includes('{%') || (text.includes('{{') && !OTHER_ENGINE.test(text)));
}

const load = async () => ({ extract: (await import('./template.js')).extractTemplate });

export default definePlugin({
  name: 'jinja',
  apiVersion: 1,
  description:
    'Templates of Django and Jinja: their variables, filters, tags and macros, and the views that render them',
  relations: RENDERS,
  languages: [
    { name: 'jinja', extensions: ['.jinja', '.jinja2', '.j2', '.djhtml'], uses: ['python'], calls: 'resolved', load },
    {
      name: 'django-template',
      extensions: ['.html', '.txt', '.tpl'],
      recognizes: isTemplate,
      uses: ['python'],
      calls: 'resolved',
      load,
    },
  ],
  frameworks: [
    {
      name: 'jinja',
      languages: ['python'],
      recognizes: ({ root, text }) => !root || TAKES_PART.test(text),
      extract: async (file) => (await import('./views.js')).readViews(file),
      policy: async () => viewPolicy,
    },
  ],
});
