import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';

/** JSON-RPC's code for a server's own errors. */
const SERVER_ERROR = -32_000;

/** A request that is turned down, with its HTTP status. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: OutgoingHttpHeaders = {},
    readonly code = SERVER_ERROR,
  ) {
    super(message);
  }
}

export function sendJson(response: ServerResponse, status: number, body: object, headers?: OutgoingHttpHeaders): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers });
  response.end(JSON.stringify(body));
}
