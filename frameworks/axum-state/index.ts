import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'axum-state',
  apiVersion: 1,
  description: "What axum's state and extractors hold",
  frameworks: [
    {
      name: 'axum-state',
      languages: ['rust'],
      packages: ['axum'],
      preludes: [{ language: 'rust', url: new URL('./prelude/axum.rs', import.meta.url) }],
    },
  ],
});
