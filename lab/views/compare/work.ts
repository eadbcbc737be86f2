// The simulations behind the plots. They run in the worker.

import { builtInWorld, type Command, createPlayer, type Game } from 'wishdir';
import { type Aim, jumpHeight, runTrial, Strafer, type Trial, techniques, testGround } from 'wishdir/strafe';
import { type Conditions, type Entry, gameOf } from './setup.ts';

export interface Gains {
  readonly msec: number;
  readonly wishspeed: number;
  readonly step: number;
  readonly best: Aim;
  /** In one tick, at each of the angles that were asked for. */
  readonly gains: readonly number[];
}

const DEGREES = 180 / Math.PI;

function unpack(entry: Entry): { game: Game; msec: number; human?: object } {
  const game = gameOf(entry);
  const { msec = game.tickMsec, 'max-turn': maxTurn, 'aim-error': aimError } = entry.changes;
  return { game, msec, human: (maxTurn ?? aimError) === undefined ? undefined : { maxTurn, aimError } };
}

function race({ entry, seconds, slick }: { entry: Entry } & Pick<Conditions, 'seconds' | 'slick'>): Trial {
  const { game, msec, human } = unpack(entry);
  return runTrial(game, entry.technique, { seconds, slick: slick === 1, msec, human });
}

function sweep(job: Parameters<typeof race>[0]): { speed: number; height: number } {
  const { game, msec } = unpack(job.entry);
  return { speed: race(job).speed, height: jumpHeight(game, msec) };
}

/** Each side is tried with the keys that the technique holds there. */
function angles(job: { entry: Entry; wishAngles: readonly number[] } & Omit<Conditions, 'seconds'>): Gains {
  const { entry, speed, heading, grounded, slick } = job;
  const { game, msec } = unpack(entry);
  const technique = techniques[entry.technique];
  const { world, start } = grounded
    ? testGround(game, { slick: slick === 1 })
    : { world: builtInWorld('empty'), start: {} };
  // A game that snaps never has a fraction in its velocity.
  const velocity = [Math.cos(heading / DEGREES), Math.sin(heading / DEGREES), 0].map((part) =>
    Math.round(speed * part),
  );
  const player = createPlayer(game, { ...start, velocity });
  const course = Math.atan2(velocity[1], velocity[0]) * DEGREES;
  const wishing = (angle: number): Command => {
    const { forward, right } = technique[angle < 0 ? 'right' : 'left'];
    const yaw = course + angle + Math.atan2(right, forward) * DEGREES;
    return { msec, forward, right, yaw, jump: technique.jump === 'hold' && !grounded };
  };
  const strafer = new Strafer();
  const [left, right] = [strafer.zones(player, wishing(1), world), strafer.zones(player, wishing(-1), world)];
  const [{ wishspeed, step }, best] =
    right.right.best.gain > left.left.best.gain ? [right, right.right.best] : [left, left.left.best];
  const gains = job.wishAngles.map((angle) => strafer.at(player, wishing(angle), world).gain);
  return { msec, wishspeed, step, best, gains };
}

export const work = { race, sweep, angles };
export type Work = typeof work;
