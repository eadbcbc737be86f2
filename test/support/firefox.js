import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { PATIENCE_MSEC } from './browser.js';
import { describeIf, findProgram } from './needs.js';

const executablePath = findProgram('firefox-esr') ?? findProgram('firefox');
const hasAll = [executablePath, findProgram('Xvfb'), findProgram('xdotool')].every(Boolean);

const PREFERENCES = {
  // Firefox must call nobody. Pages are served by address, so it needs no names either.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.update.disabledForTesting': true,
  'app.normandy.enabled': false,
  'extensions.update.enabled': false,
  'toolkit.telemetry.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'browser.region.network.url': '',
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  // The focus moves as it does for a user.
  'focusmanager.testmode': false,
  'ui.prefersReducedMotion': 1,
};

/**
 * A suite with one Firefox in a window of a display of its own, since scripted events never reach the browser's
 * menus or its cursor. `body` is given `openPage()`, for a Puppeteer page that fails the test if it throws or logs
 * an error, and `xdotool(...words)`, which moves that display's mouse and presses its keys.
 */
export function describeInFirefox(name, { displayScale = 1 }, body) {
  describeIf(hasAll, 'firefox-esr, xvfb and xdotool', name, () => {
    let display;
    let browser;
    const env = { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1', MOZ_ENABLE_WAYLAND: '0' };
    beforeAll(async () => {
      const words = ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp'];
      display = spawn('Xvfb', words, { stdio: ['ignore', 'pipe', 'ignore'] });
      env.DISPLAY = `:${String(await once(display.stdout, 'data')).trim()}`;
      const extraPrefsFirefox = { ...PREFERENCES, 'layout.css.devPixelsPerPx': `${displayScale}` };
      const options = { executablePath, env, extraPrefsFirefox, timeout: PATIENCE_MSEC };
      browser = await puppeteer.launch({ browser: 'firefox', headless: false, defaultViewport: null, ...options });
    });
    afterAll(async () => {
      await browser?.close();
      display?.kill();
    });

    const pages = [];
    const errors = [];
    afterEach(async () => {
      await Promise.all(pages.splice(0).map((page) => page.close()));
      expect(errors.splice(0)).toEqual([]);
    });

    const openPage = async () => {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MSEC);
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      pages.push(page);
      return page;
    };
    body(openPage, (...words) => promisify(execFile)('xdotool', words.map(String), { env }));
  });
}
