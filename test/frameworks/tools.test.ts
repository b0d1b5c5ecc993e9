import { checkLinks } from 'spangraph/testing';
import { expect, test } from 'vitest';
import { open, repository, scratch, write } from '../support.js';

const SHOP = `
# file: api.py
import os
import requests
from fastapi import APIRouter, FastAPI
from config import PREFIX
app = FastAPI()
items = APIRouter(prefix="/items")
@items.get("/{id}")
def show(id):
    return os.path.join("a", id)
@items.get("/new")
def form(): ...
@items.post("")
def create(): ...
app.include_router(items, prefix=PREFIX)
def clients(id):
    requests.get(f"http://localhost:8000/api/items/{id}?full=1")
    # ^ requests api.py::GET /api/items/{id}
    # ^ not requests api.py::GET /api/items/new
    requests.get("https://example.com/api/items/new")
    # ^ not requests api.py::GET /api/items/new
# file: config.py
PREFIX = "/api"
// file: page.ts
import axios from 'axios';
const api = axios.create({ baseURL: '/api' });
const load = (path: string) => fetch(\`\${process.env.BASE}\${path}\`);
export function page(cache: Map<string, string>) {
  api.post('/items', {});
  // ^ requests api.py::POST /api/items
  fetch('/api/items', { method: 'POST' });
  // ^ requests api.py::POST /api/items
  load('/api/items/new');
  // ^ requests api.py::GET /api/items/new
  // ^ not requests api.py::GET /api/items/{id}
  cache.get('/api/items/new');
  // ^ not requests api.py::GET /api/items/new
}
// file: client.go
package client
import ("fmt"; "net/http")
func Load(id int) {
	http.NewRequest(http.MethodGet, fmt.Sprintf("http://api:8000/api/items/%d", id), nil)
	// ^ requests api.py::GET /api/items/{id}
}
`;

test('clients are linked to the routes that their URLs fit', () => checkLinks(SHOP));

test('routes matches a URL, and follows an edit to a prefix in another file', async () => {
  const root = scratch(SHOP);
  const { json, text } = await open(root);
  expect((await json('routes', { match: '/api/items/42' })).routes).toMatchObject([
    { method: 'GET', path: '/api/items/{id}', handler: 'api.py::show', file: 'api.py', line: 7, framework: 'fastapi' },
  ]);
  expect(await text('routes', { match: 'POST /api/items' })).toMatch(
    /create {2}api.py:12-13\n +requested by page page.ts:5/,
  );
  expect(await text('routes', { match: '/api/items', method: 'delete' })).toContain('there are POST');
  expect(await text('routes', { match: '/nowhere' })).toContain('none of 3 routes fits');
  expect(await text('routes', { method: 'GET,POST' })).toContain('one HTTP method');
  expect(await text('callers', { symbol: 'show' })).toContain('GET /api/items/{id}');

  write(root, { 'config.py': 'PREFIX = "/v2"\n' });
  const { routes } = await json('routes');
  expect(routes.map(({ path }) => path)).toEqual(['/v2/items', '/v2/items/new', '/v2/items/{id}']);
  expect(routes.flatMap(({ requests }) => requests ?? [])).toEqual([]);
});

test('package_apis gives qualified names with sites, and the standard library apart', async () => {
  const { json, text } = await open(scratch(SHOP));
  const all = await json('package_apis');
  expect(all.packages.map((one) => one.package).sort()).toEqual(['axios', 'fastapi', 'requests']);
  expect(all.standard_library.map((one) => one.package)).toEqual(expect.arrayContaining(['os', 'net/http']));
  expect(all.note).toContain('lower bound');
  expect((await json('package_apis', { package: 'os' })).apis).toMatchObject([
    { name: 'os.path.join', standard: true, count: 1, sites: [{ file: 'api.py', line: 9 }] },
  ]);
  expect((await json('package_apis', { package: 'requests.get' })).sites).toHaveLength(2);
  expect(await text('package_apis', { package: 'fastpi' })).toContain('did you mean fastapi?');
});

test('diff_context calls a client broken when its route is gone', async () => {
  const server = (path) => `import express from 'express';\nexpress().get('${path}', () => {}).get('/up', () => {});\n`;
  const root = repository({
    'server.ts': server('/pots'),
    'page.ts': "export function load() {\n  fetch('/elsewhere');\n  fetch('/pots');\n}\n",
  });
  const { json } = await open(root);
  write(root, { 'server.ts': server('/kilns') });
  expect((await json('diff_context')).breaks).toMatchObject([{ file: 'page.ts', line: 3, kind: 'missing' }]);
});
