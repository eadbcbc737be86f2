import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInChromium, lockPointer } from '../support/browser.js';
import { root } from '../support/needs.js';
import { serve } from './serve.js';

const read = (path) => readFileSync(join(root, path), 'utf8');

test('the three.js example is the 20 lines of the manual', () => {
  const code = read('examples/three/main.js');
  expect(code.trimEnd().split('\n').length).toBeLessThanOrEqual(20);
  expect(read('docs/web-games.md')).toContain(code);
});

describeInChromium('the three.js example', (openPage) => {
  test('walks up the stairs of its level, jumps and looks around', async () => {
    const page = await openPage({ viewport: { width: 320, height: 180 } });
    await page.goto(await serve('node_modules/vite/bin/vite.js', 'examples/three', '--host', '127.0.0.1'));
    await page.evaluate("import('/main.js').then((main) => { window.controller = main.controller; })");
    await page.waitForFunction('controller.player.onGround');
    await lockPointer(page, 'canvas');
    const before = await page.screenshot();

    // Slow frames cannot then carry the player over the terrace unseen.
    await page.evaluate(() => {
      controller.play.onTick = ({ origin, onGround, events }) => {
        window.climbed ||= onGround && Math.abs((origin[2] - 24) * 0.0254 - 2.4) < 0.01;
        window.jumped ||= events.jumped;
      };
    });
    await page.keyboard.down('KeyW');
    await page.waitForFunction('window.climbed');
    await page.keyboard.up('KeyW');
    await page.waitForFunction('controller.player.onGround && controller.player.velocity[1] === 0');
    await page.mouse.wheel(0, 100);
    await page.waitForFunction('window.jumped');

    await page.mouse.move(260, 90, { steps: 5 });
    await page.waitForFunction('Math.abs(controller.player.input.yaw - (90 - 6.6)) < 1e-6');
    expect((await page.screenshot()).equals(before)).toBe(false);
  });
});
