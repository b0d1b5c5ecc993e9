import { checkLinks, graphOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';
import bottle from '../examples/framework-plugin/index.js';
import queue from '../examples/pass-plugin/index.js';

const JOBS = `from taskqueue import enqueue, task
@task("mail.send")
def send_mail(): ...
def later(name: str) -> None:
    enqueue(name)
`;
const signUp = (name) => `from jobs import later\ndef sign_up():\n    later("${name}")\n`;

const withPass = (run, more = {}) => ({ name: 'mine', apiVersion: 1, linkPasses: [{ name: 'mine', run }], ...more });

test("a plugin's relation shows in every tool that its traits call for", async () => {
  const { text, json } = await toolsOn({ 'jobs.py': JOBS, 'signup.py': signUp('mail.send') }, { plugins: [queue] });
  expect(await text('callers', { symbol: 'send_mail' })).toMatch(/signup\.py[\s\S]*\b3\b/);
  expect(await text('impact', { symbol: 'send_mail', relations: ['enqueues'] })).toContain('sign_up');
  expect(await text('impact', { symbol: 'send_mail', relations: ['runs'] })).toContain('sign_up');
  expect(await text('impact', { symbol: 'send_mail', relations: ['enqeues'] })).toMatch(/unknown relation.*enqueues/);
  expect((await json('path', { from: 'sign_up', to: 'send_mail' })).hops).toMatchObject([{ relation: 'enqueues' }]);
  expect(await text('locate', { query: 'send_mail' })).toMatch(/called by {2}sign_up/);
});

test('a pass names endpoints by id, and reports possible sites', async () => {
  const run = () => ({
    edges: [{ from: 'a.py::one', to: 'a.py::two', relation: 'references', line: 1 }],
    possible: [{ from: 'a.py::two', name: 'one', line: 2 }],
  });
  const graph = await graphOf({ 'a.py': 'def one(): ...\ndef two(): ...\n' }, { plugins: [withPass(run)] });
  const one = graph.symbolById('a.py::one');
  expect(graph.outgoing(one).map(({ target }) => target.name)).toEqual(['two']);
  expect(graph.possibleSites(one).map(({ source, line }) => [source.name, line])).toEqual([['two', 2]]);
  expect(graph.gaps()).toEqual([]);
});

test.each([
  [{ to: 'gone.py::one', relation: 'calls' }, '1 endpoint with no node, such as gone.py::one'],
  [{ from: 'a.py::gone', to: 'a.py::one', relation: 'calls' }, '1 endpoint with no node, such as a.py::gone'],
  [{ to: 'a.py::one', relation: 'pokes' }, 'the relation pokes are left out, as no plugin declares it'],
])('an edge that cannot be stored is a gap of its target alone: %j', async (edge, reason) => {
  const plugins = [withPass(() => ({ edges: [{ from: 'a.py', line: 1, ...edge }] }))];
  const { json } = await toolsOn({ 'a.py': 'def one(): ...\ndef two(): ...\n' }, { plugins });
  expect((await json('callers', { symbol: 'one' })).gaps).toContain(reason);
  expect((await json('callers', { symbol: 'two' })).gaps).toBeUndefined();
});

test("an extractor's undeclared relation is a gap of that file", async () => {
  const extract = (file) => file.reference('pokes', file.references[0].expr.args[0], file.references[0].at);
  const plugins = [{ name: 'mine', apiVersion: 1, frameworks: [{ name: 'mine', extract }] }];
  const graph = await graphOf({ 'a.py': 'def one(): ...\none()\n' }, { plugins });
  expect(graph.gaps().map(({ file, reason }) => `${file.path}: ${reason}`)).toEqual([
    'a.py: edges of the relation pokes are left out, as no plugin declares it',
  ]);
  expect(graph.incoming(graph.symbolById('a.py::one')).map(({ relation }) => relation)).toEqual(['calls']);
  expect(graph.gaps()[0].targets).toEqual([graph.symbolById('a.py::one').key]);
});

test("a third party's framework sees the values under type annotations", () =>
  checkLinks(
    `
# file: items.py
from bottle import Bottle
items: Bottle = Bottle()
@items.get("/x")
def show(): ...
# file: main.py
import requests
from bottle import Bottle
from items import items
class Settings:
    root: str = "/api"
    slug: str = ""
def make_app() -> Bottle:
    return Bottle()
app: Bottle = make_app()
app.mount(Settings().root, items)
requests.get("/api/x")
# ^ requests items.py::GET /api/x
requests.get(f"/api/x/{Settings().slug}")
# ^ not requests items.py::GET /api/x
`,
    { plugins: [bottle] },
  ));

test.each([
  [{}, ['GET /a', 'GET /b']],
  [{ disable: ['flask'] }, ['GET /b']],
  [{ disable: ['python-decorators'] }, []],
  [{ disable: ['python-frameworks'] }, []],
  [{ plugins: [{ name: 'mine', apiVersion: 1, frameworks: [{ name: 'fastapi', extract() {} }] }] }, ['GET /a']],
  [{ plugins: [{ name: 'mine', apiVersion: 1, frameworks: [{ name: 'python-decorators', extract() {} }] }] }, []],
])('a framework is disabled or replaced alone, or with its bundle: %#', async (options, expected) => {
  const files = {
    'a.py': 'from flask import Flask\napp = Flask("a")\n@app.get("/a")\ndef a(): ...\n',
    'b.py': 'from fastapi import FastAPI\napp = FastAPI()\n@app.get("/b")\ndef b(): ...\n',
  };
  const graph = await graphOf(files, options);
  expect([...graph.passSymbols().values()].map(({ name }) => name)).toEqual(expected);
});

test('a part of a pass is computed again only when what it read has changed', async () => {
  const computed = [];
  const run = (context) => ({
    data: ['a.py', 'b.py'].map((path) =>
      context.part(path, () => computed.push(path) && context.symbolsIn(path).map(({ name }) => name)),
    ),
  });
  const shown = { name: 'shown', title: 'Shown', description: 'Shown.', input: {} };
  const tools = [{ ...shown, run: ({ graph }) => ({ names: graph.passData('mine').flat() }) }];
  const sources = { 'a.py': 'def one(): ...\n', 'b.py': 'def two(): ...\n' };
  const { json, files } = await toolsOn(sources, { plugins: [withPass(run, { tools })] });
  expect((await json('shown')).names).toEqual(['a.py', 'one', 'b.py', 'two']);
  files.set('b.py', 'def three(): ...\n');
  expect((await json('shown')).names).toEqual(['a.py', 'one', 'b.py', 'three']);
  expect(computed).toEqual(['a.py', 'b.py', 'b.py']);
});
