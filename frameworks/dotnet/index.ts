import { lazyFramework, lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'dotnet-frameworks',
  apiVersion: 1,
  description: 'Routes of ASP.NET Core: controllers, minimal APIs and pages; HttpClient and Refit',
  frameworks: [
    lazyFramework(
      'asp.net',
      ['csharp'],
      /\b(Http(Get|Post|Put|Patch|Delete|Head|Options)|Route)\b|\.Map[A-Z]|Controller\b|HealthChecks|TokenTransformer|: Endpoint/,
      () => import('./aspnet.js'),
    ),
    {
      name: 'razor-pages',
      async extract(file) {
        if (/\.(razor|cshtml|cshtml\.cs)$/.test(file.path)) await (await import('./pages.js')).default.extract?.(file);
      },
    },
    ...lazyFrameworks(
      'dotnet-clients',
      ['dotnet-http', 'refit'],
      ['csharp'],
      /HttpClient|Refit/,
      () => import('./clients.js'),
    ),
  ],
});
