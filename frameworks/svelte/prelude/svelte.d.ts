// What Svelte does to the types of the user's own values. Anything else in it stays external.
declare module 'svelte' {
  function getContext<T>(key: unknown): T;
  function setContext<T>(key: unknown, value: T): T;
  function untrack<T>(get: () => T): T;
}

declare module 'svelte/store' {
  interface Readable<T> {
    subscribe(listen: (value: T) => void, invalidate?: unknown): () => void;
  }
  interface Writable<T> extends Readable<T> {
    set(value: T): void;
    update(change: (value: T) => T): void;
  }
  function readable<T>(value?: T, start?: unknown): Readable<T>;
  function writable<T>(value?: T, start?: unknown): Writable<T>;
  function readonly<T>(store: Readable<T>): Readable<T>;
  function derived<S, T, V>(source: Readable<V>, compute: (value: V) => T, initial?: T): Readable<T>;
  function get<T>(store: Readable<T>): T;
}

declare function $state<T>(value?: T): T;
declare namespace $state {
  function raw<T>(value?: T): T;
  function snapshot<T>(value: T): T;
}
declare function $derived<T>(value: T): T;
declare namespace $derived {
  function by<T>(compute: () => T): T;
}
declare function $props<T>(): T;
