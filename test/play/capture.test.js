import { beforeAll, expect, test } from 'vitest';
import { describeInChromium, lockPointer, nextFrame } from '../support/browser.js';
import { bundle } from '../support/bundle.js';

describeInChromium('keyboard, mouse and wheel in a page', (openPage) => {
  let code;
  beforeAll(async () => {
    ({ code } = await bundle('src/play/index.ts'));
  });

  /** A tall page whose canvas is captured. `tick()` there gives the next command, and `told` holds the callbacks. */
  async function capturedPage() {
    const page = await openPage();
    await page.setContent('<canvas></canvas><input><p style="height: 5000px">');
    await page.addScriptTag({ content: code });
    await page.evaluate(() => {
      const controls = new bundled.Controls({ sensitivity: 2 });
      window.told = [];
      const tell = (news) => told.push(news);
      window.canvas = document.querySelector('canvas');
      window.capture = new bundled.Capture(canvas, controls, { onLockChange: tell, onRefused: tell });
      window.tick = () => ({ ...controls.sample({ tickTime: Infinity, tickMsec: 8 }) });
    });
    const tick = async () => {
      await nextFrame(page);
      return page.evaluate('tick()');
    };
    return { page, tick };
  }

  async function lockedPage() {
    const captured = await capturedPage();
    await lockPointer(captured.page, 'canvas');
    return captured;
  }

  test('without raw input it locks all the same, and a count turns 0.022° times the sensitivity', async () => {
    const { page, tick } = await lockedPage();
    expect(await page.evaluate('[told, capture.raw]')).toEqual([[true], false]);
    expect((await tick()).yaw).toBe(0);
    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    await page.mouse.move(x + width / 2 + 100, y + height / 2 + 50, { steps: 10 });
    expect(await tick()).toMatchObject({ yaw: expect.closeTo(-4.4, 6), pitch: expect.closeTo(2.2, 6) });
  });

  test('it asks for raw input first', async () => {
    const { page } = await capturedPage();
    await page.evaluate(() => {
      const request = canvas.requestPointerLock.bind(canvas);
      canvas.requestPointerLock = (options) => told.push(options) && request();
    });
    await lockPointer(page, 'canvas');
    expect(await page.evaluate('[told, capture.raw]')).toEqual([[{ unadjustedMovement: true }, true], true]);
  });

  test('Space, the wheel and the right button each jump once, and the page does not scroll', async () => {
    const { page, tick } = await lockedPage();
    const { keyboard, mouse } = page;
    const rightClick = () => mouse.down({ button: 'right' }).then(() => mouse.up({ button: 'right' }));
    for (const jump of [() => keyboard.press('Space'), () => mouse.wheel(0, 100), rightClick]) {
      await jump();
      await nextFrame(page);
      expect([(await tick()).jump, (await tick()).jump]).toEqual([true, false]);
    }
    expect(await page.evaluate('scrollY')).toBe(0);
  });

  test('on AZERTY the key marked Z walks forward', async () => {
    const { page, tick } = await lockedPage();
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z', text: 'z' });
    expect((await tick()).forward).toBe(1);
  });

  test.each([
    ['focus', "dispatchEvent(new Event('blur'))"],
    ['the mouse', 'document.exitPointerLock()'],
    ['its listeners', 'capture.dispose()'],
  ])('losing %s releases a held key', async (_, lose) => {
    const { page, tick } = await lockedPage();
    await page.keyboard.down('KeyD');
    expect((await tick()).right).toBe(1);
    await page.evaluate(lose);
    await page.waitForFunction('tick().right === 0');
  });

  test('while the mouse is free, keys are left to the page and the view stays, through the next lock', async () => {
    const { page, tick } = await lockedPage();
    await page.evaluate('capture.unlock()');
    await page.waitForFunction('!capture.locked');
    await page.click('input');
    await page.keyboard.type('was d');
    await lockPointer(page, 'canvas');
    expect(await page.inputValue('input')).toBe('was d');
    expect(await tick()).toMatchObject({ forward: 0, right: 0, jump: false, yaw: 0, pitch: 0 });
    expect(await page.evaluate('told')).toEqual([true, false, true]);
  });

  // A scripted Escape does not reach the browser itself, so these stand in for its two ways of refusing.
  test.each([
    ['a promise', "Promise.reject(new DOMException('too soon after Escape', 'SecurityError'))"],
    ['an event', "void setTimeout(() => document.dispatchEvent(new Event('pointerlockerror')))"],
  ])('a refusal by %s is told once and never thrown, and the next click works', async (_, refusal) => {
    const { page } = await capturedPage();
    await page.evaluate(`void (canvas.requestPointerLock = () => ${refusal})`);
    await page.click('canvas');
    await page.waitForFunction('told.length > 0');
    await page.evaluate('delete canvas.requestPointerLock');
    await lockPointer(page, 'canvas');
    expect(await page.evaluate('told')).toEqual([expect.stringContaining('click again'), true]);
  });
});
