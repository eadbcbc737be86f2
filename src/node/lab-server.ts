import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { WishdirError } from '../errors.ts';
import { MIB } from '../formats/format.ts';
import { readFileBytes } from './files.ts';

const LOOPBACK = '127.0.0.1';
const SITE = fileURLToPath(new URL('../lab', import.meta.url));
const MAX_FILE_BYTES = 1024 * MIB;

/** Any other name is another site's, pointed at this machine in order to read from it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = new Map([
  ['X-Content-Type-Options', 'nosniff'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  // The next release is served at the same address.
  ['Cache-Control', 'no-cache'],
]);

/** Serves the lab and at most one file of the user's, to this machine only. Returns the address to open. */
export async function serveLab(port: number, file?: string): Promise<string> {
  const bytes = file === undefined ? undefined : await readFileBytes(file, MAX_FILE_BYTES);
  const serveSite = sirv(SITE, { etag: true });
  const server = createServer((request: IncomingMessage, response: ServerResponse) => {
    response.setHeaders(HEADERS);
    if (!OWN_HOST.test(request.headers.host ?? '')) response.writeHead(403).end();
    else if (request.url === '/file' && bytes)
      response.writeHead(200, { 'Content-Type': 'application/octet-stream' }).end(bytes);
    else serveSite(request, response);
  });

  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause =
      code === 'EADDRINUSE' ? 'is taken, perhaps by a lab that is still running' : `cannot be used (${message})`;
    throw new WishdirError('io', `port ${port} ${cause}; choose another with --port`, { cause: error });
  }
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  return file === undefined ? address : `${address}#/play?${new URLSearchParams({ open: basename(file) })}`;
}
