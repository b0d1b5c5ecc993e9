declare module 'zustand zustand/vanilla zustand/traditional zustand/middleware zustand/middleware/immer' {
  type Setter<S> = (next: S | ((state: S) => S), ...options: unknown[]) => void;
  // A slice's creator sees the whole state, and makes a part of it.
  type StateCreator<S, In = unknown, Out = unknown, Slice = S> = (set: Setter<S>, get: () => S, api: unknown) => Slice;
  interface StoreApi<S> {
    getState(): S;
    getInitialState(): S;
    setState: Setter<S>;
    subscribe(listen: (state: S, previous: S) => void): () => void;
  }
  interface BoundStore<S> extends StoreApi<S> {
    (): S;
    <R>(select: (state: S) => R, isEqual?: unknown): R;
  }

  function create<S>(): (make: StateCreator<S>) => BoundStore<S>;
  function create<S>(make: StateCreator<S>): BoundStore<S>;
  function __default<S>(): (make: StateCreator<S>) => BoundStore<S>;
  function __default<S>(make: StateCreator<S>): BoundStore<S>;
  function createWithEqualityFn<S>(): (make: StateCreator<S>, isEqual?: unknown) => BoundStore<S>;
  function createWithEqualityFn<S>(make: StateCreator<S>, isEqual?: unknown): BoundStore<S>;
  function createStore<S>(): (make: StateCreator<S>) => StoreApi<S>;
  function createStore<S>(make: StateCreator<S>): StoreApi<S>;
  function useStore<S>(store: StoreApi<S>): S;
  function useStore<S, R>(store: StoreApi<S>, select: (state: S) => R): R;

  function persist<S>(make: StateCreator<S>, options?: unknown): StateCreator<S>;
  function devtools<S>(make: StateCreator<S>, options?: unknown): StateCreator<S>;
  function immer<S>(make: StateCreator<S>): StateCreator<S>;
  function subscribeWithSelector<S>(make: StateCreator<S>): StateCreator<S>;
  function combine<A, B>(initial: A, make: (set: Setter<A>, get: () => A) => B): StateCreator<B & A>;
}

declare module 'zustand/shallow zustand/react/shallow' {
  function useShallow<S, R>(select: (state: S) => R): (state: S) => R;
}
