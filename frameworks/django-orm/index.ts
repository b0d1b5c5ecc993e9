import { definePlugin } from 'spangraph/plugin';

const USES_DJANGO = /django|DJANGO_|INSTALLED_APPS|rest_framework/;
/** A file that queries need not import the library. */
const MAY_QUERY = /django|rest_framework|\.objects\.|update_fields|\.(?:filter|exclude)\(\s*\w+=/;

export default definePlugin({
  name: 'django-orm',
  apiVersion: 1,
  description:
    "Django's managers, querysets, relations and settings; the fields that queries, forms and serializers name",
  frameworks: [
    {
      name: 'django-orm',
      languages: ['python'],
      recognizes: ({ text }) => USES_DJANGO.test(text),
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'python', url: new URL('./prelude/django.pyi', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'django-queries',
      languages: ['python'],
      recognizes: ({ text }) => MAY_QUERY.test(text),
      extract: async (file) => (await import('./queries.js')).readQueries(file),
    },
  ],
});
