/** Reads Scala's syntax tree. */
import { type SyntaxNode, Trait } from 'spangraph/language';

export function nameOf(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll('`', '') ?? '';
}

export function isName(node: SyntaxNode | undefined): boolean {
  return node?.type === 'identifier' || node?.type === 'operator_identifier';
}

export function hasModifier(node: SyntaxNode, word: string): boolean {
  return node.child('modifiers')?.allChildren.some(({ text }) => text === word) ?? false;
}

/** `private[name]` reaches beyond the file, so it does not count. */
export function traitsOf(node: SyntaxNode): number {
  return hasModifier(node, 'private') || hasModifier(node, 'private[this]') ? Trait.Private : 0;
}

/** The `name` of `private[name]`, or ''. */
export function accessQualifier(node: SyntaxNode): string {
  return /\bprivate\[(\w+)\]/.exec(node.child('modifiers')?.text ?? '')?.[1] ?? '';
}

export function isImplicitList(list: SyntaxNode): boolean {
  return (list.child('implicit') ?? list.child('using')) !== undefined;
}

/** The last name of a type, without its path and its arguments. */
export function simpleNameOf(type: SyntaxNode | undefined): string {
  return type?.text.replace(/\[.*/s, '').replace(/.*\./s, '') ?? '';
}

export function stringContent({ text }: SyntaxNode): string {
  return text.replace(/^\w*("""|")(.*)\1$/s, '$2');
}

/** The value of an argument, and its name if it is passed by name. */
export function splitArgument(node: SyntaxNode): { value: SyntaxNode; label?: SyntaxNode } {
  const [label, value] = [node.field('left'), node.field('right')];
  return node.type === 'assignment_expression' && label && value && isName(label) ? { value, label } : { value: node };
}
