import { createPlayer, games, makeRun, stateOf, step } from 'wishdir';
import { analyzeRun } from 'wishdir/analysis';
import { Bot, testGround } from 'wishdir/strafe';
import { afresh, bestSeconds, printTable } from '../measure.js';

export const about = 'milliseconds to analyse a minute of hopping with an unsteady hand';

function minuteOfHopping(game) {
  const { world, start } = testGround(game);
  const player = createPlayer(game, start);
  const bot = new Bot('full-beat', { human: { maxTurn: 400, aimError: 3 } });
  const frames = Array.from({ length: 60_000 / game.tickMsec }, () => {
    const cmd = bot.command(player, world);
    step(player, cmd, world);
    return { cmd, state: stateOf(player) };
  });
  return makeRun({ game, world, start, frames });
}

export function milliseconds(name) {
  const run = minuteOfHopping(games[name]);
  return [false, true].map((track) => 1e3 * bestSeconds(() => analyzeRun(run, { track }), 0.5));
}

export default async function () {
  const rows = [];
  for (const name of Object.keys(games)) {
    rows.push([name, ...(await afresh(import.meta.url, 'milliseconds', name)).map((time) => time.toFixed(0))]);
  }
  printTable(['game', 'jumps and habits', 'with the track for plots'], rows);
}
