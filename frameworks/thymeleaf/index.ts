import { RENDERS, viewPolicy } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const OWN_ATTRIBUTE = /\s(th:|data-th-)[\w-]+=|xmlns:th=/;
const MAY_RENDER = /@Controller\b|ModelAndView|org\.thymeleaf/;

export default definePlugin({
  name: 'thymeleaf',
  apiVersion: 1,
  description: "Thymeleaf's templates, with the model attributes that Spring's controllers give them",
  relations: RENDERS,
  languages: [
    {
      name: 'thymeleaf',
      extensions: ['.html'],
      recognizes: (text) => OWN_ATTRIBUTE.test(text),
      uses: ['java'],
      calls: 'resolved',
      load: async () => ({ extract: (await import('./template.js')).extractTemplate }),
    },
  ],
  frameworks: [
    {
      name: 'thymeleaf',
      languages: ['java', 'kotlin'],
      recognizes: ({ path, text }) => path.endsWith('.html') || MAY_RENDER.test(text),
      extract: async (file) => (await import('./controllers.js')).readControllers(file),
      policy: async () => viewPolicy,
    },
  ],
});
