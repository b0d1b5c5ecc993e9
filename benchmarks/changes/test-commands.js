// Runs the test command that `impact` prints, in small projects whose one test fails, and checks that it does run.
// It needs Go, pytest, npm, Cargo and Maven, and lets them download what the projects depend on.
//
//   node benchmarks/changes/test-commands.js [PROJECT...]
import { execSync, spawnSync } from 'node:child_process';
import { scratch, spangraph, table, writeFiles } from '../support.js';

/** Each test fails with this joined to the result of `price`, so a quotation of its source does not pass for a run. */
const FAILURE = 'wrong price 41';

const GO = {
  'svc/go.mod': 'module shop\ngo 1.21\n',
  'svc/cart/cart.go': 'package cart\nfunc price() int { return 41 }\n',
};
const GO_FAIL = 'Fatalf("wrong price %d", price())';
const PYTHON = 'def price():\n    return 41\n';
const SCRIPT_FAIL = "throw new Error('wrong price ' + price());";
const json = JSON.stringify;

const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
const SHOP = '<groupId>shop</groupId><version>1</version>';
const dependency = (text) => `<dependencies><dependency>${text}</dependency></dependencies>`;
const modulePom = (name, more = '') =>
  pom(`<parent>${SHOP}<artifactId>shop</artifactId></parent><artifactId>${name}</artifactId>${more}`);

const PROJECTS = {
  'go-suite': {
    install: 'cd svc && go get github.com/stretchr/testify@v1.9.0 && go mod tidy',
    files: {
      ...GO,
      'svc/cart/cart_test.go': `package cart
import ("testing"; "github.com/stretchr/testify/suite")
type CartSuite struct{ suite.Suite }
func (s *CartSuite) TestPrice() { s.T().${GO_FAIL} }
func TestCart(t *testing.T) { suite.Run(t, new(CartSuite)) }\n`,
    },
  },
  'go-tags': {
    files: {
      ...GO,
      'svc/cart/cart_test.go': `//go:build integration\n\npackage cart
import "testing"
func TestCart(t *testing.T) { t.Run("a price", func(t *testing.T) { t.${GO_FAIL} }) }\n`,
    },
  },
  'pytest-subfolder': {
    files: {
      'api/pyproject.toml': '[tool.pytest.ini_options]\n',
      'api/shop/__init__.py': PYTHON,
      'api/tests/test_cart.py':
        "from shop import price\ndef test_price():\n    assert False, f'wrong price {price()}'\n",
    },
  },
  django: {
    install: 'pip install -q --target site django',
    files: {
      'site/manage.py': `import sys
from django.conf import settings
from django.core.management import execute_from_command_line
settings.configure()
execute_from_command_line(sys.argv)\n`,
      'site/shop/__init__.py': PYTHON,
      'site/shop/tests.py': `from django.test import SimpleTestCase
from shop import price
class CartTests(SimpleTestCase):
    def test_price(self):
        self.fail(f'wrong price {price()}')\n`,
    },
  },
  'jest-brackets': {
    install: 'npm install',
    files: {
      'package.json': json({ devDependencies: { jest: '29' } }),
      'app/(shop)/[id]/price.js': 'function price() { return 41; }\nmodule.exports = { price };',
      'app/(shop)/[id]/price.test.js': `const { price } = require('./price');\ntest('price', () => { ${SCRIPT_FAIL} });`,
    },
  },
  'vitest-workspace': {
    install: 'npm install',
    files: {
      'package.json': json({ workspaces: ['packages/*'], devDependencies: { vitest: '3', vite: '6' } }),
      'vitest.config.mjs': 'export default { test: { globals: true } };',
      'packages/cart/package.json': json({ name: 'cart', type: 'module' }),
      'packages/cart/price.ts': 'export function price() { return 41; }',
      'packages/cart/price.test.ts': `import { price } from './price';\ntest('price', () => { ${SCRIPT_FAIL} });`,
    },
  },
  'playwright-beside-jest': {
    install: 'npm install',
    files: {
      'package.json': json({ scripts: { test: 'jest' }, devDependencies: { jest: '29', '@playwright/test': '1' } }),
      'price.ts': 'export function price() { return 41; }',
      'e2e/[id].spec.ts': `import { test } from '@playwright/test';
import { price } from '../price';
test('price', () => { ${SCRIPT_FAIL} });`,
    },
  },
  'cargo-workspace': {
    files: {
      'Cargo.toml': '[workspace]\nmembers = ["cart"]\nresolver = "2"\n',
      'cart/Cargo.toml': '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n[features]\nslow = []\n',
      'cart/src/lib.rs': 'pub fn price() -> u8 { 41 }\n',
      'cart/tests/it.rs': `#![cfg(feature = "slow")]
#[test]
fn prices() { let found = cart::price(); panic!("wrong price {found}") }\n`,
    },
  },
  'maven-siblings': {
    files: {
      'pom.xml': pom(`${SHOP}<artifactId>shop</artifactId><packaging>pom</packaging>
        <modules><module>core</module><module>web</module></modules>
        <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
        ${dependency('<groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>')}`),
      'core/pom.xml': modulePom('core'),
      'core/src/main/java/shop/Cart.java':
        'package shop;\npublic class Cart { public static int price() { return 41; } }',
      'web/pom.xml': modulePom('web', dependency(`${SHOP}<artifactId>core</artifactId>`)),
      'web/src/test/java/shop/CartTest.java': `package shop;
import org.junit.Test;
public class CartTest { @Test public void prices() { throw new AssertionError("wrong price " + Cart.price()); } }`,
    },
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROJECTS);
const rows = names.map((name) => {
  const { files, install } = PROJECTS[name];
  const cwd = writeFiles(scratch(), files);
  const { commands } = JSON.parse(spangraph('impact', 'price', '--project', cwd, '--json'));
  if (install) execSync(install, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  const { status, stdout, stderr } = spawnSync(commands[0] ?? 'true', { cwd, shell: true, encoding: 'utf8' });
  const hasRun = status !== 0 && (stdout + stderr).includes(FAILURE);
  if (!hasRun) {
    console.error(`${name}:\n${(stdout + stderr).slice(-2000)}`);
    process.exitCode = 1;
  }
  return [name, `\`${commands[0]}\``, hasRun ? 'yes' : 'NO'];
});
console.log(table(['project', 'command', 'ran the failing test'], rows));
