/** Reads the body of a request, and writes the replies that are ours rather than the SDK's. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal, sendJson } from 'spangraph/plugin';

const PARSE_ERROR = -32_700;

export function refuse(response: ServerResponse, { status, message, headers, code }: Refusal): void {
  if (response.headersSent) response.end();
  else sendJson(response, status, { jsonrpc: '2.0', id: null, error: { code, message } }, headers);
}

function readBytes(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuseSize = () => {
      chunks.length = 0;
      // The rest is read and dropped: closing on a client that is still sending would hide the reply from it.
      request.off('data', keep).resume();
      reject(new Refusal(413, `the body is over ${limit} bytes; send less, or raise --max-body-size`));
    };
    const keep = (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) refuseSize();
      else chunks.push(chunk);
    };
    request.on('data', keep).on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Refusal(400, 'the body was cut short')));
    if (Number(request.headers['content-length']) > limit) refuseSize();
  });
}

export async function readJson(request: IncomingMessage, limit: number): Promise<unknown> {
  const bytes = await readBytes(request, limit);
  // A web page can post other types without asking the server first.
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new Refusal(415, 'Content-Type must be application/json');
  }
  try {
    return JSON.parse(bytes.toString('utf8'));
  } catch {
    throw new Refusal(400, 'the body is not valid JSON', {}, PARSE_ERROR);
  }
}
