// What React does to the types of the user's own values. Anything else in it stays external.
declare module 'react preact preact/compat preact/hooks' {
  type FC<P> = (props: P) => unknown;
  type FunctionComponent<P> = FC<P>;
  type ComponentType<P> = FC<P>;
  type ForwardRefExoticComponent<P> = FC<P>;
  type ForwardRefRenderFunction<E, P> = (props: P, ref: Ref<E>) => unknown;
  type LazyExoticComponent<C> = C;
  type MemoExoticComponent<C> = C;
  type PropsWithChildren<P = {}> = P & { children: unknown };
  type ComponentProps<C> = C extends (props: infer P) => unknown ? P : never;
  type ComponentPropsWithoutRef<C> = C extends (props: infer P) => unknown ? P : never;

  class Component<P, S> {
    constructor(props: P, context?: unknown);
    props: P;
    state: S;
  }
  class PureComponent<P, S> extends Component<P, S> {}

  // The component's own type comes last, as callers give only the others.
  function memo<P, C>(component: C & FC<P>, areEqual?: (before: P, after: P) => boolean): C;
  function forwardRef<E, P, C>(render: C & ForwardRefRenderFunction<E, P>): C;
  function lazy<C>(load: () => Promise<{ default: C }>): C;
  function cache<F>(compute: F): F;

  interface Context<T> {
    Provider: (props: { value: T }) => unknown;
    Consumer: (props: { children: (value: T) => unknown }) => unknown;
  }
  function createContext<T>(value?: T): Context<T>;
  function useContext<T>(context: Context<T>): T;
  function use<T>(source: Context<T> | Promise<T>): T;

  interface RefObject<T> {
    current: T;
  }
  type MutableRefObject<T> = RefObject<T>;
  type Ref<T> = RefObject<T>;
  function createRef<T>(): RefObject<T>;
  function useRef<T>(initial?: T): RefObject<T>;
  function useImperativeHandle<T>(ref: RefObject<T>, make: () => T, dependencies?: unknown): void;

  function useState<T>(initial?: T | (() => T)): [T, (value: T | ((previous: T) => T)) => void];
  function useReducer<S, A>(reduce: (state: S, action: A) => S, ...initial: unknown[]): [S, (action: A) => void];
  function useMemo<T>(make: () => T, dependencies?: unknown): T;
  function useCallback<F>(callback: F, dependencies?: unknown): F;
  function useEffectEvent<F>(callback: F): F;
  function useDeferredValue<T>(value: T, initial?: unknown): T;
  function useSyncExternalStore<T>(subscribe: unknown, read: () => T, readOnServer?: unknown): T;
}

declare module 'next/dynamic @loadable/component' {
  function __default<P, C>(load: () => Promise<{ default: C } | C>, options?: unknown): C;
}
