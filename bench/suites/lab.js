import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { printTable } from '../measure.js';
import { hasReference, reference } from '../play.js';

export const about =
  'all script of one Play frame at 60 Hz in Chromium: input, physics, coaching, full HUD and three.js';

const GAMES = ['vq3', 'cpm', 'xonotic', 'simplekz'];
const FRAMES = 180;
const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'];

/** In the page: each frame is a sixtieth of a second, however long it takes to draw. */
function installClock() {
  const request = requestAnimationFrame;
  Object.assign(window, { now: 0, requestAnimationFrame: (draw) => request(() => draw(window.now)) });
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.now });
  // Filling triangles is no script, and takes minutes without a graphics card.
  Object.assign(WebGL2RenderingContext.prototype, { drawArrays() {}, drawElements() {} });
}

/** In the page: hops about, changing sides every second or so. */
async function roam(frames) {
  const key = (code, isDown) => document.dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }));
  for (let frame = 0; frame < frames; frame++) {
    const isLeft = frame % 150 < 90;
    window.now += 1000 / 60;
    key('KeyW', true);
    key('KeyA', isLeft);
    key('KeyD', !isLeft);
    key('Space', frame % 8 < 4);
    document.dispatchEvent(new PointerEvent('pointermove', { movementX: isLeft ? -25 : 25 }));
    await new Promise(requestAnimationFrame);
  }
}

async function frameMsec(browser, address, game) {
  const page = await browser.newPage({ viewport: { width: 600, height: 240 }, reducedMotion: 'reduce' });
  await page.addInitScript(installClock);
  await page.goto(`${address}#/play?game=${game}&hud=full`);
  if (hasReference) {
    await page.setInputFiles('input[type=file]', reference('maps/aggressor.bsp'));
    await page.getByText('From aggressor').waitFor();
  }
  await page.click('.play-actions .primary');
  await page.waitForSelector('.playing');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const seconds = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ScriptDuration').value;
  };
  const rounds = [];
  for (let round = 0; round < 2; round++) {
    const before = await seconds();
    await page.evaluate(roam, FRAMES);
    rounds.push(((1000 * ((await seconds()) - before)) / FRAMES).toFixed(2));
  }
  await page.close();
  return rounds;
}

export default async function () {
  if (!existsSync(CHROMIUM)) return console.log(`skipped: there is no ${CHROMIUM}; name a browser in CHROMIUM`);
  const server = spawn(process.execPath, [MAIN, 'lab', '--no-open', '--port', '0']);
  try {
    const address = String((await once(server.stdout, 'data'))[0]).trim();
    const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
    const rows = [];
    for (const game of GAMES) rows.push([game, ...(await frameMsec(browser, address, game))]);
    await browser.close();
    printTable([hasReference ? 'on aggressor.bsp' : 'on the field', 'ms, first 3 s', 'ms, next 3 s'], rows);
  } finally {
    server.kill();
  }
}
