import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { describeInFirefox } from '../support/firefox.js';
import { serveLab } from './serve.js';

const LEVEL = fileURLToPath(new URL('../../examples/three/public/level.glb', import.meta.url));

const shows = (page, text) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
const alerts = (page) => page.$$eval('[role=alert]', (all) => all.map(({ textContent }) => textContent));

describeInFirefox('the lab in Firefox', {}, (openPage, xdotool) => {
  async function open(link) {
    const page = await openPage();
    await page.goto(`${await serveLab()}#/${link}`);
    return page;
  }

  test('Play takes real keys, says that the mouse is not raw, and keeps a map across a reload', async () => {
    const page = await open('play');
    await (await page.waitForSelector('input[type=file]')).uploadFile(LEVEL);
    await shows(page, 'From level.glb');
    await page.waitForSelector('.play-actions .primary:enabled');
    await xdotool('mousemove', 900, 400, 'click', 1);
    await shows(page, 'Mouse input is not raw');
    await xdotool('keydown', 'w', 'key', 'alt', 'sleep', 2, 'keyup', 'w', 'key', 'Escape');
    await shows(page, 'Paused');
    expect(
      Number.parseInt(await page.$eval('.play-stats strong', ({ textContent }) => textContent), 10),
    ).toBeGreaterThan(0);
    await page.reload();
    await shows(page, 'From level.glb');
    expect(await alerts(page)).toEqual([]);
  });

  test.each([
    ['learn', 'main svg'],
    ['compare', 'main table'],
    ['analyse?run=example', 'main .viewport canvas'],
    ['solve?problem=speed&ticks=10', 'main .viewport canvas'],
  ])('%s shows its result', async (link, result) => {
    const page = await open(link);
    await page.waitForSelector(result);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await alerts(page)).toEqual([]);
  });
});
