/** How `.proto` files publish their definitions, and how generators spell them. */

/** Every rpc, by its folded name, so that most calls are told from rpcs with one lookup. */
export const METHODS = 'rpc methods';
/** The definition of this name in a scope that is nearest to the asking file, as packages may share names. */
export const NEAREST = 'nearestDefinition';
export const MESSAGES = 'proto messages';
export const serviceScope = (service: string): string => `rpc:${service}`;
export const messageScope = (message: string): string => `proto:${message}`;

/** Each language's generator has its own case: `cart_id`, `cartId`, `CartId`. */
export function folded(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

const GENERATED = /(\.pb(\.gw|grpc)?|\.connect|_pb2?(_grpc)?(\.d)?|_connect|Grpc(Kt)?|OuterClass)\.\w+$/;

export function isGeneratedPath(path: string): boolean {
  return GENERATED.test(path);
}
