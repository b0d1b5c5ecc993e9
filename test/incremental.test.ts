import fc from 'fast-check';
import { graphOf, memoryProject, snapshotOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

const NAMES = ['Alpha', 'Beta', 'Gamma'];

/** For each language, the places that a file can have, and its text for three names and a choice of import. */
const TEMPLATES = [
  {
    paths: ['web/one.ts', 'web/two.ts', 'web/index.ts', 'web/lib/one.ts', 'packages/kit/index.ts'],
    text: (a, b, c, pick) => {
      const from = ['./one', './two', '.', '@lib/one', 'kit'][pick % 5];
      return `import { ${b}, make${c} } from '${from}';\n${pick % 2 ? `export * from '${from}';` : ''}
export class ${a} extends ${b} { run${a}() { return make${c}(); } }
export function make${a}() { return ${pick % 3 ? `new ${a}()` : `make${c}()`}; }
make${c}().run${b}().run${a}();\n`;
    },
  },
  {
    paths: ['src/app/__init__.py', 'src/app/one.py', 'src/app/two.py', 'app/one.py', 'tests/test_app.py'],
    text: (
      a,
      b,
      c,
      pick,
    ) => `from ${['app', 'app.one', 'app.two', '.one', '.'][pick % 5]} import ${pick % 2 ? '*' : `${b}, make${c}`}
class ${a}(${b}):
    def run${a}(self):
        self.next = make${c}()
        return self.next
def make${a}(${pick % 4 ? '' : 'required'}):
    return ${pick % 3 ? `${a}()` : `make${c}()`}
def test_${a}():
    make${c}().run${b}().run${a}()\n`,
  },
  {
    paths: ['svc/one.go', 'svc/two.go', 'svc/lib/one.go', 'svc/lib/two.go'],
    text: (a, b, c, pick, path) => `package ${path.includes('lib') ? 'lib' : 'svc'}
import "example.test/${NAMES[pick % 2]}/lib"
type ${a} ${pick % 3 ? `struct{ ${b} }` : `interface{ Run${b}() *${c} }`}
func (r *${b}) Run${a}() *${c} { return Make${c}() }
func Make${a}() *${a} { lib.Make${c}().Run${b}().Run${a}(); Make${b}().Run${c}(); return nil }\n`,
  },
  {
    paths: ['jvm/one/Alpha.java', 'jvm/one/Beta.java', 'jvm/two/Alpha.java', 'jvm/two/Gamma.java'],
    text: (a, b, c, pick, path) => `package ${path.split('/')[1]};
import ${pick % 2 ? 'one.*' : `two.${b}`};
public class ${a} extends ${b} {
  ${c} run(${pick % 3 ? 'int' : 'String'} value) { return new ${c}().run(1).run("${a}"); }
}\n`,
  },
  {
    paths: ['crate/src/lib.rs', 'crate/src/one.rs', 'crate/src/two.rs', 'crate/src/one/mod.rs', 'crate/tests/it.rs'],
    text: (a, b, c, pick) => `${pick % 2 ? 'pub mod one; pub mod two;' : ''}
pub use ${['crate', 'crate::one', 'super::two', 'alpha::one'][pick % 4]}::${pick % 3 ? '*' : b};
pub struct ${a};
impl ${b} { pub fn run_${a}(&self) -> ${c} { ${c}.run_${b}().run_${a}() } }\n`,
  },
  {
    paths: ['native/one.c', 'native/two.c', 'native/one.h', 'native/include/two.h'],
    text: (a, b, c, pick) => `#include "${pick % 2 ? 'one' : 'two'}.h"
int run${b}(void);
${pick % 3 ? '' : 'static '}int run${a}(void) { return run${b}() + run${c}(); }\n`,
  },
  {
    paths: ['kt/one/One.kt', 'kt/one/Two.kt', 'kt/two/One.kt'],
    text: (a, b, c, pick, path) => `package kt.${path.split('/')[1]}
import kt.${pick % 2 ? 'one.*' : `two.${b}`}
open class ${a} : ${b}() { fun run(value: ${pick % 3 ? 'Int' : 'String'}) = ${c}() }
fun ${b}.with${a}() = ${c}().run(1).with${b}().run("")\n`,
  },
  {
    paths: ['net/One.cs', 'net/Two.cs', 'net/Lib/One.cs'],
    text: (a, b, c, pick, path) => `${pick % 4 ? '' : 'global '}using ${pick % 2 ? 'Net' : 'Lib'};
namespace ${path.includes('Lib') ? 'Lib' : 'Net'};
public partial class ${a} : ${b} { public ${c} Run(${pick % 3 ? 'int' : 'string'} value) => new ${c}().Run(1).With(); }
public static class ${a}Extras { public static ${b} With(this ${a} self) => self.Run("").With(); }\n`,
  },
  {
    paths: ['cpp/one.cpp', 'cpp/two.cpp', 'cpp/one.hpp', 'cpp/include/two.hpp'],
    text: (a, b, c, pick) => `#include "${pick % 2 ? 'one' : 'two'}.hpp"
namespace app { struct ${a} : ${b} { ${c} *run(${pick % 3 ? 'int' : 'char'} value); };
${c} *${b}::run(int value) { return ${c}().run(1)->run('a'); } }\n`,
  },
  {
    paths: ['rb/one.rb', 'rb/two.rb', 'rb/lib/one.rb'],
    text: (a, b, c, pick) => `${pick % 3 ? `class ${a} < ${b}` : `module ${a}\n  include ${b}`}
  def run_${a}
    @next = ${c}.new
  end
end
${c}.new.run_${b}.run_${a}\n`,
  },
  {
    paths: ['php/One.php', 'php/Two.php', 'php/Lib/One.php'],
    text: (a, b, c, pick, path) => `<?php
namespace ${path.includes('Lib') ? 'Lib' : 'App'};
use ${pick % 2 ? 'App' : 'Lib'}\\${b} as Base;
class ${a} extends Base { function run${a}(): ${c} { return (new ${c}())->run${b}()->run${a}(); } }\n`,
  },
  // Link passes: routes, their clients and tables, with values that pass through other files.
  {
    paths: ['api/one.py', 'api/two.py', 'api/three.py'],
    text: (a, b, c, pick) => `import requests
from fastapi import APIRouter, FastAPI
from api import ${['one', 'two', 'three'][pick % 3]} as other
prefix: str = "/${a}"
router: APIRouter = ${pick % 4 ? 'APIRouter(prefix=other.prefix)' : 'FastAPI()'}
router.include_router(other.router, prefix="/${b}")
@router.get("/${c}")
def show(db):
    db.execute("SELECT name FROM ${b} WHERE id = 1")
def url() -> str:
    return "/${a}"
def ask(path):
    requests.get(path)
other.ask(other.url())\n`,
  },
  {
    paths: ['db/one.sql', 'db/two.sql'],
    text: (a, b) => `CREATE TABLE ${a} (name text, other int REFERENCES ${b} (id));\n`,
  },
  {
    paths: ['web/tsconfig.json', 'tsconfig.json'],
    text: (_a, _b, _c, pick) =>
      `{ "compilerOptions": { "paths": { "@lib/*": ["./${['lib/', '', 'web/'][pick % 3]}*"] } } }`,
  },
  {
    paths: ['packages/kit/package.json'],
    text: (_a, _b, _c, pick) => `{ "name": "${pick % 2 ? 'kit' : 'other'}", "main": "index.ts" }`,
  },
  { paths: ['svc/go.mod', 'go.mod'], text: (a) => `module example.test/${a}\n` },
  { paths: ['crate/Cargo.toml'], text: (a) => `[package]\nname = "${a.toLowerCase()}"\n` },
];

const name = fc.constantFrom(...NAMES);
const place = fc.constantFrom(...TEMPLATES.flatMap((template) => template.paths.map((path) => ({ template, path }))));
const content = fc.tuple(name, name, name, fc.nat(59));
const edit = fc.record({
  kind: fc.constantFrom('write', 'write', 'write', 'delete', 'rename', 'shift', 'damage'),
  place,
  content,
});

function apply(files, { kind, place: { template, path }, content }) {
  const old = files.get(path);
  if (kind === 'write' || old === undefined) files.set(path, template.text(...content, path));
  else if (kind === 'shift') files.set(path, `\n${old}`);
  else if (kind === 'damage') files.set(path, old.slice(0, content[3] * 3));
  else files.delete(path);
  if (kind === 'rename' && old !== undefined) files.set(template.paths[content[3] % template.paths.length], old);
}

test('an update equals a rebuild after any edits, renames, deletions and manifest changes', async () => {
  const start = fc.array(fc.record({ kind: fc.constant('write'), place, content }), { minLength: 70, maxLength: 100 });
  const steps = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 10, maxLength: 10 });
  const seen = new Set();
  let calls = 0;
  await fc.assert(
    fc.asyncProperty(start, steps, async (first, rounds) => {
      const project = await memoryProject({});
      for (const edits of [first, ...rounds]) {
        for (const one of edits) apply(project.files, one);
        const updated = snapshotOf((await project.sync()).graph);
        // In reverse, so that file ids and the order of evaluation differ too.
        expect(updated).toEqual(snapshotOf(await graphOf(Object.fromEntries([...project.files].reverse()))));
        expect(updated.filter((row) => /^gap |DANGLING/.test(row))).toEqual([]);
        for (const row of updated) {
          const [, extension, relation] = /^[^ :]+\.(\w+):.*:?\d+ (\w+) /.exec(row) ?? [];
          seen.add(relation === 'calls' ? extension : relation);
        }
        calls += updated.filter((row) => row.includes(' calls ')).length;
      }
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 4), endOnFailure: true },
  );
  expect(calls).toBeGreaterThan(500);
  const covered = ['kt', 'cs', 'cpp', 'rb', 'php', 'handles', 'requests', 'reads'];
  expect([...seen]).toEqual(expect.arrayContaining(covered));
}, 300_000);

