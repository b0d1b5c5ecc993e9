/** What Razor's compiler and its link policy agree on. */

/** Each component, by its name. */
export const COMPONENTS = 'razor:components';
/** What a page or an imports file states with `@namespace`, in the `tag`, by the file's path. */
export const NAMESPACES = 'razor:namespaces';
/** A tag is compiled as a type within this made-up one, since only a component can be meant by it. */
export const TAGS = '__Tags';

export function isTemplate(path: string): boolean {
  return path.endsWith('.razor') || path.endsWith('.cshtml');
}
