import {
  commentsAbove,
  commentText,
  type FileBuilder,
  jvmTestRunner,
  type LanguageImplementation,
} from 'spangraph/language';
import { lowerMembers } from './declarations.js';
import { policy } from './policy.js';
import { Scope } from './scope.js';
import { dottedName, Unit } from './unit.js';

/** The grammar rejects an annotation before `...`, as in `Object @Nullable ... args`, and loses the parameter. */
function blankVarargsAnnotations(text: string): string {
  if (!text.includes('...')) return text;
  return text.replace(/@\w{1,100} {0,4}(?=\.\.\.)/g, (annotation) => ' '.repeat(annotation.length));
}

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse({ name: 'java' }, blankVarargsAnnotations(file.text));
  const header = root.child('package_declaration');
  if (header && file.path.endsWith('package-info.java')) {
    file.doc = commentText(commentsAbove(header).at(-1)?.text ?? '');
  }
  const unit = new Unit(file, root);
  if (!file.isPrelude) {
    lowerMembers(root.children, Scope.of(unit));
    return;
  }
  // The prelude holds many packages in one file.
  for (const node of root.children) {
    if (node.type === 'package_declaration') unit.enterPackage(dottedName(node.children.at(-1)));
    else lowerMembers([node], Scope.of(unit));
  }
}

export default { extract, policy, testRunner: jvmTestRunner } satisfies LanguageImplementation;
