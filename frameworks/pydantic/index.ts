import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'pydantic',
  apiVersion: 1,
  description: "What pydantic's class methods give, and the fields that validators and copies name",
  frameworks: [
    {
      name: 'pydantic',
      languages: ['python'],
      recognizes: ({ text }) => /pydantic|sqlmodel|\.model_(copy|dump|construct)/.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'python', url: new URL('./prelude/pydantic.pyi', import.meta.url) }],
    },
  ],
});
