import { toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';
import { routesOf } from './routes-of.js';

test('Koa takes bare names and mounted apps, and an app that may be mounted unseen has no whole path', async () => {
  const routes = await routesOf(`
// file: main.ts
import Koa from 'koa';
import mount from 'koa-mount';
import Router from 'koa-router';
function show() {}
const names = new Router();
names.post('pots.list', show);
names.register('pots.:verb', ['get'], [show]);
const api = new Koa();
api.use(names.routes());
new Koa().use(mount('/api', api));
// file: loaded.js
import express from 'express';
import { find } from './registry';
function show() {}
express().get('/own', show).use('/extra', find());
export const extra = express().get('/part', show);
`);
  expect(routes).toEqual([
    'GET /api/pots.{verb} show',
    'GET /own show',
    'GET {?}/part show',
    'POST /api/pots.list show',
  ]);
});

test('a router is mounted where the registry that it is put in is read', async () => {
  const routes = await routesOf(`
// file: registry.ts
export enum Kind { Api, Admin }
const entries = new Map();
export const add = (entry) => entries.set(entry, entry.kind);
export const all = (kind: Kind): any[] => pick(entries, kind);
// file: main.ts
import express, { Router } from 'express';
import { add, all, Kind } from './registry';
function show() {}
add({ kind: Kind.Api, router: Router().get('/pots', show) });
add({ kind: Kind.Admin, router: Router().get('/users', show) });
const app = express();
for (const entry of all(Kind.Api)) app.use('/api', entry.router);
`);
  expect(routes).toEqual(['GET /api/pots show', 'GET {?}/users show']);
});

test('routes counts the registrations that it could not read', async () => {
  const { text } = await toolsOn({
    'a.js': "module.exports = (app) => {\n  app.get('/pots', (req, res) => {});\n};\n",
  });
  expect(await text('routes')).toContain('1 registration could not be read, as the router is not known: a.js:2');
});

test('NestJS versions, and paths that take no global prefix', async () => {
  const routes = await routesOf(`
// file: main.ts
import { Controller, Get, Post, RequestMethod, Version, VERSION_NEUTRAL } from '@nestjs/common';
export function start(app) {
  app.enableVersioning({ defaultVersion: '1' });
  app.setGlobalPrefix('api', { exclude: ['feed/*rest', { path: 'pots', method: RequestMethod.POST }] });
}
@Controller('pots')
class Pots {
  @Get() list() {}
  @Post() add() {}
  @Get(':id') @Version(['2', '3']) show() {}
}
@Controller({ path: 'feed', version: VERSION_NEUTRAL })
class Feed { @Get('all') all() {} }
`);
  expect(routes).toEqual([
    'GET /api/v1/pots list',
    'GET /api/v2/pots/{id} show',
    'GET /api/v3/pots/{id} show',
    'GET /feed/all all',
    'POST /v1/pots add',
  ]);
});

test('Nuxt and SvelteKit take paths from file names', async () => {
  const routes = await routesOf(`
// file: n/nuxt.config.ts
// file: n/server/api/pots/[id].delete.ts
export default defineEventHandler((event) => {});
// file: n/pages/pots/[[tab]]/index.vue
<template><p /></template>
// file: other/server/api/helper.ts
export default function helper() {}
// file: s/src/routes/(shop)/kilns/[id=integer]/+server.ts
export function PUT() {}
// file: s/src/routes/kilns/+page.svelte
<p />
`);
  expect(routes).toEqual([
    'DELETE /api/pots/{id} DELETE /api/pots/{id} handler',
    'PAGE /kilns +page.svelte',
    'PAGE /pots/{tab?} index.vue',
    'PUT /kilns/{id} PUT',
  ]);
});

test('React Router, Vue Router and Angular', async () => {
  const routes = await routesOf(`
// file: react.tsx
import { BrowserRouter, Route, Routes, createBrowserRouter } from 'react-router-dom';
const Guard = () => null, Pots = () => null, Pot = () => null;
const ID = ':id';
export const App = () => (
  <BrowserRouter><Routes>
    <Route path="pots">
      <Route index element={<Pots />} />
      <Route path={ID} element={<Guard><Pot /></Guard>} />
    </Route>
  </Routes></BrowserRouter>
);
createBrowserRouter([{ path: '/data', children: [{ path: \`\${ID}/edit\`, Component: Pot }] }]);
// file: router.ts
import { createRouter } from 'vue-router';
import Kiln from './Kiln.vue';
const routes = [{ path: '/kilns', children: [{ path: 'new', component: () => import('./Kiln.vue') }, { path: '/top', component: Kiln }] }];
createRouter({ routes });
// file: Kiln.vue
<template><p /></template>
// file: app.ts
import { provideRouter } from '@angular/router';
provideRouter([{ path: 'clay', loadChildren: () => import('./clay').then((m) => m.ClayModule) }]);
// file: clay.ts
import { NgModule } from '@angular/core';
import { RouterModule, Routes } from '@angular/router';
class Clay {}
const routes: Routes = [{ path: ':id', component: Clay }];
export const unused: Routes = [{ path: 'lost', component: Clay }];
@NgModule({ imports: [RouterModule.forChild(routes)] }) class ClayRouting {}
@NgModule({ imports: [ClayRouting] }) export class ClayModule {}
`);
  expect(routes).toEqual([
    'PAGE /clay/{id} Clay',
    'PAGE /data/{id}/edit Pot',
    'PAGE /kilns/new Kiln.vue',
    'PAGE /pots Pots',
    'PAGE /pots/{id} Pot',
    'PAGE /top Kiln.vue',
    'PAGE {?}/lost Clay',
  ]);
});

test('ASP.NET conventions, pages and endpoint classes', async () => {
  const routes = await routesOf(`
// file: Program.cs
var app = WebApplication.CreateBuilder(args).Build();
options.Conventions.Add(new RouteTokenTransformerConvention(new KebabCase()));
app.MapControllerRoute("default", "{controller=Home}/{action=Index}/{id?}");
// file: Controllers.cs
using Microsoft.AspNetCore.Mvc;
public class HomeController : Controller {
  public IActionResult Index() => View();
  [NonAction] public void Help() {}
}
[Route("[controller]/[action]")] public class ClayPotsController : Controller { [HttpGet] public void ShowAll() {} }
// file: Pages/Kilns/Index.cshtml.cs
public class IndexModel : PageModel { public void OnPostAsync() {} }
// file: Endpoints.cs
public class Glazes : ICarterModule {
  public void AddRoutes(IEndpointRouteBuilder app) { app.MapGroup("/glazes").MapGet("/{id}", Show); }
  static void Show() {}
}
public class Fire : Endpoint<Order> {
  public override void Configure() { Post("/fire"); }
  public override Task HandleAsync(Order order) => null;
}
`);
  expect(routes).toEqual([
    'ANY / Index',
    'ANY /Home Index',
    'ANY /Home/Index/{id?} Index',
    'GET /clay-pots/show-all ShowAll',
    'GET /glazes/{id} Show',
    'POST /Kilns OnPostAsync',
    'POST /fire HandleAsync',
  ]);
});

test("Spring's router functions, Fiber and GoFrame", async () => {
  const routes = await routesOf(`
// file: R.java
import static org.springframework.web.servlet.function.RouterFunctions.*;
class Pots { void show() {} void add() {} }
class R {
  Object built(Pots pots) { return route().path("/pots", (b) -> b.GET("/{id}", pots::show)).build(); }
  Object nested(Pots pots) { return nest(path("/kilns"), route(POST("/new"), pots::add)); }
}
// file: go.mod
module m
// file: api/api.go
package api
import "github.com/gogf/gf/v2/frame/g"
type ListReq struct {
	g.Meta \`path:"/clay" method:"get"\`
}
type PlainReq struct{}
// file: main.go
package main
import ("context"; "m/api"; "github.com/gofiber/fiber/v2"; "github.com/gogf/gf/v2/frame/g"; "github.com/gogf/gf/v2/net/ghttp")
type Clay struct{}
func (c *Clay) List(ctx context.Context, req *api.ListReq) {}
func (c *Clay) Other(ctx context.Context, req *api.PlainReq) {}
func NewClay() any { return &Clay{} }
func show() {}
func main() {
	fiber.New().Route("/fiber", func(r fiber.Router) { r.Put("/:id", show) })
	s := g.Server()
	s.BindHandler("POST:/bound", show)
	s.Group("/gf", func(group *ghttp.RouterGroup) { group.Bind(NewClay()) })
}
`);
  expect(routes).toEqual([
    'GET /gf/clay List',
    'GET /pots/{id} show',
    'POST /bound show',
    'POST /kilns/new add',
    'PUT /fiber/{id} show',
  ]);
});

test("a router that is spread into Django's list, and Rails's optional parts", async () => {
  const routes = await routesOf(`
# file: settings.py
ROOT_URLCONF = "urls"
# file: urls.py
from django.urls import include, path
from rest_framework.routers import SimpleRouter
class Pots:
    def list(self): ...
router = SimpleRouter()
router.register("pots", Pots)
urlpatterns = [path("api/", include([*router.urls]))]
# file: config/routes.rb
Rails.application.routes.draw do
  get "/top(/page/:page)" => "home#top"
end
`);
  expect(routes).toEqual(['GET /api/pots/ list', 'GET /top', 'GET /top/page/{page}']);
});
