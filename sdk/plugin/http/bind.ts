import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, messageOf, UserError } from '../../../core/util/errors.js';
import { type Guard, hostNameOf } from './guard.js';

const LISTEN_ADVICE: Record<string, string> = {
  EADDRINUSE: 'the port is in use; pass another --port',
  EACCES: 'that port needs privileges; pass another --port',
  EADDRNOTAVAIL: 'this machine has no such address; correct --host',
  ENOTFOUND: 'that name is unknown; correct --host',
};

/** Starts listening at the guard's address, and gives the URL. */
export async function bind(server: Server, guard: Guard, port: number): Promise<string> {
  const name = hostNameOf(guard.address);
  await once(server.listen(port, guard.address), 'listening').catch((error: unknown) => {
    throw new UserError(`cannot listen on ${name}:${port}: ${LISTEN_ADVICE[errorCode(error)] ?? messageOf(error)}`);
  });
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}
