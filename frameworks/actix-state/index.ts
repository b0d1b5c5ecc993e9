import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'actix-state',
  apiVersion: 1,
  description: "What actix-web's state and extractors hold",
  frameworks: [
    {
      name: 'actix-state',
      languages: ['rust'],
      packages: ['actix_web'],
      preludes: [{ language: 'rust', url: new URL('./prelude/actix.rs', import.meta.url) }],
    },
  ],
});
