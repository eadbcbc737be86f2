import { join } from 'node:path';
import { scratch } from '../support/cli.js';
import { serveLab } from './serve.js';

/** Opens a view, with any playback standing still. */
export async function openView(openPage, link, prepare = () => {}) {
  const page = await openPage({ reducedMotion: 'reduce' });
  await prepare(page);
  await page.goto(`${(await serveLab()).replace(/#.*/, '')}#/${link}`);
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const visit = (page, name) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).click();

export const region = (page, name) => page.getByRole('region', { name, exact: true });

/** The playback's clock, in seconds. */
export async function clock(page) {
  const parts = (await page.getByRole('timer').innerText()).replace('−', '-').split(':');
  return parts.reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

/** Waits for the one message, and dismisses it. */
export async function complaint(page) {
  const text = await page.locator('.notice.problem span').innerText();
  await press(page, 'Dismiss');
  return text;
}

/** Runs in the page. New workers get no work until `releaseWorkers()` is called, so a test can cancel in time. */
export function holdWorkers() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = () => {};
  window.releaseWorkers = () => {
    Worker.prototype.postMessage = postMessage;
  };
}

/** Drags files in from outside the browser, as from a file manager, and lets go once the page has offered to take them. */
export async function dragIn(page, files) {
  const folder = scratch(files);
  const data = { items: [], files: Object.keys(files).map((name) => join(folder, name)), dragOperationsMask: 1 };
  const browser = await page.context().newCDPSession(page);
  const send = (type) => browser.send('Input.dispatchDragEvent', { type, x: 300, y: 200, data });
  await send('dragEnter');
  await send('dragOver');
  await page.locator('.drop-veil').waitFor();
  await send('drop');
  await page.locator('.drop-veil').waitFor({ state: 'detached' });
  return folder;
}
