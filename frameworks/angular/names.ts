/** The scopes and operations that classes, templates and the policy agree on. */

/** Each holds instances of classes: by the path of their template, by a part of their selector, or by their name. */
export const Scope = {
  Templates: 'angular:templates',
  Selectors: 'angular:selectors',
  Pipes: 'angular:pipes',
} as const;

export const Op = {
  /** The component whose template is the file that asks. */
  Host: 'angular.host',
  /** The components and directives on an element, which is named by its tag and attributes with spaces between. */
  Directives: 'angular.directives',
  /** (directives): the input or output of this name. The flags are a `Binding`. */
  Binding: 'angular.binding',
  /** The `transform` method of the pipe of this name. */
  Pipe: 'angular.pipe',
} as const;

export const Binding = { Attribute: 0, Input: 1, Output: 2 } as const;

/** The made-up member of a class by which a template finds an input or an output, so that both are inherited. */
export function bindingMember(kind: number, name: string): string {
  return kind === Binding.Output ? `(${name})` : `[${name}]=`;
}
