import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { describeIf, findProgram } from './needs.js';

const executablePath = findProgram('chromium');

const FLAGS = [
  // WebGL without a graphics card.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // All else is drawn faster by the plain software renderer, and no test needs smooth edges.
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  '--webgl-antialiasing-mode=none',
  // Chromium must call nobody on its own.
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** No test checks speed, and software drawing on a busy machine is slow. */
export const PATIENCE_MSEC = 120_000;

export const launchChromium = () => chromium.launch({ executablePath, args: FLAGS });

/**
 * A suite with one Chromium, skipped aloud without it. `body` is given `openPage(options)`, which a test calls
 * for a page in a fresh profile; the options are Playwright's, such as `viewport`. The page is closed after
 * the test, which fails if the page threw or logged an error. To expect one, take it out of `page.errors`.
 */
export function describeInChromium(name, body) {
  describeIf(executablePath !== undefined, 'chromium', name, () => {
    let browser;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());

    const pages = [];
    // This runs before a test's own clean-up, so no page outlives its server and logs a failed request.
    afterEach(async () => {
      const opened = pages.splice(0);
      await Promise.all(opened.map((page) => page.close()));
      expect(opened.flatMap((page) => page.errors)).toEqual([]);
    });

    body(async (options = {}) => {
      const page = await browser.newPage({ viewport: { width: 640, height: 360 }, ...options });
      page.setDefaultTimeout(PATIENCE_MSEC);
      page.errors = [];
      page.on('pageerror', (error) => page.errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
      pages.push(page);
      return page;
    });
  });
}

/** Clicks on an element and waits until the page has the mouse. */
export async function lockPointer(page, selector) {
  await page.click(selector);
  await page.waitForFunction(() => document.pointerLockElement !== null);
  await nextFrame(page);
}

export const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));
