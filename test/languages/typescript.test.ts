import { SymbolFlag } from 'spangraph/plugin';
import { checkLinks, graphOf, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('spans take in docs, decorators and overloads', async () => {
  const outline = await outlineOf(
    'cart.ts',
    `import { Injectable } from '@angular/core';

/** A basket of goods. */
@Injectable()
export class Cart<T> {
  static readonly limit = 10;
  constructor(private readonly items: T[]) {}

  /** Adds one. */
  add(item: T): void;
  add(item: T, count: number): void;
  add(item: T, count = 1) {
    const repeat = () => count;
  }
  @logged
  get size() {
    return 0;
  }
  clear = () => {};
}

export interface Priced {
  price(): number;
  <T>(value: T): T
  <T>(value: T, other: T): T
  currency: string;
}
export type Line = {
  total(): number;
};
export enum Size { Small }
export namespace Tax {
  export const rate = 0.2;
}
export const handlers = {
  open() {},
  close: () => {},
};
describe('Cart', () => {
  it('adds an item', () => {});
});
export default function () {}
`,
  );
  expect(outline).toEqual([
    'class Cart 3-20',
    'field Cart.limit 6-6',
    'constructor Cart.constructor 7-7',
    'field Cart.items 7-7',
    'method Cart.add 9-14',
    'function Cart.add.repeat 13-13',
    'property Cart.size 15-18',
    'method Cart.clear 19-19',
    'interface Priced 22-27',
    'method Priced.price 23-23',
    'field Priced.currency 26-26',
    'type Line 28-30',
    'method Line.total 29-29',
    'enum Size 31-31',
    'constant Size.Small 31-31',
    'namespace Tax 32-34',
    'constant Tax.rate 33-33',
    'constant handlers 35-38',
    'method handlers.open 36-36',
    'method handlers.close 37-37',
    'test Cart~2 39-41',
    'test Cart~2.adds an item 40-40',
    'function default 42-42',
  ]);
});

test('imports resolve through barrels, path aliases and workspaces', () =>
  checkLinks(`
// file: package.json
{ "workspaces": ["packages/*"], "imports": { "#log": "./dist/log.js" } }
// file: tsconfig.base.json
{ /* shared */ "compilerOptions": { "paths": { "@kit/*": ["./src/kit/*"], }, }, }
// file: tsconfig.json
{ "extends": "./tsconfig.base" }
// file: packages/money/package.json
{ "name": "@shop/money", "exports": { "./round": { "import": "./dist/esm/round.mjs" } } }
// file: packages/money/src/round.ts
export function round() {}
// file: packages/vue/package.json
{ "name": "vue" }
// file: packages/vue/src/index.ts
export * from './ref';
// file: packages/vue/src/ref.ts
export function ref() {}
// file: fixtures/lodash/package.json
{ "name": "lodash" }
// file: fixtures/lodash/index.js
export function chunk() {}
// file: src/log.ts
export default function log() {}
// file: src/kit/pad.ts
export function padRaw(text: string) {}
export function trim() {}
// file: src/kit/index.ts
export * from './pad.js';
export type * from './pad.js';
export { padRaw as pad } from './pad';
export * as all from './pad';
// file: src/main.ts
import { pad, trim, all, gone } from '@kit/index';
//                       ^ broken
import { round } from '@shop/money/round';
//       ^ imports packages/money/src/round.ts::round
import { ref } from 'vue';
//       ^ imports packages/vue/src/ref.ts::ref
import log from '#log';
import { chunk } from 'lodash';
import fs from 'node:fs';
pad('');
// ^ calls src/kit/pad.ts::padRaw
// ^ not broken
pad();
// ^ broken
all.trim();
// ^ calls src/kit/pad.ts::trim
log();
// ^ calls src/log.ts::log
chunk();
// ^ external lodash.chunk
fs.promises.readFile('a');
// ^ external fs.promises.readFile
(await import('./kit')).trim();
// ^ calls src/kit/pad.ts::trim
`));

const SHAPES = `
// file: shapes.ts
export interface Shape { area(): number }
export class Circle implements Shape {
  readonly kind = 'circle';
  area() { return 1; }
// ^ overrides shapes.ts::Shape.area
  grow() { return this; }
}
export class Square { readonly kind = 'square'; area() { return 2; } }
export class Ring extends Circle { hole() {} }
export const isRing = (shape: unknown): shape is Ring => true;
`;

test('a call follows the type of its receiver', () =>
  checkLinks(`${SHAPES}
// file: main.ts
import { useRef } from 'react';
import { Circle, Ring, type Shape, Square } from './shapes';
interface On {
  (event: 'circle', listener: (shape: Circle) => void): void;
  (event: 'square', listener: (shape: Square) => void): void;
}
async function load() { return [new Square()]; }
export async function run(on: On, byName: Record<string, Circle>, both: Partial<{ shape: Shape }> & { id: 1 }, thing) {
  new Ring().grow().hole();
  // ^ calls shapes.ts::Ring.hole
  on('square', (shape) => shape.area());
  // ^ calls shapes.ts::Square.area
  // ^ not calls shapes.ts::Circle.area
  for (const square of await load()) square.area();
  // ^ calls shapes.ts::Square.area
  Object.values(byName).map((circle) => ({ circle })).forEach(({ circle }) => circle.area());
  // ^ calls shapes.ts::Circle.area
  const [, ring] = await Promise.all([load(), new Ring()]);
  ring.hole();
  // ^ calls shapes.ts::Ring.hole
  both.shape?.area();
  // ^ calls shapes.ts::Shape.area
  useRef<Square>(null).current.area();
  // ^ calls shapes.ts::Square.area
  // ^ external react.useRef
  thing.area();
  //    ^ unresolved
  // ^ possible
  const visitor: { see(shape: Square): void } = { see: (shape) => shape.area() };
  // ^ calls shapes.ts::Square.area
}
export function indirect(loader: typeof load, made: Awaited<ReturnType<typeof load>>) {
  loader();
  // ^ not calls main.ts::load
  made[0].area();
  // ^ calls shapes.ts::Square.area
}
declare global {
  interface Window { ring: Ring }
}
window.ring.hole();
// ^ calls shapes.ts::Ring.hole
export const unit: Shape = {
  area: () => 1,
  // ^ overrides shapes.ts::Shape.area
};
`));

test('keys and strings use the members that they name', () =>
  checkLinks(`
// file: oven.ts
import { Emitter } from 'emitters';
interface Dials { heat: number; fan?: boolean }
interface Lamp { heat: number }
interface Signals { done: () => void }
function bake(dials: Partial<Dials>, spare?: Dials | Lamp) {}
bake({ heat: 1 });
//     ^ references oven.ts::Dials.heat
bake({}, { heat: 2 });
//         ^ not references oven.ts::Dials.heat
type Fan = Pick<Dials, 'fan'>;
//                      ^ references oven.ts::Dials.fan
class Panel<T> { read<K extends keyof T>(key: K, label: string) {} }
new Panel<Dials>().read('fan', 'heat');
//                       ^ references oven.ts::Dials.fan
//                              ^ not references oven.ts::Dials.heat
function show<K extends keyof Dials>() {}
show<'fan'>();
//    ^ references oven.ts::Dials.fan
const bell = new Emitter<Signals>();
bell.on('open', bake).on('done', bake);
//                        ^ references oven.ts::Signals.done
class Timer extends Emitter<Signals> {}
new Timer().emit('done');
//                ^ references oven.ts::Signals.done
`));

test('conditions narrow a type', () =>
  checkLinks(`${SHAPES}
// file: main.ts
import { Circle, isRing, Square } from './shapes';
export function measure(shape: Circle | Square, box: { held: unknown }) {
  if (isRing(shape)) shape.hole();
  // ^ calls shapes.ts::Ring.hole
  if (box.held instanceof Square) box.held.area();
  // ^ calls shapes.ts::Square.area
  switch (shape.kind) {
    case 'square':
      shape.area();
      // ^ calls shapes.ts::Square.area
      // ^ not calls shapes.ts::Circle.area
  }
  if (!(shape instanceof Circle)) return;
  shape.area();
  // ^ calls shapes.ts::Circle.area
  // ^ not calls shapes.ts::Square.area
}
`));

test('components are called by JSX, and tests are linked to what they call', () =>
  checkLinks(`${SHAPES}
// file: view.tsx
import type { Square } from './shapes';
export const Tile = (props: { onPick: (square: Square) => void }) => <div />;
// file: view.test.tsx
import test, { type Macro } from 'ava';
import type { Circle } from './shapes';
import { Tile } from './view';
declare const withCircle: Macro<[(circle: Circle) => void]>;
test('picks', () => {
  <Tile onPick={(square) => square.area()} />;
  // ^ calls view.tsx::Tile
  // ^ tests view.tsx::Tile
  // ^ calls shapes.ts::Square.area
});
test('grows', withCircle, (circle) => circle.grow());
// ^ calls shapes.ts::Circle.grow
`));

test('CommonJS, prototypes and JSDoc', () =>
  checkLinks(`
// file: view.js
const util = require('util');
module.exports = View;
module.exports.create = function () { return new View(); };
function Base() {}
Base.prototype = { close() {} };
function View() { this.engine = new Engine(); }
util.inherits(View, Base);
View.prototype.render = function () {
  this.engine.run();
  // ^ calls view.js::Engine.run
  this.close();
  // ^ calls view.js::Base.close
};
class Engine { run() {} }
// file: app.js
var app = exports = module.exports = {};
app.init = function () {
  this.listen();
  // ^ calls app.js::app.listen
};
app.listen = function () {};
// file: tools.js
exports.pick = function () {};
exports.lists = {};
exports.lists.flatten = function () {};
// file: loop.js
module.exports = { ...require('./loop') };
function Loop() {}
Loop.prototype = Object.create(Loop.prototype);
new Loop().spin();
// ^ possible
// file: main.js
const View = require('./view');
const { pick: choose } = require('./tools');
View.create().render();
// ^ calls view.js::View.render
require('./app').init.call(null);
// ^ calls app.js::app.init
choose(1, 2);
// ^ calls tools.js::pick
// ^ not broken
require('./tools').lists.flatten();
// ^ calls tools.js::lists.flatten
class Local {}
new Local().gone();
// ^ broken
new Local().extra = 1;
// ^ not broken
require('./tools').drop();
// ^ broken
require('./loop').spin();
// ^ possible
/** @param {View} view */
function show(view) {
  view.render();
  // ^ calls view.js::View.render
}
function shadow(choose) {
  choose();
  // ^ not calls tools.js::pick
}
`));

test('JSDoc imports, definitions and templates type JavaScript', () =>
  checkLinks(`${SHAPES}
// file: main.js
/** @import { Circle } from './shapes.js' */
/** @typedef {{ squares: import('./shapes.js').Square[] }} Board */
/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
const same = (value) => value;
/**
 * @param {Board} board
 * @param {object} options
 * @param {Circle} options.circle
 */
export function draw(board, { circle }) {
  board.squares[0].area();
  // ^ calls shapes.ts::Square.area
  const later = () => copy.grow();
  // ^ calls shapes.ts::Circle.grow
  const copy = same(circle);
}
`));

test('recursive and conditional types, and syntax that the grammar misreads', () =>
  checkLinks(`${SHAPES}
// file: main.ts
import { isRing, type Square } from './shapes';
type Tree = Square | Tree[];
type Item<T> = T extends (infer U)[] ? U : never;
export function walk(tree: Tree, item: Item<Square[]>, circles: import('./shapes').Circle[]) {
  if (!Array.isArray(tree)) tree.area();
  // ^ calls shapes.ts::Square.area
  item.area();
  // ^ calls shapes.ts::Square.area
  circles[0].grow();
  // ^ calls shapes.ts::Circle.grow
  return item && !isRing<Square>(item);
  // ^ calls shapes.ts::isRing
}
`));

test('exports are flagged, and broken source keeps what stands around it', async () => {
  const graph = await graphOf({
    'a.ts':
      'class A { open() {} private shut() {} }\nfunction hidden() {}\nexport { A };\nlet = = (;\nfunction after() {}\n',
  });
  const symbols = graph.symbolsIn('a.ts');
  expect(symbols.filter(({ flags }) => flags & SymbolFlag.Exported).map(({ name }) => name)).toEqual(['A', 'open']);
  expect(symbols.map(({ name }) => name)).toContain('after');
});
