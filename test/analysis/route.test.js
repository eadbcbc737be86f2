import { expect, test } from 'vitest';
import { analyzeRun, compareRuns } from '../../src/analysis/index.ts';
import { builtInWorld, games, makeRun } from '../../src/index.ts';

/** Twice round a circle of 6,283 units, at `speedAt(units along)`. */
function laps(speedAt) {
  const frames = [];
  for (let [along, time] = [0, 0]; along < 4000 * Math.PI; time += 8) {
    const speed = speedAt(along);
    frames.push({
      time,
      state: { origin: [1000 * Math.cos(along / 1000), 1000 * Math.sin(along / 1000), 0], velocity: [speed, 0, 0] },
    });
    along += speed * 0.008;
  }
  return analyzeRun(makeRun({ game: games.vq3, world: builtInWorld('empty'), start: frames[0].state, frames }), {
    track: true,
  });
}

test('time is lost where the slower run was slow, even on a route that passes the place twice', () => {
  const { points, sections, separation } = compareRuns(
    laps(() => 1000),
    laps((along) => (along > 8000 && along < 9000 ? 500 : 1000)),
  );
  const lost = sections.map(({ timeMs }) => Math.round((timeMs[1] - timeMs[0]) / 100) + 0);
  expect(lost).toEqual([0, 0, 0, 0, 0, 10, 0, 0]);
  expect(points.at(-1).behindMs).toBeCloseTo(1000, -2);
  expect(separation).toBeLessThan(1);
});

test('a run without its track is refused', () => {
  const run = laps(() => 1000);
  expect(() => compareRuns(run, { ...run, track: [] })).toThrow(/analysed with { track: true }/);
});
