import { checkLinks, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('a handler that is written in place is a symbol, and the ids inside it stay as they were', async () => {
  const source = `import express from 'express';
const app = express();
app.post(
  '/items',
  guard(),
  async (request) => {
    function tidy() {}
  },
);
function tidy() {}
app.get('/named', wrap(() => {}));
`;
  const symbols = await outlineOf('a.ts', source);
  expect(symbols.filter((symbol) => !symbol.startsWith('route'))).toEqual([
    'constant app 2-2',
    'function POST /items handler 3-8',
    'function tidy 7-7',
    'function tidy~2 10-10',
    'function GET /named handler 11-11',
  ]);
});

test('a route leads to its inline handler alone, in any language', () =>
  checkLinks(`
// file: go.mod
module m
// file: m.go
package m
import "net/http"
func main() {
	http.HandleFunc("GET /up", func(w http.ResponseWriter, r *http.Request) {})
	// ^ handles m.go::main.GET /up handler
	// ^ not handles m.go::main
}
// file: P.cs
var app = WebApplication.CreateBuilder(args).Build();
app.MapPut("/cs", async (int id) => id);
// ^ handles P.cs::PUT /cs handler
// file: routes/web.php
<?php
Route::get('php', static fn () => 1);
// ^ handles routes/web.php::GET php handler
// file: Cargo.toml
[package]
name = "x"
[dependencies]
axum = "1"
// file: src/main.rs
use axum::{routing::get, Router};
fn main() {
    Router::new().route("/rs", get(|| async {}).post(|| async {}));
    // ^ handles src/main.rs::main.GET /rs handler
    // ^ handles src/main.rs::main.POST /rs handler
}
`));
