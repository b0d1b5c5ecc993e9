import { definePlugin } from 'spangraph/plugin';

const JVM = ['java', 'kotlin'];

export default definePlugin({
  name: 'spring-data',
  apiVersion: 1,
  description: "What Spring Data's repositories and JPA give, and the fields that query names, JPQL and mappings name",
  frameworks: [
    {
      name: 'spring-data',
      languages: JVM,
      packages: ['org.springframework.data', 'jakarta.persistence', 'javax.persistence'],
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'java', url: new URL('./prelude/spring-data.java', import.meta.url) }],
      policy: async () => (await import('./policy.js')).policy,
    },
  ],
});
