// What Angular does to the types of the user's own values. Anything else in it stays external.
declare module '@angular/core' {
  import { Subject } from 'rxjs';

  type Type<T> = new () => T;
  class InjectionToken<T> {
    constructor(description: string, options?: { factory: () => T });
  }
  type ProviderToken<T> = InjectionToken<T> | Type<T>;
  function inject<T>(token: ProviderToken<T>, options?: unknown): T;
  function forwardRef<T>(get: () => T): T;
  class Injector {
    get<T>(token: ProviderToken<T>, ...options: unknown[]): T;
  }

  interface Signal<T> {
    (): T;
  }
  interface WritableSignal<T> extends Signal<T> {
    set(value: T): void;
    update(change: (value: T) => T): void;
    asReadonly(): Signal<T>;
  }
  type InputSignal<T> = Signal<T>;
  type ModelSignal<T> = WritableSignal<T>;
  function signal<T>(value: T, options?: unknown): WritableSignal<T>;
  function computed<T>(get: () => T, options?: unknown): Signal<T>;
  function linkedSignal<T>(get: (() => T) | { computation: () => T }, options?: unknown): WritableSignal<T>;
  function untracked<T>(get: () => T): T;
  function input<T>(value?: T, options?: unknown): Signal<T>;
  namespace input {
    function required<T>(options?: unknown): Signal<T>;
  }
  function model<T>(value?: T, options?: unknown): WritableSignal<T>;
  namespace model {
    function required<T>(options?: unknown): WritableSignal<T>;
  }
  interface ResourceRef<T> {
    value: WritableSignal<T>;
  }
  function resource<T>(options: { loader: () => Promise<T> }): ResourceRef<T>;

  class EventEmitter<T> extends Subject<T> {
    emit(value?: T): void;
  }
  class OutputEmitterRef<T> {
    emit(value: T): void;
    subscribe(listen: (value: T) => void): unknown;
  }
  function output<T>(options?: unknown): OutputEmitterRef<T>;

  function viewChild<T>(locator: Type<T>): Signal<T>;
  function viewChild<T>(locator: unknown, options: { read: Type<T> }): Signal<T>;
  namespace viewChild {
    function required<T>(locator: Type<T>): Signal<T>;
    function required<T>(locator: unknown, options: { read: Type<T> }): Signal<T>;
  }
  function contentChild<T>(locator: Type<T>): Signal<T>;
  function viewChildren<T>(locator: Type<T>): Signal<T[]>;
  function contentChildren<T>(locator: Type<T>): Signal<T[]>;
  class QueryList<T> extends Array<T> {
    first: T;
    last: T;
    get(index: number): T;
    toArray(): T[];
  }

  class ComponentRef<T> {
    instance: T;
  }
  class ViewContainerRef {
    createComponent<T>(type: Type<T>, options?: unknown): ComponentRef<T>;
  }
}

declare module '@angular/core/rxjs-interop' {
  import { OutputEmitterRef, ResourceRef, Signal } from '@angular/core';
  import { Observable } from 'rxjs';

  function toSignal<T>(source: Observable<T>, options?: unknown): Signal<T>;
  function toObservable<T>(source: Signal<T>, options?: unknown): Observable<T>;
  function outputFromObservable<T>(source: Observable<T>, options?: unknown): OutputEmitterRef<T>;
  function rxResource<T>(options: { stream: () => Observable<T>; loader: () => Observable<T> }): ResourceRef<T>;
}

declare module '@angular/core/testing' {
  import { ComponentRef, ProviderToken, Type } from '@angular/core';

  class ComponentFixture<T> {
    componentInstance: T;
    componentRef: ComponentRef<T>;
  }
  class TestBed {
    static inject<T>(token: ProviderToken<T>, ...options: unknown[]): T;
    static createComponent<T>(type: Type<T>, options?: unknown): ComponentFixture<T>;
  }
}

declare module '@angular/common/http' {
  import { ResourceRef } from '@angular/core';
  import { Observable } from 'rxjs';

  class HttpResponse<T> {
    constructor(parts?: { body: T });
    body: T;
  }
  type Whole = { observe: 'response' };
  type Events = { observe: 'events' };
  class HttpClient {
    get<T>(url: string, options: Whole): Observable<HttpResponse<T>>;
    get(url: string, options: Events): Observable<unknown>;
    get<T>(url: string, options?: unknown): Observable<T>;
    delete<T>(url: string, options: Whole): Observable<HttpResponse<T>>;
    delete(url: string, options: Events): Observable<unknown>;
    delete<T>(url: string, options?: unknown): Observable<T>;
    post<T>(url: string, body: unknown, options: Whole): Observable<HttpResponse<T>>;
    post(url: string, body: unknown, options: Events): Observable<unknown>;
    post<T>(url: string, body: unknown, options?: unknown): Observable<T>;
    put<T>(url: string, body: unknown, options: Whole): Observable<HttpResponse<T>>;
    put(url: string, body: unknown, options: Events): Observable<unknown>;
    put<T>(url: string, body: unknown, options?: unknown): Observable<T>;
    patch<T>(url: string, body: unknown, options: Whole): Observable<HttpResponse<T>>;
    patch(url: string, body: unknown, options: Events): Observable<unknown>;
    patch<T>(url: string, body: unknown, options?: unknown): Observable<T>;
  }
  function httpResource<T>(request: unknown, options?: unknown): ResourceRef<T>;
}

declare module '@angular/material/dialog' {
  import { Type } from '@angular/core';
  import { Observable } from 'rxjs';

  class MatDialogRef<T, R> {
    componentInstance: T;
    afterClosed(): Observable<R>;
  }
  class MatDialog {
    open<T, D, R>(component: Type<T>, options?: unknown): MatDialogRef<T, R>;
  }
}
