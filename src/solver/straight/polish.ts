import { Lookahead } from '../../level/lookahead.ts';
import { createPlayer } from '../../level/state.ts';
import type { Command } from '../../movement/command.ts';
import { wrapDegrees } from '../../strafe/aim.ts';
import { type Problem, scoreOf } from './problem.ts';

/** A pass over a run costs the square of its length. A longer run gets fewer passes, and a long one none. */
const STEPS_FOR_EACH_TURN = 2000;
/** Degrees, each way: whole steps of a 16-bit angle, from 22.5 down to one step. */
const TURNS = Array.from({ length: 13 }, (_, at) => 22.5 / (1 << at));

/** Polishes a short run: it turns one yaw, or all from one on, for as long as that helps. */
export function polishYaws({ game, start, world, goal, ticks }: Problem, found: Command[]): Command[] {
  const player = createPlayer(game, start);
  const lookahead = new Lookahead(game);
  const play = (commands: readonly Command[]): number => {
    lookahead.load(player);
    for (const command of commands) lookahead.advance(command, world);
    return scoreOf(goal, lookahead.player);
  };
  let [commands, best] = [found, play(found)];
  const tryTurn = (from: number, to: number, turn: number): void => {
    const turned = commands.map((command, tick) =>
      tick < from || tick > to ? command : { ...command, yaw: Math.fround(wrapDegrees((command.yaw ?? 0) + turn)) },
    );
    const value = play(turned);
    if (value > best) [commands, best] = [turned, value];
  };
  for (const turn of TURNS) {
    for (let passes = STEPS_FOR_EACH_TURN / (4 * ticks * ticks); passes >= 1; passes--) {
      const before = best;
      for (let tick = 0; tick < ticks; tick++) {
        for (const last of [tick, ticks]) for (const side of [1, -1]) tryTurn(tick, last, side * turn);
      }
      if (best === before) break;
    }
  }
  return commands;
}
