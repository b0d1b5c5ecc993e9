// What Vue does to the types of the user's own values. Anything else in it stays external.
declare module 'vue vue-demi @vue/composition-api @nuxtjs/composition-api' {
  interface Ref<T> {
    value: T;
  }
  type ComputedRef<T> = Ref<T>;
  type WritableComputedRef<T> = Ref<T>;
  type ShallowRef<T> = Ref<T>;
  type MaybeRef<T> = Ref<T> | T;
  type MaybeRefOrGetter<T> = Ref<T> | (() => T) | T;
  type UnwrapRef<T> = T;
  type Reactive<T> = T;
  type DeepReadonly<T> = T;
  type ToRefs<T> = __MappedBy<T, <V>(value: MaybeRef<V>) => Ref<V>>;
  type ShallowUnwrapRef<T> = __MappedBy<T, <V>(value: MaybeRef<V>) => V>;
  type PropType<T> = () => T;

  function ref<T>(value?: MaybeRef<T>): Ref<T>;
  function shallowRef<T>(value?: T): Ref<T>;
  function computed<T>(get: (() => T) | { get: () => T; set: (value: T) => void }): Ref<T>;
  function useTemplateRef<T>(name: string): Ref<T>;
  function toRef<T>(value: MaybeRefOrGetter<T>): Ref<T>;
  function toRef(owner: unknown, key: string, fallback?: unknown): Ref<unknown>;
  function toRefs<T>(owner: T): ToRefs<T>;
  function unref<T>(value: MaybeRef<T>): T;
  function toValue<T>(value: MaybeRefOrGetter<T>): T;
  function reactive<T>(value: T): T;
  function shallowReactive<T>(value: T): T;
  function readonly<T>(value: T): T;
  function markRaw<T>(value: T): T;
  function toRaw<T>(value: T): T;
  function watch<T>(source: Ref<T> | (() => T), react: (value: T, previous: T) => void, options?: unknown): () => void;

  interface InjectionKey<T> {}
  function provide<T>(key: InjectionKey<T>, value: T): void;
  function inject<T>(key: InjectionKey<T>, fallback?: T, isFactory?: boolean): T;

  function defineComponent<T>(options: T): T;
  type Loader<T> = () => Promise<{ default: T } | T>;
  function defineAsyncComponent<T>(load: Loader<T> | { loader: Loader<T> }): T;
}

// The compiler's macros. What `defineProps` gives is worked out by the policy.
declare function withDefaults<T>(props: T, defaults: unknown): T;
declare function defineModel<T>(...options: unknown[]): import('vue').Ref<T>;
