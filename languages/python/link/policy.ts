import type { LinkPolicy } from 'spangraph/language';
import { STANDARD_MODULES } from '../standard-names.js';
import { PythonTrait, Scopes } from '../vocabulary.js';
import { member } from './members.js';
import { packageFolder, resolveModule } from './modules.js';
import { operations } from './operations.js';
import { splitManifest } from './projects.js';
import { protocolLinks } from './protocols.js';
import { fit, inferByShape } from './structural.js';
import { tracing } from './tracing.js';

export const policy: LinkPolicy = {
  splitManifest,
  tracing,
  resolveModule,
  operations,
  member,
  // A package also has its submodules.
  hasOnlyDeclared: (module) => packageFolder(module) === undefined && module.keys[0] !== Scopes.Builtins,
  inheritsConstructors: true,
  callName: '__call__',
  overloads: 'first',
  fit,
  choose: (call, linker, next) => next().map((choice) => inferByShape(choice, call, linker)),

  checksArity: ({ declaration }) => !declaration || !(declaration.traits & PythonTrait.Wrapped),

  externalName({ tag }) {
    const owner = tag.split('.', 1)[0];
    return owner ? { package: owner, path: tag, isStandard: STANDARD_MODULES.has(owner) } : undefined;
  },

  impliedLinks: (declaration, linker, next) =>
    declaration.form === 'type' ? protocolLinks(declaration, linker) : next(),
};
