import { definePlugin } from 'spangraph/plugin';

const PACKAGES = [
  'org.koin',
  'androidx.activity',
  'androidx.fragment',
  'androidx.lifecycle',
  'androidx.hilt',
  'androidx.navigation',
];

export default definePlugin({
  name: 'kotlin-injection',
  apiVersion: 1,
  description: "What the delegates of Koin and of Android's view models give",
  frameworks: [
    {
      name: 'kotlin-injection',
      languages: ['kotlin'],
      packages: PACKAGES,
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
