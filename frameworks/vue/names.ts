/** The scopes and operations that the extractor and the policy agree on. */

/** A file's only component, or its default export, has the file's path as its key. */
export function propsScope(key: string): string {
  return `vue:props:${key}`;
}

export function eventsScope(key: string): string {
  return `vue:events:${key}`;
}

/** The components that any file registers for all templates. */
export const REGISTERED = 'vue:registered';

/** Declared beside a `setup` function, this is its first parameter. */
export const PROPS_MEMBER = '<props>';

/** What each slot of a component hands to its content, by the slot's name. */
export function slotsScope(key: string): string {
  return `vue:slots:${key}`;
}

/** What a `ref` on each component holds, by the component's key. */
export const EXPOSED = 'vue:exposed';

export const Op = {
  /** (component): what the named slot hands to its content. */
  Slot: 'vue.slot',
  /** The language's own operation for `InstanceType<typeof Component>`. */
  Instance: 'js.instance',
  /** (instance, global): what a template means by a name that its script does not declare. */
  Name: 'vue.name',
  /** The component of this name that needs no import. Plugins that import components automatically wrap it. */
  GlobalComponent: 'vue.globalComponent',
  /** (...places): the first that is a component, as the file that defines it. */
  Component: 'vue.component',
  /** (component): its prop of this name. */
  Prop: 'vue.prop',
  /** (component): its event of this name. */
  Event: 'vue.event',
} as const;
