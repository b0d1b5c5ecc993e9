declare module 'pinia' {
  import { ShallowUnwrapRef, ToRefs } from 'vue';

  // The type of the `$patch` and other members that every store has.
  interface Store {}
  type Options<S, G, A> = { state: () => S; getters: G; actions: A };
  // The second argument is a setup function, or options.
  function defineStore<Id, S, G, A>(id: Id, setup: () => S, options?: unknown): () => ShallowUnwrapRef<S> & Store;
  function defineStore<Id, S, G, A>(id: Id, options: Options<S, G, A>): () => A & __Results<G> & S & Store;
  function defineStore<Id, S, G, A>(options: Options<S, G, A>): () => A & __Results<G> & S & Store;
  function storeToRefs<T>(store: T): ToRefs<T>;
  function mapActions<T>(useStore: () => T, names: unknown): T;
  function mapState<T>(useStore: () => T, names: unknown): T;
  function mapWritableState<T>(useStore: () => T, names: unknown): T;
}
