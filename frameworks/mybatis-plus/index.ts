import { definePlugin } from 'spangraph/plugin';

const JVM = ['java', 'kotlin'];

export default definePlugin({
  name: 'mybatis-plus',
  apiVersion: 1,
  description: 'What the mappers, services and wrappers of MyBatis-Plus give, and the columns that wrappers name',
  frameworks: [
    {
      name: 'mybatis-plus',
      languages: JVM,
      packages: ['com.baomidou.mybatisplus'],
      extract: async (file) => (await import('./extract.js')).extract(file),
      preludes: [{ language: 'java', url: new URL('./prelude/mybatis-plus.java', import.meta.url) }],
    },
  ],
});
