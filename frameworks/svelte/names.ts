/** The scopes and operations that the extractor and the policy agree on. */

/** The props that a component takes from `$props()`. */
export function propsScope(path: string): string {
  return `svelte:props:${path}`;
}

/** The names that the compiler declares in a component: `$store`, and the targets of `$:`. */
export function impliedScope(path: string): string {
  return `svelte:implied:${path}`;
}

export const Op = {
  /** (component): its prop of this name. */
  Prop: 'svelte.prop',
  /** (store, value): the value, whose reading is a use of the store. */
  Current: 'svelte.current',
} as const;
