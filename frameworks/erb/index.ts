import { RENDERS } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const TAKES_PART = /\.(erb|jbuilder)$|(^|\/)app\/(controllers|mailers|helpers|components)\//;

export default definePlugin({
  name: 'erb',
  apiVersion: 1,
  description: "ERB and Jbuilder templates, with the variables, helpers, partials and forms of Rails' views",
  relations: RENDERS,
  languages: [
    {
      name: 'erb',
      extensions: ['.erb', '.jbuilder'],
      uses: ['ruby'],
      calls: 'resolved',
      load: async () => ({ extract: (await import('./compile.js')).extractTemplate }),
    },
  ],
  frameworks: [
    {
      name: 'action-view',
      languages: ['ruby'],
      recognizes: ({ path }) => TAKES_PART.test(path),
      extract: async (file) => (await import('./extract.js')).extract(file),
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
