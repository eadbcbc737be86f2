// What bare `wishdir` shows.

import { games } from '../../games/index.ts';
import type { Command } from '../../movement/command.ts';
import type { Game } from '../../movement/game.ts';
import { step } from '../../movement/player.ts';
import { createPlayer, restingHeight } from '../../movement/state.ts';
import { builtInWorld } from '../../world/built-in.ts';
import type { World } from '../../world/world.ts';
import { table } from '../table.ts';
import { Tally } from '../tally.ts';
import { print } from '../terminal.ts';

const RUN_UP_MSEC = 500;
const HOP_MSEC = 700;
const HOPS = 5;
/** How far the view turns during a hop, in degrees. */
const SWEEP = 50;

export function tour(): void {
  const world = builtInWorld('course');
  const rows = Object.values(games).map((game) => {
    const { jumps, speed, topSpeed } = play(game, world);
    return [game.name, game.title, jumps, topSpeed.toFixed(1), speed.toFixed(1)];
  });
  print(`The same keys and mouse in every game: a run-up, then strafe jumps on the built-in course.\n`);
  print(table(['game', 'title', 'jumps', 'top speed', 'final speed'], rows));
  print('\n`wishdir --help` lists the commands.');
}

function play(game: Game, world: World): Tally {
  const player = createPlayer(game, { origin: [0, -1900, restingHeight(game)] });
  const tally = new Tally();
  while (tally.msec < RUN_UP_MSEC + HOPS * HOP_MSEC) {
    step(player, commandAt(tally.msec, player.onGround), world);
    tally.add(player);
  }
  return tally;
}

function commandAt(msec: number, onGround: boolean): Command {
  if (msec < RUN_UP_MSEC) return { forward: 1, yaw: 90 };
  const hops = (msec - RUN_UP_MSEC) / HOP_MSEC;
  const side = Math.floor(hops) % 2 === 0 ? 1 : -1;
  return { right: side, jump: onGround, yaw: 90 - side * SWEEP * ((hops % 1) - 0.5) };
}
