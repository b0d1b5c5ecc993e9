import { checkLinks, graphOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

const SERVER = `
# file: api.py
from fastapi import FastAPI
app = FastAPI()
@app.get("/api/pots")
def pots(): ...
@app.post("/api/pots")
def add_pot(): ...
@app.delete("/api/pots/{id}")
def drop_pot(id): ...
@app.delete("/api/kilns/{id}")
def drop_kiln(id): ...
@app.delete("/api/kilns/cold")
def drop_cold(): ...
@app.get("/api/{rest:path}")
def not_found(): ...
`;

/** Each request as `caller -> route`, with `~` if it is inferred. */
async function requestsOf(clients) {
  const graph = await graphOf(SERVER + clients);
  expect(graph.gaps()).toEqual([]);
  const sites = [...graph.passSymbols().values()].flatMap((route) => graph.incoming(route, ['requests']));
  return sites
    .map((site) => `${site.source.name} ${site.confidence === 'INFERRED' ? '~' : '-'}> ${site.target.name}`)
    .sort();
}

test('the call that decides the route has the edge, and the wrappers below it have none', async () => {
  const requests = await requestsOf(`
// file: http.ts
import ky from 'ky';
class Http {
  private client = ky.create({ prefixUrl: '/api' });
  send(method: string, url: string) { return this.client(url, { method }); }
  delete(url: string) { return this.send('delete', url); }
}
export const http = new Http();
export const call = ({ path, method }: { path: string; method?: string }) => fetch('/api' + path, { method });
// file: use.ts
import { call, http } from './http';
function dropPot(id: string) { http.delete(\`pots/\${id}\`); }
function onClick(pot) { dropPot(pot.id); }
function dropKiln(which: string) { http.delete(\`kilns/\${which}\`); }
function dropCold() { dropKiln('cold'); }
function list() { call({ path: '/pots' }); }
function add() { call({ path: '/pots', method: 'POST' }); }
function missing() { call({ path: '/glazes' }); }
`);
  expect(requests).toEqual([
    'add -> POST /api/pots',
    'dropCold -> DELETE /api/kilns/cold',
    'dropPot -> DELETE /api/pots/{id}',
    'list -> GET /api/pots',
  ]);
});

test("a base class asks for the URL of its caller's subclass", async () => {
  const requests = await requestsOf(`
// file: services.ts
import { HttpClient, httpResource } from '@angular/common/http';
import { inject } from '@angular/core';
abstract class Service {
  protected http = inject(HttpClient);
  protected name: string;
  url(id?: number) {
    let url = \`/api/\${this.name}\`;
    if (id) url += \`/\${id}\`;
    return url;
  }
  drop(id: number) { return this.http.delete(this.url(id)); }
}
export class Pots extends Service {
  constructor() { super(); this.name = 'pots'; }
  all = httpResource(() => ({ url: this.url() }));
  add() { return this.http.post<object>(this.url(), {}); }
}
export class Kilns extends Service { name = 'kilns'; }
// file: page.ts
import { Kilns, Pots } from './services';
function dropPot(pots: Pots, pot) { pots.drop(pot.id); }
function dropKiln(kilns: Kilns, kiln) { kilns.drop(kiln.id); }
`);
  expect(requests).toEqual([
    'add -> POST /api/pots',
    'all -> GET /api/pots',
    'dropKiln -> DELETE /api/kilns/{id}',
    'dropPot -> DELETE /api/pots/{id}',
  ]);
});

test('a call that only looks like a request is inferred, unless it is known to be something else', async () => {
  const requests = await requestsOf(`
// file: use.ts
interface Requests { post(url: string): void }
const ROUTES = { pots: '/api/pots' };
function byInterface(requests: Requests) { requests.post(ROUTES.pots); }
function generated(core) { core.send({ method: 'DELETE', url: '/pots/{id}' }); }
function typed(client) { client.GET('/pots'); }
// file: sdk.go
package sdk
import "fmt"
func Drop(ctx Context, r Requester, id int) { r.Delete(ctx, fmt.Sprintf("/api/kilns/%d", id)) }
// file: others.ts
import axios from 'axios';
import nock from 'nock';
const foreign = axios.create({ baseURL: 'https://example.com' });
const github = { get: (path: string) => foreign.get(path) };
function others(cache: Map<string, string>, client) {
  cache.get('/api/pots');
  client.get('pots');
  nock('http://localhost').get('/api/pots');
  github.get('/api/pots');
}
`);
  expect(requests).toEqual([
    'Drop ~> DELETE /api/kilns/{id}',
    'byInterface ~> POST /api/pots',
    'generated ~> DELETE /api/pots/{id}',
    'typed ~> GET /api/pots',
  ]);
});

test('Retrofit, Feign and HttpClient', async () => {
  const requests = await requestsOf(`
// file: Pots.kt
import retrofit2.http.DELETE
interface Pots {
  @DELETE("pots/{id}") fun retrofit(id: Int)
}
// file: Kilns.java
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.*;
@FeignClient(name = "kilns", path = "/api")
interface Kilns {
  @DeleteMapping("/kilns/{id}") void feign(int id);
}
// file: Http.cs
interface IHttp { void Send(string path); }
class Http(HttpClient inner) : IHttp { public void Send(string path) { inner.PostAsync($"/api/{path}", null); } }
class Page { void Add(IHttp http) { http.Send("pots"); } }
`);
  expect(requests).toEqual([
    'Add -> POST /api/pots',
    'feign ~> DELETE /api/kilns/{id}',
    'retrofit ~> DELETE /api/pots/{id}',
  ]);
});

test('a test that requests a route tests its handler', () =>
  checkLinks(`${SERVER}
# file: test_pots.py
def test_adding(client):
    client.post("/api/pots")
    # ^ tests api.py::add_pot
`));

test('an edit to a wrapper or to one caller shows', async () => {
  const { json, files } = await toolsOn(`${SERVER}
// file: http.ts
export const send = (path: string) => fetch('/api' + path);
// file: use.ts
import { send } from './http';
export const use = () => send('/pots');
`);
  const requested = async () =>
    (await json('routes')).routes.filter((one) => one.requests).map(({ handler }) => handler);
  expect(await requested()).toEqual(['api.py::pots']);
  files.set('http.ts', "export const send = (path: string) => fetch('/api' + path, { method: 'DELETE' });");
  expect(await requested()).toEqual([]);
  files.set('use.ts', "import { send } from './http';\nexport const use = () => send('/kilns/7');");
  expect(await requested()).toEqual(['api.py::drop_kiln']);
});
