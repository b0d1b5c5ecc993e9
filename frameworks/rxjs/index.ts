import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'rxjs',
  apiVersion: 1,
  description: 'RxJS: what flows through `pipe`, its common operators, subjects and subscriptions',
  frameworks: [
    {
      name: 'rxjs',
      languages: SCRIPT_LANGUAGES,
      packages: ['rxjs', '@angular'],
      preludes: [scriptPrelude('rxjs', import.meta.url)],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
