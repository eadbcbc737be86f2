import { configure, createPlayer, step } from '../../src/index.ts';

const UNSCORED = ['dead', 'teleport', 'gap', 'ladder'];

/**
 * Replays one command from each recorded state in which the player flies freely: off the ground in both
 * frames, and falling as in free fall. There is no map, so a touch of a wall stays in, as a miss.
 */
export function* freeAirTicks({ game, world, frames }, fallTolerance = 0) {
  for (const [index, { cmd, state, marks = [], settings }] of frames.entries()) {
    const before = frames[index - 1]?.state;
    if (!cmd || before.onGround || state.onGround || marks.some((mark) => UNSCORED.includes(mark))) continue;
    const player = createPlayer(settings ? configure(game, settings) : game, before);
    step(player, cmd, world);
    const falls = Math.abs(player.velocity[2] - state.velocity[2]) <= fallTolerance;
    if (!falls || Math.abs(player.origin[2] - state.origin[2]) > 0.01) continue;
    const miss = (name) => Math.hypot(...state[name].map((value, axis) => value - player[name][axis]));
    yield { origin: miss('origin'), velocity: miss('velocity') };
  }
}
