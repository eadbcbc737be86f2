import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { root } from '../support/needs.js';
import { serveLab } from './serve.js';

const world = join(root, 'test/fixtures/runs/worlds/flat.json');
const lab = (...args) =>
  spawnSync(process.execPath, [join(root, 'dist/cli/main.js'), 'lab', '--no-open', ...args], { encoding: 'utf8' });

async function request(address, path, headers) {
  const { hostname, port } = new URL(address);
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return { status: response.statusCode, body: await text(response) };
}

test('serves the lab and the named file on loopback, and nothing else', async () => {
  const address = await serveLab(world);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#\/play\?open=flat\.json$/);
  expect((await request(address, '/')).body).toContain('<title>wishdir lab</title>');
  expect((await request(address, '/file')).body).toBe(readFileSync(world, 'utf8'));
  for (const path of ['/course.json', '/../index.js', '/%2e%2e/index.js', '/file/../course.json', '/%']) {
    expect((await request(address, path)).status).toBe(404);
  }
  expect((await request(address, '/file', { host: 'elsewhere.example' })).status).toBe(403);
});

test('outlives odd requests', async () => {
  const address = await serveLab();
  for (const range of ['bytes=5-2', 'bytes=-1', 'bytes=1e9-', 'lines=a']) {
    expect((await request(address, '/?a=%', { range })).status).toBe(200);
  }
  for (const path of ['/%00', '//', '/assets/', '*']) expect((await request(address, path)).status).toBe(404);
  expect((await request(address, '/')).status).toBe(200);
});

test('without a named file there is none to fetch', async () => {
  expect((await request(await serveLab(), '/file')).status).toBe(404);
});

test('says plainly that its port is taken', async () => {
  const { port } = new URL(await serveLab());
  const { status, stderr } = lab('--port', port);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(new RegExp(`^wishdir: port ${port} is taken.*--port\n$`)),
  ]);
});

test('names a file that is not there', () => {
  expect(lab('nowhere.bsp')).toMatchObject({ status: 2, stderr: 'wishdir: nowhere.bsp: no such file or folder\n' });
});
