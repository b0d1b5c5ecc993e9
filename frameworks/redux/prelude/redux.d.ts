declare module '@reduxjs/toolkit reselect' {
  interface PayloadAction<P> {
    payload: P;
  }
  // A reducer, a selector or a thunk is called with other arguments than it declares, which `& unknown` allows.
  type Callers<T> = __MappedBy<T, <F>(run: F) => F & unknown>;
  interface Slice<S, R, Q> {
    actions: Callers<R>;
    caseReducers: R;
    selectors: Callers<Q>;
    reducer: () => S;
  }
  function createSlice<S, R, Q>(options: { initialState: S | (() => S); reducers: R; selectors: Q }): Slice<S, R, Q>;
  function createReducer<S>(initial: S, cases: unknown): () => S;
  function createAsyncThunk<R, A, C, F>(type: string, run: F & ((argument: A) => unknown), options?: unknown): F & unknown;

  interface Store<S> {
    getState(): S;
  }
  function combineReducers<R>(reducers: R): () => __Results<R>;
  // The reducer is one function, or an object of them.
  function configureStore<S, R>(options: { reducer: R & (() => S) }): Store<S & __Results<R>>;

  function createSelector<A, R>(inputs: [() => A] | (() => A), combine: (a: A) => R): (state: unknown) => R;
  function createSelector<A, B, R>(a: () => A, b: () => B, combine: (a: A, b: B) => R): (state: unknown) => R;
}

declare module '@reduxjs/toolkit/query @reduxjs/toolkit/query/react' {
  type Definition<A, F> = { query: F & ((argument: A) => unknown); queryFn: F };
  interface EndpointBuilder {
    query<R, A, F>(definition: Definition<A, F>): F;
    mutation<R, A, F>(definition: Definition<A, F>): F;
  }
  interface Api<E> {
    injectEndpoints<More>(options: { endpoints: (build: EndpointBuilder) => More }): Api<More & E>;
    enhanceEndpoints(options: unknown): Api<E>;
  }
  function createApi<E>(options: { endpoints: (build: EndpointBuilder) => E }): Api<E>;
}

declare module 'react-redux' {
  type TypedUseSelectorHook<S> = <R>(select: (state: S) => R, isEqual?: unknown) => R;
  function useSelector<S, R>(select: (state: S) => R, isEqual?: unknown): R;
  namespace useSelector {
    function withTypes<S>(): TypedUseSelectorHook<S>;
  }
  function connect(...mappers: unknown[]): <C>(component: C) => C & unknown;
}
