declare module 'rxjs' {
  type Input<T> = Observable<T> | Promise<T> | T[];
  type Listener<T> = (value: T) => void;

  // What `pipe` gives and expects is worked out by the policy.
  class Observable<T> {
    constructor(subscribe?: (subscriber: Subject<T>) => unknown);
    subscribe(observer?: Listener<T> | { next: Listener<T> }, ...others: unknown[]): Subscription;
    forEach(listen: Listener<T>): Promise<void>;
    toPromise(): Promise<T>;
  }
  class Subscription {}
  class Subject<T> extends Observable<T> {
    constructor(...options: unknown[]);
    next(value?: T): void;
    asObservable(): Observable<T>;
  }
  class ReplaySubject<T> extends Subject<T> {}
  class BehaviorSubject<T> extends Subject<T> {
    constructor(value: T);
    value: T;
    getValue(): T;
  }

  interface OperatorFunction<T, R> {
    (source: Observable<T>): Observable<R>;
  }
  interface MonoTypeOperatorFunction<T> extends OperatorFunction<T, T> {}

  function of<T>(...values: T[]): Observable<T>;
  function from<T>(input: Input<T>): Observable<T>;
  function defer<T>(make: () => Input<T>): Observable<T>;
  function merge<T>(...inputs: Input<T>[]): Observable<T>;
  function concat<T>(...inputs: Input<T>[]): Observable<T>;
  function firstValueFrom<T>(source: Observable<T>, options?: unknown): Promise<T>;
  function lastValueFrom<T>(source: Observable<T>, options?: unknown): Promise<T>;

  // Of a list or an object of observables, a list or an object of their values.
  type Values<O> = __MappedBy<O, <T>(source: Input<T>) => T>;
  function forkJoin<A, B, C, D, O>(
    sources: O & [Input<A>, Input<B>, Input<C>, Input<D>],
  ): Observable<[A, B, C, D] | Values<O>>;
  function combineLatest<A, B, C, D, O>(
    sources: O & [Input<A>, Input<B>, Input<C>, Input<D>],
  ): Observable<[A, B, C, D] | Values<O>>;
}

declare module 'rxjs rxjs/operators' {
  type Source<T> = import('rxjs').Input<T>;
  type Changes<T, R> = import('rxjs').OperatorFunction<T, R>;
  type Keeps<T> = import('rxjs').MonoTypeOperatorFunction<T>;

  function map<T, R>(change: (value: T, index: number) => R): Changes<T, R>;
  function switchMap<T, R>(change: (value: T, index: number) => Source<R>): Changes<T, R>;
  function mergeMap<T, R>(change: (value: T, index: number) => Source<R>, limit?: number): Changes<T, R>;
  function concatMap<T, R>(change: (value: T, index: number) => Source<R>): Changes<T, R>;
  function exhaustMap<T, R>(change: (value: T, index: number) => Source<R>): Changes<T, R>;
  function scan<T, R>(step: (total: R, value: T) => unknown, start: R): Changes<T, R>;
  function reduce<T, R>(step: (total: R, value: T) => unknown, start: R): Changes<T, R>;

  function tap<T>(observer?: ((value: T) => void) | { next: (value: T) => void }): Keeps<T>;
  function filter<T>(test: (value: T, index: number) => unknown): Keeps<T>;
  function first<T>(test?: (value: T) => unknown, fallback?: T): Keeps<T>;
  function last<T>(test?: (value: T) => unknown, fallback?: T): Keeps<T>;
  function find<T>(test: (value: T) => unknown): Keeps<T>;
  function takeWhile<T>(test: (value: T) => unknown, inclusive?: boolean): Keeps<T>;
  function skipWhile<T>(test: (value: T) => unknown): Keeps<T>;
  function distinct<T>(keyOf?: (value: T) => unknown): Keeps<T>;
  function distinctUntilChanged<T>(isEqual?: (before: T, after: T) => unknown): Keeps<T>;
  function distinctUntilKeyChanged<T>(...options: unknown[]): Keeps<T>;
  function take<T>(...options: unknown[]): Keeps<T>;
  function takeLast<T>(...options: unknown[]): Keeps<T>;
  function takeUntil<T>(...options: unknown[]): Keeps<T>;
  function skip<T>(...options: unknown[]): Keeps<T>;
  function skipUntil<T>(...options: unknown[]): Keeps<T>;
  function debounce<T>(...options: unknown[]): Keeps<T>;
  function debounceTime<T>(...options: unknown[]): Keeps<T>;
  function throttleTime<T>(...options: unknown[]): Keeps<T>;
  function auditTime<T>(...options: unknown[]): Keeps<T>;
  function sampleTime<T>(...options: unknown[]): Keeps<T>;
  function delay<T>(...options: unknown[]): Keeps<T>;
  function timeout<T>(...options: unknown[]): Keeps<T>;
  function retry<T>(...options: unknown[]): Keeps<T>;
  function retryWhen<T>(...options: unknown[]): Keeps<T>;
  function repeat<T>(...options: unknown[]): Keeps<T>;
  function catchError<T>(...options: unknown[]): Keeps<T>;
  function finalize<T>(...options: unknown[]): Keeps<T>;
  function share<T>(...options: unknown[]): Keeps<T>;
  function shareReplay<T>(...options: unknown[]): Keeps<T>;
  function startWith<T>(...options: unknown[]): Keeps<T>;
  function defaultIfEmpty<T>(...options: unknown[]): Keeps<T>;
  function observeOn<T>(...options: unknown[]): Keeps<T>;
  function subscribeOn<T>(...options: unknown[]): Keeps<T>;
}

declare module '@angular/core/rxjs-interop' {
  function takeUntilDestroyed<T>(owner?: unknown): import('rxjs').MonoTypeOperatorFunction<T>;
}
