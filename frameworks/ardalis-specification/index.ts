import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'ardalis-specification',
  apiVersion: 1,
  description: 'What the repositories of Ardalis.Specification give, and what its query builders hand to lambdas',
  frameworks: [
    {
      name: 'ardalis-specification',
      languages: ['csharp'],
      packages: ['Ardalis.Specification'],
      preludes: [{ language: 'csharp', url: new URL('./prelude/specification.cs', import.meta.url) }],
    },
  ],
});
