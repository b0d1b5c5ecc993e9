import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'redux',
  apiVersion: 1,
  description: 'Redux Toolkit and React Redux: slices, thunks, selectors, API endpoints and connected components',
  frameworks: [
    {
      name: 'redux',
      languages: SCRIPT_LANGUAGES,
      packages: ['@reduxjs/toolkit', 'react-redux', 'reselect'],
      preludes: [scriptPrelude('redux', import.meta.url)],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
