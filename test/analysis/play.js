import { analyzeRun } from '../../src/analysis/index.ts';
import { createPlayer, makeRun, stateOf, step } from '../../src/index.ts';
import { Strafer, testGround } from '../../src/strafe/index.ts';

/** Plays `ticks` commands that `policy(player, world, tick)` gives, by default on an endless floor. */
export function play(game, policy, ticks, { world = testGround(game).world, ...start } = {}) {
  const from = { ...testGround(game).start, ...start };
  const player = createPlayer(game, from);
  const frames = Array.from({ length: ticks }, (_, tick) => {
    const cmd = policy(player, world, tick);
    step(player, cmd, world);
    return { cmd, state: stateOf(player) };
  });
  return makeRun({ game, world, start: from, frames });
}

export const analyzePlay = (...args) => analyzeRun(play(...args));

const strafer = new Strafer();

/** Hops at once, with the best keys and angle of every tick. */
export function perfect(player, world) {
  const { forward, right, yaw } = strafer.bestKeys(player, { jump: player.onGround }, world);
  return { forward, right, yaw, jump: player.onGround };
}

/** Hops at once, and aims `off` degrees beyond the best angle on the left. */
export const aiming =
  (keys, off = 0) =>
  (player, world) => {
    const command = { jump: player.onGround, ...keys };
    return { ...command, yaw: strafer.best(player, command, world, 'left').yaw + off };
  };

/** The same run as a demo would give it: without its map. `edit` may change each frame. */
export function asRecording(run, edit = (frame) => frame, notes = {}) {
  const frames = run.frames.map((frame, at) => {
    const jumped = frame.cmd.jump && !frame.state.onGround && (run.frames[at - 1]?.state ?? run.start).onGround;
    return edit(
      { cmd: frame.cmd, state: { ...frame.state, extra: undefined }, marks: jumped ? ['jump'] : undefined },
      at,
    );
  });
  const recording = {
    kind: 'demo',
    map: 'm',
    player: 'p',
    parts: [],
    cut: false,
    velocityError: 0,
    caveats: [],
    ...notes,
  };
  return makeRun({ ...run, frames, recording });
}

export const sum = (losses) => Object.values(losses).reduce((total, loss) => total + loss, 0);
