import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("aliases are read from bundlers' configs, and hold for their own package", () =>
  checkLinks(`
// file: shop/package.json
{ "dependencies": { "vue": "3" } }
// file: shop/vite.config.ts
const parts = fileURLToPath(new URL('./source/parts', import.meta.url));
export default defineConfig({
  resolve: { alias: [{ find: 'parts', replacement: parts }, { find: 'vue', replacement: 'vue/dist/vue.js' }] },
  test: { alias: { stripe: './source/parts/wheel.ts' } },
});
// file: shop/source/parts/wheel.ts
export function spin() {}
// file: shop/source/main.ts
import { spin } from 'parts/wheel';
import { honk } from 'parts/horn';
import { h } from 'vue';
import { charge } from 'stripe';
spin();
// ^ calls shop/source/parts/wheel.ts::spin
honk();
// ^ possible
h();
// ^ external vue.h
charge();
// ^ external stripe.charge
// file: desk/package.json
{}
// file: desk/.babelrc
{ "plugins": [["module-resolver", { "alias": { "pens": "./lib/tools" } }]] }
// file: desk/build/webpack.base.js
module.exports = { resolve: { alias: { Ink$: path.join(__dirname, '..', 'lib/tools/ink.js') }, modules: ['lib'] } };
// file: desk/svelte.config.js
export default { kit: { alias: { '$tools/*': 'lib/tools/*' } } };
// file: desk/lib/tools/ink.js
export function fill() {}
// file: desk/lib/main.js
require('Ink').fill();
//             ^ calls desk/lib/tools/ink.js::fill
require('tools/ink').fill();
//                   ^ calls desk/lib/tools/ink.js::fill
require('pens/ink').fill();
//                  ^ calls desk/lib/tools/ink.js::fill
require('$tools/ink').fill();
//                    ^ calls desk/lib/tools/ink.js::fill
require('parts/wheel').spin();
//                     ^ external parts/wheel.spin
`));

test('tsconfig merges folders, names its own folder, and picks conditions', () =>
  checkLinks(`
// file: pnpm-workspace.yaml
packages: ['{apps,kits}/*', '!kits/old']
// file: kits/rules/package.json
{ "name": "rules", "exports": { ".": { "live": "./all.ts", "default": "./packed.js" } } }
// file: kits/rules/all.ts
export function obey() {}
// file: kits/rules/strict.json
{ "compilerOptions": { "paths": { "@own/*": ["\${configDir}/../src/*"] }, "customConditions": ["live"] } }
// file: kits/old/package.json
{ "name": "old" }
// file: kits/old/index.ts
export function rust() {}
// file: apps/web/package.json
{ "dependencies": { "law": "workspace:rules@*" } }
// file: apps/web/tsconfig.json
{ "files": [], "references": [{ "path": "./setup" }] }
// file: apps/web/setup/tsconfig.json
{ "extends": "rules/strict.json", "include": ["../src/**/*"], "compilerOptions": { "rootDirs": ["../src", "../made"] } }
// file: apps/web/made/words.ts
export function say() {}
// file: apps/web/src/clock.ts
export function tick() {}
// file: apps/web/src/main.ts
import { say } from './words';
import { tick } from '@own/clock';
import { ring } from '@own/bell';
import { obey } from 'law';
import { rust } from 'old';
say();
// ^ calls apps/web/made/words.ts::say
tick();
// ^ calls apps/web/src/clock.ts::tick
ring();
// ^ possible
obey();
// ^ calls kits/rules/all.ts::obey
rust();
// ^ external old.rust
`));

test("Deno's import maps and workspaces", () =>
  checkLinks(`
// file: deno.jsonc
{ "workspace": ["./sums"], "imports": { "text/": "./lib/text/", "colours": "npm:chalk@5" } }
// file: sums/deno.json
{ "name": "@acme/sums", "exports": "./mod.ts" }
// file: sums/mod.ts
export function add() {}
// file: lib/text/pad.ts
export function pad() {}
// file: main.ts
import { add } from '@acme/sums';
import { pad } from 'text/pad.ts';
import { red } from 'colours';
add();
// ^ calls sums/mod.ts::add
pad();
// ^ calls lib/text/pad.ts::pad
red();
// ^ external chalk.red
`));

test('a module that is split by platform is each of its files', () =>
  checkLinks(`
// file: package.json
{ "dependencies": { "react-native": "0.75.0" } }
// file: shake.ios.js
export function shake() {}
// file: shake.android.js
export function shake() {}
// file: main.js
import { shake } from './shake';
shake();
// ^ calls shake.ios.js::shake
// ^ calls shake.android.js::shake
`));

test('an import that names one of our files by an unknown alias is no dependency', () =>
  checkLinks(`
// file: src/widgets/dial.js
export function turn() {}
// file: src/main.js
import { turn } from '@widgets/dial';
turn();
// ^ possible
`));
