// Indexes generated projects of shapes that tempt a linker into quadratic work, at one and at ten times the size.
// It prints CPU time net of start-up, and peak memory, and exits with 1 if ten times the input costs over 12 times.
//
//   node benchmarks/speed/growth.js [SHAPE...]
import { execFileSync } from 'node:child_process';
import { CLI, scratch, table, writeFiles } from '../support.js';

const LIMIT = 12;
const range = (count) => Array.from({ length: count }, (_, index) => index);
const lines = (count, line) => range(count).map(line).join('\n');
const files = (count, entry) => Object.fromEntries(range(count).map(entry));

/** Each is the smaller size, and the files for a size. */
const SHAPES = {
  'ts-barrel': [
    300,
    (n) => ({
      'index.ts': lines(n, (i) => `export * from './m/m${i}';`),
      ...files(n, (i) => [
        `m/m${i}.ts`,
        `import { f${(i + 1) % n} } from '../index';\nexport function f${i}() { f${(i + 1) % n}(); }`,
      ]),
    }),
  ],
  'python-barrel': [
    300,
    (n) => ({
      'lib/__init__.py': lines(n, (i) => `from .m${i} import *`),
      ...files(n, (i) => [`lib/m${i}.py`, `from lib import f${(i + 1) % n}\ndef f${i}():\n    f${(i + 1) % n}()\n`]),
    }),
  ],
  'go-one-method-name': [
    300,
    (n) => ({
      'go.mod': 'module app',
      ...files(n, (i) => [
        `p${i}/a.go`,
        `package p${i}\ntype In struct{}\ntype Runner interface { Run(In) }\ntype Job struct{}\nfunc (Job) Run(In) {}`,
      ]),
    }),
  ],
  'go-one-shared-method': [
    300,
    (n) => ({
      'go.mod': 'module app',
      ...files(n, (i) => [
        `a${i}.go`,
        `package app\ntype I${i} interface { Close(); Run${i}() }\ntype T${i} struct{}\n` +
          `func (T${i}) Close() {}\nfunc (T${i}) Run${i}() {}`,
      ]),
    }),
  ],
  'java-overloads': [
    300,
    (n) => ({
      'Visitor.java': `interface Visitor {\n${lines(n, (i) => `void visit(N${i} node);`)}\n}`,
      'Printer.java': `class Printer implements Visitor {\n${lines(n, (i) => `public void visit(N${i} node) {}`)}\n}`,
      ...files(n, (i) => [`N${i}.java`, `class N${i} { void accept(Visitor visitor) { visitor.visit(this); } }`]),
    }),
  ],
  'call-chain': [
    1000,
    (n) => ({ 'a.ts': `class B { t(): B { return this; } }\nnew B()\n${lines(n, () => '  .t()')}` }),
  ],
  'variable-chain': [
    1000,
    (n) => ({
      'a.ts': `class B { t(): B { return this; } }\nconst v0 = new B();\n${lines(n, (i) => `const v${i + 1} = v${i}.t();`)}`,
    }),
  ],
  'return-chain': [
    300,
    (n) =>
      files(n, (i) => [
        `m${i}.py`,
        i === 0
          ? 'class B:\n    def t(self): pass\ndef f0():\n    return B()\n'
          : `from m${i - 1} import f${i - 1}\ndef f${i}():\n    f${i - 1}().t()\n    return f${i - 1}()\n`,
      ]),
  ],
  'export-chain': [
    300,
    (n) =>
      files(n, (i) => [
        `m${i}.ts`,
        i === 0 ? 'export function f() {}' : `export { f } from './m${i - 1}';\nimport { f } from './m${i - 1}';\nf();`,
      ]),
  ],
  'subclass-chain': [
    300,
    (n) =>
      files(n, (i) => [
        `C${i}.java`,
        i === 0 ? 'class C0 { void t() {} }' : `class C${i} extends C${i - 1} { void u${i}() { t(); } }`,
      ]),
  ],
};

const REPORT_USAGE = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))`;

function costOf(project) {
  const root = writeFiles(scratch(), project);
  const output = execFileSync(process.execPath, ['--import', REPORT_USAGE, CLI, 'index', root, '--workers', '1'], {
    encoding: 'utf8',
  });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output.trim().split('\n').at(-1));
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1000) };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES);
const rows = names.map((name) => {
  const [size, generate] = SHAPES[name];
  const [idle, small, large] = [2, size, size * 10].map((count) => costOf(generate(count)));
  const [first, second] = [small, large].map(({ seconds }) => seconds - idle.seconds);
  if (second > first * LIMIT) process.exitCode = 1;
  const cpu = `${first.toFixed(2)} s, ${second.toFixed(2)} s`;
  return [name, `${size}, ${size * 10}`, cpu, (second / first).toFixed(1), `${small.megabytes}, ${large.megabytes}`];
});
console.log(table(['shape', 'sizes', 'CPU', 'growth', 'peak MB'], rows));
