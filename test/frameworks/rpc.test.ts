import { checkLinks, outlineOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';
import { routesOf } from './routes-of.js';

const PROTO = `
// file: cart.proto
syntax = "proto3";
package shop.v1;
service Carts {
  rpc EmptyCart(Cart) returns (Cart) {
    option (google.api.http) = {
      post: "/v1/{name=users/*/carts/*}:empty"
      body: "*"
      additional_bindings { delete: "/v1/carts/{cart_id}" }
    };
  }
}
message Cart { string cart_id = 1; }
`;

test('an rpc is served at its own path and at its HTTP bindings', async () => {
  expect(await routesOf(PROTO)).toEqual([
    'DELETE /v1/carts/{cart_id} EmptyCart',
    'POST /shop.v1.Carts/EmptyCart EmptyCart',
    'POST /v1/users/{user}/carts/{cart}:empty EmptyCart',
  ]);
});

test('clients call an rpc and servers serve it, with or without the generated code', () =>
  checkLinks(`${PROTO}
// file: a/saved.proto
syntax = "proto3";
package saved;
message Cart { string cart_id = 1; }
// file: gen/a/saved_pb.ts
export type Cart = { cartId: string };
//                   ^ generated_from a/saved.proto::Cart.cart_id
// file: go.mod
module shop
// file: cart.pb.go
package shop
type Cart struct{ CartId string }
//                ^ generated_from cart.proto::Cart.cart_id
type CartsServer interface{ EmptyCart(*Cart) *Cart }
type CartsClient interface{ EmptyCart(*Cart) *Cart }
// file: types.go
package shop
type Server struct{}
// file: server.go
package shop
func (s *Server) EmptyCart(cart *Cart) *Cart { return cart }
//               ^ serves cart.proto::Carts.EmptyCart
func ask(client CartsClient) string {
	return client.EmptyCart(nil).CartId
	//            ^ calls cart.proto::Carts.EmptyCart
	//            ^ calls cart.pb.go::CartsClient.EmptyCart
	//                           ^ references cart.pb.go::Cart.CartId
}
// file: web.ts
import { createClient } from '@connectrpc/connect';
import { Carts } from './gen/cart_pb';
const client = createClient(Carts, transport);
client.emptyCart({});
//     ^ calls cart.proto::Carts.EmptyCart
basket.emptyCart();
//     ^ not calls cart.proto::Carts.EmptyCart
function emptyCart() {}
//       ^ serves cart.proto::Carts.EmptyCart
router.service(Carts, { emptyCart });
// file: cart.py
import cart_pb2_grpc
class Carts(cart_pb2_grpc.CartsServicer):
    def EmptyCart(self, request, context): ...
    #   ^ serves cart.proto::Carts.EmptyCart
def ask(channel):
    cart_pb2_grpc.CartsStub(channel).EmptyCart(None)
    #                                ^ calls cart.proto::Carts.EmptyCart
// file: a/Till.java
package a;
import shop.v1.CartsGrpc;
class Till extends CartsGrpc.CartsImplBase {
  CartsGrpc.CartsBlockingStub stub;
  public void emptyCart() {
  //          ^ serves cart.proto::Carts.EmptyCart
    stub.emptyCart(null);
    //   ^ calls cart.proto::Carts.EmptyCart
  }
}
// file: shop/Own.java
package shop;
class CartsClient { void emptyCart() {} }
class Own extends shop.CartsGrpc.CartsImplBase {
  shop.CartsGrpc.CartsBlockingStub stub;
  public void emptyCart() {
  //          ^ serves cart.proto::Carts.EmptyCart
    stub.emptyCart(null);
    //   ^ calls cart.proto::Carts.EmptyCart
    new CartsClient().emptyCart();
    //                ^ not calls cart.proto::Carts.EmptyCart
  }
}
// file: Till.cs
using Shop.V1;
class Desk(Carts.CartsClient client) : Carts.CartsBase {
  public override void EmptyCart() {
  //                   ^ serves cart.proto::Carts.EmptyCart
    client.EmptyCartAsync(null);
    //     ^ calls cart.proto::Carts.EmptyCart
  }
}
`));

test('a tRPC client calls the procedure at its path', () =>
  checkLinks(`
// file: notes.ts
import { procedure, router } from './trpc';
export const pin = procedure.mutation(() => 1);
export const notesRouter = router({ recent: procedure.input(1).query(() => []), pin });
// file: root.ts
import { procedure, router } from './trpc';
import { notesRouter } from './notes';
export const appRouter = router({ notes: notesRouter, tags: router({ recent: procedure.query(() => []) }) });
export type AppRouter = typeof appRouter;
// file: page.ts
api.notes.recent.useQuery();
//        ^ calls notes.ts::notesRouter.recent handler
//        ^ not calls root.ts::appRouter.recent handler
api.notes.pin.mutate();
//        ^ calls notes.ts::pin.pin handler
api.tags.recent.query();
//       ^ calls root.ts::appRouter.recent handler
db.users.recent.query();
//       ^ not calls notes.ts::notesRouter.recent handler
`));

test('a GraphQL operation invokes the resolvers of its root fields', () =>
  checkLinks(`
// file: page.ts
export const PAGE = gql\`
  query Page { mine: notes { id } allTags { id } \${EXTRA} }
\`;
// file: ops.graphql
mutation Pin {
  pin { notes }
  # ^ invokes nest.ts::Pins.put
  # ^ not invokes server.ts::resolvers.notes
}
query Page {
  notes
  # ^ invokes server.ts::resolvers.notes
  allTags
  # ^ invokes schema.py::Query.resolve_all_tags
}
// file: server.ts
export const resolvers = { Query: { notes: () => [] } };
// file: nest.ts
@Resolver()
class Pins { @Mutation(() => Boolean, { name: 'pin' }) put() {} }
// file: schema.py
import graphene
class Query(graphene.ObjectType):
    def resolve_all_tags(root, info): ...
`));

test('paths lead from a stored operation to its resolver, and from a page to a Tauri command', async () => {
  const { text } = await toolsOn(`
// file: page.ts
import { invoke } from '@tauri-apps/api/core';
const NOTES = gql\`{ notes { id } \${EXTRA} }\`;
export function show() { useQuery(NOTES); }
const call = (name: string) => invoke(name);
export function zoom() { call('read_zoom'); }
// file: server.ts
export const resolvers = { Query: { notes() {} } };
// file: src/main.rs
#[tauri::command]
fn read_zoom() {}
`);
  expect(await text('path', { from: 'show', to: 'notes' })).toMatch(
    /show hands on NOTES.*\nNOTES invokes .*notes {2}page.ts:2/,
  );
  expect(await text('path', { from: 'zoom', to: 'read_zoom' })).toContain('zoom invokes read_zoom  page.ts:5');
});

test("a MyBatis statement is a symbol that backs its mapper's method", async () => {
  const xml = `<mapper namespace="a.Shelves">
  <sql id="columns">id</sql>
  <select id="count">
    select <include refid="columns"/> from shelf where id = #{id}
  </select>
</mapper>`;
  expect(await outlineOf('Shelves.xml', xml)).toEqual(['statement columns 2-2', 'statement count 3-5']);
  const { text } = await toolsOn({
    'Shelves.xml': xml,
    'a/Shelves.java':
      'package a; interface Shelves { int count(); } class Audit { int run(Shelves all) { return all.count(); } }',
  });
  expect(await text('path', { from: 'Audit.run', to: 'columns' })).toMatch(
    /Shelves.count may run .*count.*hands on columns/s,
  );
});
