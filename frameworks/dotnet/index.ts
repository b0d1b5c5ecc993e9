import { lazyFramework } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'dotnet-frameworks',
  apiVersion: 1,
  description: 'Routes of ASP.NET Core: attribute routing and minimal APIs',
  frameworks: [
    lazyFramework(
      'asp.net',
      ['csharp'],
      /\b(Http(Get|Post|Put|Patch|Delete|Head|Options)|Route)\b|\.Map[A-Z]/,
      () => import('./aspnet.js'),
    ),
  ],
});
