// node examples/prediction/server.js [--port 5174] [--delay 75]

import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import * as vite from 'vite';
import { WebSocketServer } from 'ws';
import { serve } from './authority.js';

const MAX_PACKET_BYTES = 4096;

const { values } = parseArgs({
  options: { port: { type: 'string', default: '5174' }, delay: { type: 'string', default: '75' } },
});

// Vite only serves the page.
const http = createServer();
const pages = await vite.createServer({
  root: fileURLToPath(new URL('.', import.meta.url)),
  server: { middlewareMode: true, hmr: { server: http }, watch: null },
  optimizeDeps: { noDiscovery: true },
});
http.on('request', pages.middlewares);

const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_PACKET_BYTES });
http.on('upgrade', (request, stream, head) => {
  if (request.url !== '/play') return;
  sockets.handleUpgrade(request, stream, head, (socket) => serve(socket, Number(values.delay)));
});

await once(http.listen(Number(values.port), '127.0.0.1'), 'listening');
console.log(`http://127.0.0.1:${http.address().port}/ with ${values.delay} ms of delay each way`);