test('an update relinks only the files that asked for what changed', async () => {
  const library = (body, extra = '') => `def used():\n    ${body}\n\ndef other():\n    pass\n${extra}`;
  const project = await memoryProject({
    'lib.py': library('print(1)'),
    'user.py': 'import lib\nlib.used()\n',
    'hopeful.py': 'import lib\nlib.later()\n',
    'bystander.py': 'import lib\nlib.other()\n',
  });
  const change = async (text) => {
    project.files.set('lib.py', text);
    const { extracted, linked } = await project.sync();
    return { extracted, linked };
  };
  expect((await project.sync()).linked).toBe(4);
  expect(await change(library('print(1)'))).toEqual({ extracted: [], linked: 0 });
  expect(await change(`# moved down\n${library('print(2)')}`)).toEqual({ extracted: ['lib.py'], linked: 1 });
  expect((await change(library('print(2)', 'def unasked():\n    pass\n'))).linked).toBe(1);
  // The file whose lookup missed.
  expect((await change(library('print(2)', 'def later():\n    pass\n'))).linked).toBe(2);
  // The return type is read from the body, so it is part of the summary.
  expect((await change(library('return "text"', 'def later():\n    pass\n'))).linked).toBe(2);
});

test.each([
  {
    path: 'package.json',
    text: (version, more) =>
      `{ "version": "${version}", "dependencies": { "left": "^${version}"${more ? ', "lib": "1"' : ''} } }`,
    files: {
      'a.ts': "import { f } from 'left';\nf();",
      'b.ts': "import { g } from 'lib/g';\ng();",
      'src/lib/g.ts': '',
    },
  },
  {
    path: 'go.mod',
    text: (version, more) =>
      `module a.test/m\nrequire b.test/left v${version}\n${more ? 'require b.test/lib v1.0.0' : ''}`,
    files: {
      'a/a.go': 'package a\nimport "b.test/left"\nvar A = left.F()',
      'b/b.go': 'package b\nimport "b.test/lib/g"\nvar B = g.G()',
    },
  },
  {
    path: 'Cargo.toml',
    text: (version, more) =>
      `[package]\nname = "a"\nversion = "${version}"\n[dependencies]\nleft = "${version}"\n${more ? 'lib = "1"' : ''}`,
    files: { 'src/lib.rs': 'fn a() { left::f(); lib::g(); }' },
  },
  {
    path: 'pyproject.toml',
    text: (version, more) => `[project]\nname = "${more ? 'b' : 'a'}"\ndependencies = ["left==${version}"]`,
    files: { 'a.py': 'import left\nleft.f()' },
  },
])('new versions in $path relink no code, and other changes their readers', async ({ path, text, files }) => {
  const project = await memoryProject({ ...files, [path]: text('1.0.0') });
  const relinkedBy = async (next) => {
    project.files.set(path, next);
    const { graph, linked } = await project.sync();
    expect(snapshotOf(graph)).toEqual(snapshotOf(await graphOf(Object.fromEntries(project.files))));
    return linked - (graph.file(path).linkLanguage ? 1 : 0);
  };
  await project.sync();
  expect(await relinkedBy(text('1.2.0'))).toBe(0);
  expect(await relinkedBy(text('1.2.0', true))).toBe(1);
  await relinkedBy('\0\0');
  await relinkedBy(text('1.2.0'));
});

