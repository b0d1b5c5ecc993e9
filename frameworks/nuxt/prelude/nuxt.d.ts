// What Nuxt does to the types of the user's own values. Anything else in it stays external.
declare module 'nuxt nuxt/app' {
  // It can be used at once, or awaited.
  type Loaded<T> = { data: import('vue').Ref<T> };
  type AsyncData<T> = Loaded<T> & Promise<Loaded<T>>;

  function useAsyncData<T>(load: () => Promise<T>, options?: unknown): AsyncData<T>;
  function useAsyncData<T>(key: unknown, load: () => Promise<T>, options?: unknown): AsyncData<T>;
  function useLazyAsyncData<T>(load: () => Promise<T>, options?: unknown): AsyncData<T>;
  function useLazyAsyncData<T>(key: unknown, load: () => Promise<T>, options?: unknown): AsyncData<T>;
  function useFetch<T>(url: unknown, options?: unknown): AsyncData<T>;
  function useLazyFetch<T>(url: unknown, options?: unknown): AsyncData<T>;
  function useState<T>(key: unknown, initial?: () => T): import('vue').Ref<T>;
  function useCookie<T>(name: string, options?: unknown): import('vue').Ref<T>;
}
