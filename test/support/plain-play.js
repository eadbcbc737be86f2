import { NOWHERE } from '../../src/collision/nearby.ts';
import { copyPlayer, createPlayer, stateOf, step } from '../../src/index.ts';
import { PlainTrace } from './hugging-sweeps.js';

/** Leaves an id Tech 3 player nothing remembered. A plain trace never cuts a clearing or marks a footing. */
function forget(player) {
  player.trace.nearby.world = NOWHERE;
  player.trace.nearby.poolWorld = NOWHERE;
  player.ground.world = NOWHERE;
  player.scaledKeys = -1 << 30;
}

const sameVector = (a, b) => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
const sameFields = (a, b) => Object.keys(a).every((key) => a[key] === b[key]);

const agree = (a, b) =>
  sameVector(a.origin, b.origin) &&
  sameVector(a.velocity, b.velocity) &&
  a.onGround === b.onGround &&
  a.crouched === b.crouched &&
  a.waterLevel === b.waterLevel &&
  sameFields(a.hidden, b.hidden) &&
  sameFields(a.events, b.events);

/**
 * Plays commands with every shortcut and with none. Now and then both go back to an earlier state, as in
 * a rollback. Returns the first difference, if any, and counts of what the play met.
 */
export function comparePlay(game, world, start, commands) {
  const [fast, plain, saved] = [0, 1, 2].map(() => createPlayer(game, start));
  plain.trace = new PlainTrace();
  const met = { walls: 0, footings: 0, open: 0 };
  for (const [tick, command] of commands.entries()) {
    if (tick % 500 === 400) copyPlayer(saved, fast);
    if (tick % 500 === 499) for (const player of [fast, plain]) copyPlayer(player, saved);
    forget(plain);
    step(fast, command, world);
    step(plain, command, world);
    if (!agree(fast, plain)) return { met, difference: { tick, fast: stateOf(fast), plain: stateOf(plain) } };
    met.walls += fast.events.hitWall;
    met.footings += fast.ground.footing.holds(fast.trace, fast.origin);
    met.open += fast.ground.isFar;
  }
  return { met };
}
