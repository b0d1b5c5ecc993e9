declare module 'mobx' {
  interface IObservableValue<T> {
    get(): T;
  }
  type IComputedValue<T> = IObservableValue<T>;
  type IObservableArray<T> = T[];
  class ObservableMap<K, V> extends Map<K, V> {}
  class ObservableSet<T> extends Set<T> {}

  function observable<T>(value: T, ...options: unknown[]): T;
  namespace observable {
    function box<T>(value?: T, options?: unknown): IObservableValue<T>;
    function array<T>(items?: T[], options?: unknown): T[];
    function map<K, V>(entries?: Iterable<[K, V]>, options?: unknown): ObservableMap<K, V>;
    function set<T>(items?: Iterable<T>, options?: unknown): ObservableSet<T>;
  }
  function makeObservable<T>(target: T, ...options: unknown[]): T;
  function makeAutoObservable<T>(target: T, ...options: unknown[]): T;
  function toJS<T>(value: T): T;
  function computed<T>(get: () => T, options?: unknown): IObservableValue<T>;
  function action<F>(change: F): F;
  function action<F>(name: string, change: F): F;
  function flow<F>(steps: F): F;
  function runInAction<T>(change: () => T): T;
  function reaction<T>(read: () => T, react: (value: T, previous: T) => void, options?: unknown): () => void;
}

declare module 'mobx-react mobx-react-lite' {
  function observer<P, C>(component: C & ((props: P) => unknown), options?: unknown): C;
  function inject(...stores: unknown[]): <C>(component: C) => C;
  function useLocalObservable<T>(make: () => T, annotations?: unknown): T;
  function useLocalStore<T>(make: () => T, source?: unknown): T;
}

declare module 'mobx-utils' {
  function computedFn<F>(compute: F, options?: unknown): F;
}
