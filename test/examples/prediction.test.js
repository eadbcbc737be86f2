import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { packCommands } from '../../src/netcode/index.ts';
import { describeInChromium, lockPointer } from '../support/browser.js';
import { serve } from './serve.js';

const startServer = (delay) => serve('examples/prediction/server.js', '--port', '0', '--delay', String(delay));

describeInChromium('the prediction example', (openPage) => {
  test('runs ahead of a delayed server, and is corrected only by what it cannot know', async () => {
    const page = await openPage();
    await page.goto(await startServer(100));
    const read = (id) => page.textContent(`#${id}`);
    const until = (condition) =>
      page.waitForFunction(`{
        const text = (id) => document.getElementById(id).textContent;
        const [x, y, z] = text('predicted').split(',').map(Number);
        ${condition};
      }`);
    await lockPointer(page, 'canvas');

    await page.keyboard.down('KeyS');
    await page.keyboard.press('Space');
    await until("x < -20 && text('predicted') !== text('confirmed')");
    await page.mouse.move(330, 190, { steps: 5 });
    await page.mouse.move(320, 180, { steps: 5 });
    await page.keyboard.up('KeyS');
    await until("text('predicted') === text('confirmed')");
    expect(Number(await read('ahead'))).toBeGreaterThan(0);
    expect(await read('corrections')).toBe('0');

    await page.keyboard.down('KeyW');
    await until("text('corrections') > 0");
    await page.keyboard.up('KeyW');
    await page.keyboard.down('KeyA');
    await until('z < 100 || y > 200');
    await page.keyboard.up('KeyA');
    await until("text('predicted') === text('confirmed')");
  });
});

test('its server drops a client that sends rubbish or too much, and carries on', async () => {
  const address = `${(await startServer(0)).replace('http', 'ws')}play`;
  const reasonFor = async (packet) => {
    const socket = new WebSocket(address);
    await once(socket, 'open');
    socket.send(packet);
    return String((await once(socket, 'close'))[1]);
  };
  expect(await reasonFor('hello')).toBe('packed commands take 9 bytes each, but there are 5');
  expect(await reasonFor(packCommands(Array(9).fill({ msec: 1000 })))).toBe('more commands than time has passed');
});
