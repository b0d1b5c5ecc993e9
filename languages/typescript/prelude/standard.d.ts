// What the standard library does to types. Members that give nothing of the user's back are left out.
interface String {
  split(separator?: unknown, limit?: number): string[];
  slice(...range: number[]): string;
  substring(...range: number[]): string;
  replace(pattern: unknown, by: (match: string, ...groups: string[]) => string): string;
  replaceAll(pattern: unknown, by: (match: string, ...groups: string[]) => string): string;
  trim(): string;
  toLowerCase(): string;
  toUpperCase(): string;
}
interface Number {}
interface Boolean {}
interface RegExp {}

interface Iterable<T> {}
interface AsyncIterable<T> extends Iterable<T> {}
interface ArrayLike<T> extends Iterable<T> {
  [index: number]: T;
}
interface Iterator<T> extends Iterable<T> {
  next(value?: unknown): { value: T; done: boolean };
  map<U>(change: (item: T) => U): Iterator<U>;
  filter(keep: (item: T) => unknown): Iterator<T>;
  toArray(): T[];
}
interface AsyncIterator<T> extends AsyncIterable<T> {
  next(value?: unknown): Promise<{ value: T; done: boolean }>;
}
type IterableIterator<T> = Iterator<T>;
type Generator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>;
type AsyncGenerator<T> = AsyncIterator<T>;

type Visitor<T, R> = (item: T, index: number, all: T[]) => R;
declare class Array<T> implements ArrayLike<T> {
  constructor(...items: unknown[]);
  static isArray(value: unknown): value is unknown[];
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, change: (item: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  join(separator?: string): string;
  find(test: Visitor<T, unknown>, self?: unknown): T;
  findLast(test: Visitor<T, unknown>, self?: unknown): T;
  findIndex(test: Visitor<T, unknown>, self?: unknown): number;
  findLastIndex(test: Visitor<T, unknown>, self?: unknown): number;
  some(test: Visitor<T, unknown>, self?: unknown): boolean;
  every(test: Visitor<T, unknown>, self?: unknown): boolean;
  forEach(visit: Visitor<T, unknown>, self?: unknown): void;
  filter(test: Visitor<T, unknown>, self?: unknown): T[];
  map<U>(change: Visitor<T, U>, self?: unknown): U[];
  flatMap<U>(change: Visitor<T, U | U[]>, self?: unknown): U[];
  reduce(step: (total: T, item: T, index: number) => T): T;
  reduce<U>(step: (total: U, item: T, index: number) => U, start: U): U;
  reduceRight<U>(step: (total: U, item: T, index: number) => U, start?: U): U;
  sort(order?: (a: T, b: T) => number): T[];
  toSorted(order?: (a: T, b: T) => number): T[];
  slice(...range: number[]): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  concat(...more: unknown[]): T[];
  reverse(): T[];
  toReversed(): T[];
  values(): Iterator<T>;
  entries(): Iterator<[number, T]>;
}
type ReadonlyArray<T> = T[];

declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  static groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]>;
  get(key: K): V;
  set(key: K, value: V): this;
  forEach(visit: (value: V, key: K) => void, self?: unknown): void;
  keys(): Iterator<K>;
  values(): Iterator<V>;
  entries(): Iterator<[K, V]>;
}
declare class WeakMap<K, V> extends Map<K, V> {}
type ReadonlyMap<K, V> = Map<K, V>;

declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
  forEach(visit: (item: T) => void, self?: unknown): void;
  keys(): Iterator<T>;
  values(): Iterator<T>;
}
declare class WeakSet<T> extends Set<T> {}
type ReadonlySet<T> = Set<T>;

declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

interface PromiseLike<T> {
  then<R = T>(done?: (value: T) => R | PromiseLike<R>, failed?: (reason: any) => unknown): Promise<R>;
}
declare class Promise<T> implements PromiseLike<T> {
  constructor(run: (resolve: (value: T) => void, reject: (reason?: any) => void) => void);
  static resolve<T>(value?: T | PromiseLike<T>): Promise<T>;
  static all<T>(values: Iterable<T | PromiseLike<T>>): Promise<T[]>;
  static race<T>(values: Iterable<T | PromiseLike<T>>): Promise<T>;
  static any<T>(values: Iterable<T | PromiseLike<T>>): Promise<T>;
  static withResolvers<T>(): { promise: Promise<T>; resolve: (value: T) => void; reject: (reason?: any) => void };
  catch(failed?: (reason: any) => unknown): Promise<T>;
  finally(settled?: () => void): Promise<T>;
}

declare class Object {
  static assign<T, A>(target: T, a: A): T & A;
  static assign<T, A, B>(target: T, a: A, b: B, ...more: unknown[]): T & A & B;
  static create<T>(prototype: T, properties?: unknown): T & any;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static keys(value: unknown): string[];
  static values<T>(record: Record<string, T>): T[];
  static entries<T>(record: Record<string, T>): [string, T][];
  static fromEntries<T>(entries: Iterable<[unknown, T]>): Record<string, T>;
}
declare function structuredClone<T>(value: T, options?: unknown): T;

type Record<K, V> = { [key: string]: V };
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;

// What a class is to a parameter of a constructor type.
interface __Constructor<T> {
  new (...args: unknown[]): T;
}
// For frameworks' preludes, in place of a mapped type: each member of T, as the function F returns it.
interface __MappedBy<T, F> {}
type __Results<T> = __MappedBy<T, <R>(get: (...args: unknown[]) => R) => R>;
