import { toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('an unused export is dead only where no outside code and no convention can use it', async () => {
  const { json } = await toolsOn({
    'app/package.json': '{ "private": true }',
    'app/main.ts': `import { Till } from './till';
import * as coins from './coins';
import { title } from './pages/home';
console.log(new Till(1), Object.values(coins), title);`,
    'app/window.ts': 'declare global { interface Window { drawer: number } }',
    'app/till.ts': `const byKey = { cash: () => 1, card() {} };
export class Till { constructor(readonly size: number) { console.log(byKey); } jam() {} }
export const SPARE_ROLL = 1;
export function refund() {}`,
    'app/visit.js': `class Visitor { onText() {} onLink() {} run(kind) { this[kind](); } }
new Visitor().run(process.argv[2]);`,
    'app/types.d.ts': "import 'pay';\ndeclare module 'pay' { function charge(): void; }",
    'app/coins/index.ts': "export * from './penny';",
    'app/coins/penny.ts': 'export function penny() {}',
    'app/pages/home.ts': `export const title = '';
export default function Home() {}
export function getStaticProps() {}`,
    'app/migrations/first.ts': 'export function up() {}',
    'kit/package.json': '{ "main": "entry.ts" }',
    'kit/entry.ts': "import { used } from './parts';\nused();",
    'kit/parts.ts': 'export function used() {}\nexport function offered() {}\nfunction forgotten() {}',
  });
  const { unreferenced } = await json('health');
  expect(unreferenced.map(({ name }) => name).sort()).toEqual(['SPARE_ROLL', 'forgotten', 'jam', 'refund']);
});