test('large barrels, overload sets and families of interfaces link right, and stay right after edits', async () => {
  const each = (line) => Array.from({ length: 30 }, (_, i) => line(i));
  const project = await memoryProject({
    'index.ts': each((i) => `export * from './m${i}';`).join('\n'),
    ...Object.fromEntries(each((i) => [`m${i}.ts`, `export function f${i}() {}`])),
    'use.ts': "import { f20, late } from './index';\nf20();\nlate();",
    'other.ts': "import { f3 } from './index';\nf3();",
    'lib/__init__.py': each((i) => `from .m${i} import *`).join('\n'),
    ...Object.fromEntries(each((i) => [`lib/m${i}.py`, `def f${i}(): pass`])),
    'use.py': 'from lib import f20\nf20()',
    'V.java': `interface V { ${each((i) => `void visit(N${i} node);`).join(' ')} void visit(Object any); }`,
    'Nodes.java': each((i) => `class N${i} {}`).join(' '),
    'Leaf.java': 'class Leaf extends N7 implements V { void go(V v) { v.visit(this); } public void visit(N9 node) {} }',
    'ports.go': `package a\n${each((i) => `type I${i} interface { Run(In${i}) }`).join('\n')}`,
    'types.go': `package a\n${each((i) => `type In${i} struct{}`).join('\n')}`,
    'job.go': 'package a\ntype Job struct{}\nfunc (Job) Run(In5) {}',
  });
  const edit = async (path, change) => {
    project.files.set(path, change(project.files.get(path)));
    const { graph, linked } = await project.sync();
    expect(snapshotOf(graph)).toEqual(snapshotOf(await graphOf(Object.fromEntries(project.files))));
    return { linked, edges: snapshotOf(graph).join('\n') };
  };
  const before = snapshotOf((await project.sync()).graph).join('\n');
  for (const edge of [
    'use.ts:2 calls m20.ts::f20',
    'use.py:2 calls lib/m20.py::f20',
    'Leaf.go:1 calls V.java::V.visit(N7)',
    'Leaf.visit:1 overrides V.java::V.visit(N9)',
    'Job:2 implements ports.go::I5',
  ])
    expect(before).toContain(edge);
  // The module itself, and the one importer of the name.
  expect((await edit('m9.ts', (text) => `${text}\nexport { f9 as late };`)).linked).toBe(2);
  project.files.set('deep.ts', 'export function f20() {}');
  project.files.set('lib/m4.py', 'def f20(): pass');
  project.files.set('types.go', project.files.get('types.go').replace('In6 struct{}', 'In6 = In5'));
  project.files.set('Nodes.java', project.files.get('Nodes.java').replace('class N7 {}', ''));
  const { edges } = await edit('m2.ts', () => "export * from './deep';");
  for (const edge of ['calls deep.ts::f20', 'calls lib/m4.py::f20', 'implements ports.go::I6'])
    expect(edges).toContain(edge);
});
