import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const NOT_A_TEMPLATE = /<(!doctype|html)\b|\{%|<%/i;
const OWN_SYNTAX = /\s(\([\w.]+\)|\[\(?[\w.-]+\)?\]|\*\w+)="|@(if|for|switch) ?\(|<(ng-\w+|router-outlet)\b/;
const USUAL_PATH = /\.(component|page)\.html$|(^|\/)(src|webapp)\/(app|lib)\//;

/** A template does not say whose it is. One that has only interpolations or plain tags must be in the usual place. */
function isTemplate(text: string, path: string): boolean {
  return !NOT_A_TEMPLATE.test(text) && (OWN_SYNTAX.test(text) || (USUAL_PATH.test(path) && /\{\{|<\w+-/.test(text)));
}

export default definePlugin({
  name: 'angular',
  apiVersion: 1,
  description: 'Angular: templates, selectors, inputs, outputs, pipes, injection and signals',
  languages: [
    {
      name: 'angular-template',
      extensions: ['.html'],
      recognizes: isTemplate,
      uses: ['typescript'],
      calls: 'resolved',
      load: async () => ({ extract: (await import('./template.js')).extractTemplateFile }),
    },
  ],
  frameworks: [
    {
      name: 'angular',
      languages: SCRIPT_LANGUAGES,
      packages: ['@angular'],
      preludes: [scriptPrelude('angular', import.meta.url)],
      extract: async (file) => (await import('./classes.js')).extractClasses(file),
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
