// node examples/bot/main.js [GAME]
// A bot strafe-jumps a slalom, with no page and no clock.

import { builtInWorld, createPlayer, findGame, step } from 'wishdir';
import { Bot } from 'wishdir/strafe';

const GATES = [
  [3000, 0],
  [7000, 600],
  [12000, 0],
  [18000, -200],
];
/** Aiming a little beyond a gate keeps the bot from swerving as it gets close. */
const LOOK_AHEAD = 500;

const game = findGame(process.argv[2] ?? 'cpm');
const world = builtInWorld('flat');
const player = createPlayer(game);
const { origin, velocity } = player;
// At speed a strafer turns slowly, so it must change sides as soon as it strays.
const bot = new Bot('full-beat', { veer: 2 });
let jumps = 0;

for (const [x, y] of GATES) {
  while (origin[0] < x) {
    bot.heading = (Math.atan2(y - origin[1], x + LOOK_AHEAD - origin[0]) * 180) / Math.PI;
    step(player, bot.command(player, world), world);
    if (player.events.jumped) jumps++;
  }
  const seconds = ((player.ticks * game.tickMsec) / 1000).toFixed(1);
  const speed = Math.hypot(velocity[0], velocity[1]).toFixed(0);
  const miss = Math.abs(origin[1] - y).toFixed(0);
  console.log(`gate at ${x}: ${seconds} s, ${jumps} jumps, ${speed} units/s, ${miss} units wide of its middle`);
}
