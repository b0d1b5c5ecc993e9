/** Names that runtimes, browsers, test runners and component compilers provide without an import. */
import { wordSet } from 'spangraph/plugin';

const GLOBALS = wordSet(`
  globalThis undefined NaN Infinity arguments eval isNaN isFinite parseInt parseFloat escape unescape encodeURI decodeURI
  encodeURIComponent decodeURIComponent Object Function Array String Number Boolean Symbol BigInt Date RegExp Math JSON
  Map Set WeakMap WeakSet WeakRef Promise Proxy Reflect Intl Atomics Iterator Temporal WebAssembly FinalizationRegistry
  Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError ArrayBuffer SharedArrayBuffer
  DataView Record Partial Required Readonly Pick Omit Exclude Extract NonNullable ReadonlyArray PromiseLike
  console process global require module exports __dirname __filename Buffer Deno Bun define NodeJS
  setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask structuredClone atob btoa
  fetch Request Response Headers FormData Blob File FileReader URL URLSearchParams URLPattern AbortController AbortSignal
  TextEncoder TextDecoder Event EventTarget EventSource WebSocket XMLHttpRequest Worker SharedWorker MessageChannel
  MessagePort BroadcastChannel crypto CryptoKey performance caches reportError importScripts postMessage
  window self document navigator location history screen parent top localStorage sessionStorage indexedDB customElements
  alert confirm prompt open close print scrollTo addEventListener removeEventListener dispatchEvent getComputedStyle
  getSelection matchMedia requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback
  createImageBitmap pageXOffset pageYOffset scrollX scrollY innerWidth innerHeight devicePixelRatio Node NodeList NodeFilter Element Document DocumentFragment
  ShadowRoot Window Text Comment Range Image ImageData Audio Option Path2D Notification XMLSerializer DataTransfer
  OffscreenCanvas chrome browser jQuery
  describe it test suite context specify expect assert before after beforeAll afterAll beforeEach afterEach setup teardown
  xit fit xdescribe fdescribe jest vi jasmine spyOn fail cy Cypress QUnit expectTypeOf assertType bench
  withDefaults Astro
`);

const GLOBAL_FAMILIES =
  /^(\$|__|(define|HTML|SVG|MathML|CSS|DOM|RTC|IDB|GPU|WebGL|Media|Audio|Performance)([A-Z]|$))|^[A-Z]\w*(Event|Observer|GlobalScope|Stream\w*|\d+(Clamped)?Array)$/;

/** Whether a name is surely the platform's, unless the file declares it. */
export function isCoreGlobal(name: string): boolean {
  return GLOBALS.has(name);
}

export function isGlobal(name: string): boolean {
  return GLOBALS.has(name) || GLOBAL_FAMILIES.test(name);
}

export const GLOBAL_OBJECTS = wordSet('window globalThis global');

export const OBJECT_MEMBERS = wordSet(`
  constructor toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable __proto__
`);

export const FUNCTION_MEMBERS = wordSet('call apply bind name length prototype');
