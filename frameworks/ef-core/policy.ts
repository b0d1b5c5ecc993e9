import { asPreludeType, instanceOf, type PolicyExtension } from 'spangraph/framework';

export const policy: PolicyExtension = {
  operations: {
    /** After `Include(blog => blog.Posts)`, `ThenInclude` is handed one post. */
    call(_, linker, next) {
      const result = next();
      if (result.kind !== 'instance' || result.declaration.name !== 'IIncludableQueryable') return result;
      const [root, reached] = result.args;
      const element = reached && asPreludeType(reached, 'IEnumerable', linker)?.args[0];
      return root && element ? instanceOf(result.declaration, [root, element]) : result;
    },
  },
};
