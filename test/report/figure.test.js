import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { builtInWorld, createPlayer, games } from '../../src/index.ts';
import { anglesPlot, comparePlot, figure, seriesStroke, svgText } from '../../src/report/index.ts';
import { runTrial, Strafer } from '../../src/strafe/index.ts';

const { document } = parseHTML('<html></html>');
const texts = (svg) => [...svg.querySelectorAll('text')].map((text) => text.textContent);

test("a figure stands alone, and users' text stays text", () => {
  const title = '</title><script>a & b\u0007\u00a0';
  const text = svgText(figure(document, { title, legend: [{ label: '<b>', colour: 'red' }], rows: [] }));
  expect(text).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(text).toContain('&lt;/title&gt;&lt;script&gt;a &amp; b &#160;');
  expect(text).not.toMatch(/<script|<b>|&nbsp;/);
});

test('a comparison has two panels a game, and a legend of its techniques', () => {
  const run = (game) => ['forward', 'half-beat'].map((technique) => runTrial(game, technique, { seconds: 1 }));
  const svg = comparePlot(document, [games.vq3, games.csgo].flatMap(run), { title: 'Two games' });
  expect(texts(svg)).toEqual(expect.arrayContaining(['forward', 'half-beat', 'vq3: speed', 'csgo: path from above']));
  expect(svg.querySelectorAll('[aria-label="line"] path')).toHaveLength(8);
});

test.each([
  [500, { forward: 1, right: 1 }],
  [0, { forward: 1 }],
  [500, {}],
])('angles are drawn at speed %d with keys %o', (speed, keys) => {
  const question = [createPlayer(games.cpm, { velocity: [speed, 0, 0] }), keys, builtInWorld('empty')];
  const strafer = new Strafer();
  const svg = anglesPlot(document, {
    title: 'CPM',
    zones: strafer.zones(...question),
    profile: strafer.profile(...question),
  });
  expect(texts(svg)).toEqual(expect.arrayContaining(['no effect', 'best angle', 'textbook angle']));
  expect(svgText(svg)).not.toMatch(/NaN|undefined|Infinity/);
});

test('the first 14 lines of a plot all look different', () => {
  expect(new Set(Array.from({ length: 14 }, (_, index) => JSON.stringify(seriesStroke(index)))).size).toBe(14);
});
