import { graphOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

/** The commands that `impact` prints for each of some symbols. */
async function commandsFor(files, ...symbols) {
  const { json } = await toolsOn(files);
  const commands = [];
  for (const symbol of symbols) commands.push(...(await json('impact', { symbol })).commands);
  return commands;
}

test('languages share a default for test paths, and add their own conventions', async () => {
  const tests = 'src/test/x.py src/test/x.ts src/test/x.lua a/conftest.py a.spec.ts a_test.go src/it/A.java'.split(' ');
  const others = 'api_spec.py contest/x.py test/helper.go src/main/java/test/A.java test/notes.md'.split(' ');
  const graph = await graphOf(Object.fromEntries([...tests, ...others].map((path) => [path, '\n'])));
  expect([...tests, ...others].filter((path) => graph.file(path).isTest)).toEqual(tests);
});

test('Go names only top-level tests, and passes build tags', async () => {
  const files = `
// file: svc/go.mod
module svc
// file: svc/a/a.go
package a
func InSuite() {}
func InSubtest() {}
func Tagged() {}
// file: svc/a/a_test.go
package a
import "testing"
type Suite struct{}
func (s *Suite) TestMethod() { InSuite() }
func TestTable(t *testing.T) { t.Run("one case", func(t *testing.T) { InSubtest() }) }
// file: svc/a/slow_test.go
//go:build integration && !race && linux

package a
import "testing"
func TestSlow(t *testing.T) { Tagged() }
`;
  expect(await commandsFor(files, 'InSuite', 'InSubtest', 'Tagged')).toEqual([
    '(cd svc && go test ./a)',
    "(cd svc && go test ./a -run '^(TestTable)$')",
    "(cd svc && go test -tags integration ./a -run '^(TestSlow)$')",
  ]);
});

test('a JavaScript test runs with the runner that it imports, or the nearest one above it', async () => {
  const calls = (name, head = '') => `${head}import { ${name} } from 'lib';\ntest('runs', () => ${name}());`;
  const files = {
    'package.json': '{ "workspaces": ["*"], "devDependencies": { "jest": "1", "@playwright/test": "1" } }',
    'playwright.config.ts': '',
    'lib/package.json': '{ "name": "lib", "main": "index.ts" }',
    'lib/index.ts': ['a', 'b', 'c', 'd', 'e'].map((name) => `export function ${name}() {}`).join('\n'),
    'lib/(shop)/[id]/a.test.ts': calls('a'),
    'e2e/fixtures.ts': "import { test as base } from '@playwright/test';\nexport const test = base.extend({});",
    'e2e/[id].spec.ts': calls('b', "import { test } from './fixtures';\n"),
    'web/package.json': '{}',
    'web/vite.config.ts': 'export default { test: { globals: true } };',
    'web/c.test.ts': calls('c'),
    'api/package.json': '{ "scripts": { "test": "jest", "e2e": "jest --config ./test/jest-e2e.json" } }',
    'api/test/d.e2e-spec.ts': calls('d'),
    'esm/package.json': '{ "scripts": { "test": "NODE_OPTIONS=--experimental-vm-modules jest" } }',
    'esm/e.test.js': calls('e'),
  };
  expect(await commandsFor(files, 'a', 'b', 'c', 'd', 'e')).toEqual([
    "npx jest --runTestsByPath 'lib/(shop)/[id]/a.test.ts'",
    "npx playwright test 'e2e/\\[id\\].spec.ts'",
    '(cd web && npx vitest run c.test.ts)',
    '(cd api && npx jest --config ./test/jest-e2e.json --runTestsByPath test/d.e2e-spec.ts)',
    '(cd esm && npm run test -- --runTestsByPath e.test.js)',
  ]);
});

test('Maven builds a module with its siblings, and Gradle runs through its wrapper', async () => {
  const testOf = (name) => `class ${name.toUpperCase()}Test { @Test void runs() { Lib.${name}(); } }`;
  const files = {
    'Lib.java': 'class Lib { static void a() {} static void b() {} static void c() {} }',
    'shop/pom.xml': '<project><modules><module>core</module><module>apps/web</module></modules></project>',
    'shop/apps/web/pom.xml': '<project/>',
    'shop/apps/web/src/test/java/ATest.java': testOf('a'),
    'shop/sample/pom.xml': '<project/>',
    'shop/sample/src/test/java/BTest.java': `class Outer { @Nested ${testOf('b')} }`,
    gradlew: '#!/bin/sh',
    'app/build.gradle.kts': '',
    'app/src/integrationTest/java/CTest.java': testOf('c'),
  };
  expect(await commandsFor(files, 'a', 'b', 'c')).toEqual([
    '(cd shop && mvn test -pl ./apps/web -am -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false -Dtest=ATest)',
    "(cd shop/sample && mvn test '-Dtest=Outer,Outer$*')",
    '(cd app && ../gradlew integrationTest --tests CTest)',
  ]);
});

test("Python, Rust, C#, Ruby and PHP use the project's own runner", async () => {
  const files = `
# file: site/manage.py
import django
# file: site/shop/tests.py
def a(): pass
def test_a(): a()
# file: tool/pyproject.toml
# file: tool/tests/test_b.py
def b(): pass
def test_b(): b()
# file: Cargo.toml
[package]
name = "shop"
# file: src/lib.rs
fn c() {}
#[cfg(feature = "other")]
mod other {}
#[cfg(all(test, feature = "json", not(feature = "tiny")))]
mod tests {
    #[test]
    fn runs() { super::c() }
}
# file: Shop.Tests/Shop.Tests.csproj
# file: Shop.Tests/Cart.cs
class CartTests { void d() {} [Fact] public void Runs() { d(); } }
# file: bin/rails
# file: test/cart_test.rb
class CartTest
  def e; end
  def test_e; e; end
end
# file: composer.json
{ "require-dev": { "pestphp/pest": "3" } }
# file: tests/CartTest.php
<?php function f() {} test('runs', function () { f(); });
`;
  expect(await commandsFor(files, 'a', 'b', 'c', 'd', 'e', 'f')).toEqual([
    '(cd site && python manage.py test shop.tests)',
    '(cd tool && python -m pytest tests/test_b.py)',
    'cargo test --features=json -- runs',
    '(cd Shop.Tests && dotnet test ./Shop.Tests.csproj --filter CartTests)',
    'bin/rails test test/cart_test.rb',
    'vendor/bin/pest tests/CartTest.php',
  ]);
});
