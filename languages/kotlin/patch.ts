/** Rewrites valid Kotlin that the grammar rejects into text of the same length that it accepts. */
import type { SyntaxNode } from 'spangraph/language';

type Patch = readonly [RegExp, string | ((match: string) => string)];

const ANNOTATION: ReadonlySet<string> = new Set(['annotation']);

const blank = (match: string) => ' '.repeat(match.length);
const disguise = (word: string) => `_${word.slice(1)}`;

/** Names and strings are read from the original text, so a patch may garble them. */
const PATCHES: readonly Patch[] = [
  [/\bfun interface\b/g, 'interface    '],
  [/\bdata object\b/g, 'object     '],
  [/\.\.</g, '.. '],
  [/\b0b(?=[01])/g, '0x'],
  // A qualified receiver, as in `Request.Builder.() -> Unit`.
  [/\b[A-Z]\w{0,99}(\.[A-Z]\w{0,99}){1,4}(?=(<[^<>\n]{0,99}>)?\.\()/g, (name) => name.replaceAll('.', '_')],
  // A primary constructor on a line of its own.
  [
    /\bclass \w+(<[^\n{]{0,200}>)?(\s{1,80}(@[\w.]+(\([^()\n]{0,200}\))?|private|internal|protected|public|actual)){0,9}\s{1,80}constructor\b/g,
    (header) => header.replaceAll('\n', ' '),
  ],
  // At the top level `@A(b)` reads as an annotated expression `(b)`, unless a comma follows the argument.
  [/^@[\w.]+\((?![^\n]*( \/\/|\) [a-z]))[^\n]{0,500}[^,(\s]\)\n/gm, (annotation) => `${annotation.slice(0, -2)},)`],
  // Modifiers used as names, and names that start like the operator `in`.
  [
    /\b(open|final|inner|sealed|internal|external|operator|override|annotation|inline|enum)(?=[(.]| =)|\bin(?=[\d_])/g,
    disguise,
  ],
  // A `when` branch that starts with `in` would continue the branch before it.
  [/^ {1,80}!?in (?=[^\n]{1,200}->)/gm, blank],
  // An assignment to a property of a call's result.
  [/\)[?!]{0,2}(\.\w+){1,9} = /g, (target) => `${target.slice(0, -2)}?:`],
  // In `class A : B by b {` the body would be taken for a lambda.
  [/ by (?<=(\)|object|class \w{1,99}(<[^\n]{0,99}>)?) ?:[^\n=]{1,200})[\w.]+(?= \{\n)/g, blank],
];

export function patched(text: string): string {
  return PATCHES.reduce(
    (result, [pattern, change]) => result.replace(pattern, typeof change === 'string' ? () => change : change),
    text,
  );
}

/**
 * The grammar may read annotated top-level declarations as one annotated expression, which loses them. Gives the text
 * with a harmless modifier in place of each annotation that misled it, or undefined if none did.
 */
export function withoutMisreadAnnotations(root: SyntaxNode): string | undefined {
  const { text } = root.tree;
  const annotations = root
    .childrenOfType('prefix_expression')
    .filter((node) => node.child('annotation') && /\b(class|fun|object|interface) /.test(node.text))
    .flatMap((node) => node.descendants('annotation', ANNOTATION));
  if (annotations.length === 0) return undefined;
  let result = '';
  for (const { start, end } of annotations) {
    result += text.slice(result.length, start) + (end - start > 6 ? 'public' : '').padEnd(end - start);
  }
  return result + text.slice(result.length);
}
