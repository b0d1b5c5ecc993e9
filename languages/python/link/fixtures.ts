/** Finds a fixture as pytest does: in the test's class, in its module, and then in each `conftest.py` above it. */
import {
  declarationOf,
  external,
  type LinkedExpr,
  type Linker,
  operand,
  returnOf,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { foldersAbove, joinPath } from 'spangraph/plugin';
import { PythonTrait, Scopes } from '../vocabulary.js';

/** The classes of pytest's own fixtures. */
const BUILT_IN = new Map([
  ['monkeypatch', 'pytest.MonkeyPatch'],
  ['capsys', 'pytest.CaptureFixture'],
  ['capfd', 'pytest.CaptureFixture'],
  ['caplog', 'pytest.LogCaptureFixture'],
  ['recwarn', 'pytest.WarningsRecorder'],
  ['tmp_path', 'pathlib.Path'],
]);

/** A fixture provides what it yields, and an asynchronous one what it returns. */
const WRAPPERS = ['Iterator', 'AsyncIterator', 'Awaitable'];

export function findFixture(expr: LinkedExpr, linker: Linker): Value {
  const { name, file } = expr;
  const asker = declarationOf(linker.evaluate(operand(expr)));
  const conftests = foldersAbove(file.path).map((folder) => joinPath(folder, 'conftest.py'));
  const places = [
    ...expr.args.slice(1).map((self) => linker.evaluate(self)),
    ...[file.path, ...conftests].map((path) => scopeOf([path])),
  ];
  for (const place of places) {
    const value = linker.member(place, name, expr);
    const found = value.kind === 'function' ? declarationOf(value) : undefined;
    // A fixture that asks for its own name wants the one that it overrides.
    const isAsker = found?.file === asker?.file && found?.slot === asker?.slot;
    if (found && found.traits & PythonTrait.Fixture && !isAsker) return value;
  }
  const path = BUILT_IN.get(name);
  const owner = path?.split('.', 1)[0];
  return path && owner ? external({ package: owner, path, isStandard: owner !== 'pytest' }) : UNKNOWN;
}

export function fixtureValue(fixture: Value, _: LinkedExpr, linker: Linker): Value {
  const callable = fixture.kind === 'function' ? fixture.overloads[0] : undefined;
  if (!callable) return fixture;
  const value = returnOf(linker, callable);
  for (const name of WRAPPERS) {
    const [wrapper] = linker.lookup(Scopes.Library, name);
    const inner = wrapper && linker.upcast(value, wrapper)?.args[0];
    if (inner) return inner;
  }
  return value;
}
