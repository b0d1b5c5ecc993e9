import { lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'rust-frameworks',
  apiVersion: 1,
  description: 'Routes of axum and actix-web',
  frameworks: [
    ...lazyFrameworks(
      'rust-routers',
      ['axum', 'actix-web'],
      ['rust'],
      /axum|actix_web|\.(route|nest|service)\(/,
      () => import('./routers.js'),
    ),
  ],
});
