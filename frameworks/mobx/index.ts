import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'mobx',
  apiVersion: 1,
  description: 'MobX: observers, actions and observables stand in for what they are given',
  frameworks: [
    {
      name: 'mobx',
      languages: SCRIPT_LANGUAGES,
      packages: ['mobx', 'mobx-react', 'mobx-react-lite', 'mobx-utils'],
      preludes: [scriptPrelude('mobx', import.meta.url)],
      wrappers: {
        'mobx.action': 'function',
        'mobx.flow': 'function',
        'mobx-react.observer': 'function',
        'mobx-react-lite.observer': 'function',
        'mobx-utils.computedFn': 'function',
      },
    },
  ],
});
