import { usageCheck as check } from '../check.ts';
import { createPlayer } from '../level/state.ts';
import { step } from '../level/step.ts';
import { hypot } from '../math/functions.ts';
import { MAX_COMMAND_MSEC, MIN_COMMAND_MSEC } from '../movement/command.ts';
import type { Game } from '../movement/game.ts';
import { Bot, type BotOptions } from './bot.ts';
import { fixedStep } from './frames.ts';
import { Strafer } from './strafer.ts';
import type { Technique } from './techniques.ts';
import { testGround } from './test-ground.ts';

const MAX_TRIAL_SECONDS = 600;
export const USUAL_SECONDS = 10;
/** A trial keeps about this many points of its track, however long it is. */
const TRACK_POINTS = 2000;
/** A jump that has not ended by then never will: Elite Force hangs in the air at 1 ms. */
const LONGEST_JUMP_MSEC = 10_000;

export interface TrialOptions extends Pick<BotOptions, 'msec' | 'veer' | 'human'> {
  /** How long to run: 10 s, or with a `distance` as long as that takes, up to 600 s. */
  readonly seconds?: number;
  /** Stop on getting this far along +x. */
  readonly distance?: number;
  readonly slick?: boolean;
}

export interface TrackPoint {
  readonly seconds: number;
  readonly x: number;
  readonly y: number;
  readonly speed: number;
}

/** How a technique fared in a game, along +x from a standing start on an endless floor. Speeds are horizontal. */
export interface Trial {
  readonly game: string;
  readonly technique: string;
  readonly msec: number;
  /** At the end. */
  readonly speed: number;
  readonly topSpeed: number;
  /** The highest speed before the first jump: what the run-up, circle jump or prestrafe gave. */
  readonly startSpeed: number;
  /** At the last take-off, after any limit on hops; null without a jump. */
  readonly hopSpeed: number | null;
  readonly jumps: number;
  readonly seconds: number;
  /** Along +x. */
  readonly distance: number;
  /** False if time ran out before the distance that was asked for. */
  readonly finished: boolean;
  /** The milliseconds of the steps into which `pmove_fixed` cut each command; null if commands were taken whole. */
  readonly fixedStep: number | null;
  readonly track: readonly TrackPoint[];
}

export function runTrial(
  game: Game,
  technique: Technique | string,
  options: TrialOptions = {},
  strafer: Strafer = new Strafer(),
): Trial {
  const { distance, msec = game.tickMsec } = options;
  const seconds = options.seconds ?? (distance === undefined ? USUAL_SECONDS : MAX_TRIAL_SECONDS);
  check.number('seconds', seconds, 0.001, MAX_TRIAL_SECONDS);
  const finishLine = distance === undefined ? Infinity : check.number('distance', distance, 1, 1e6);
  const bot = new Bot(technique, options, strafer);
  const { world, start } = testGround(game, { slick: options.slick });
  const player = createPlayer(game, start);
  const { origin, velocity, events } = player;
  const ticks = Math.max(1, Math.round((seconds * 1000) / msec));

  let track: TrackPoint[] = [{ seconds: 0, x: 0, y: 0, speed: 0 }];
  let [done, stride] = [0, 1];
  const point = (): TrackPoint => ({
    seconds: (done * msec) / 1000,
    x: origin[0],
    y: origin[1],
    speed: hypot(velocity[0], velocity[1]),
  });
  let [topSpeed, startSpeed, jumps] = [0, 0, 0];
  let hopSpeed: number | null = null;
  while (done < ticks && origin[0] < finishLine) {
    step(player, bot.command(player, world), world);
    done++;
    if (events.jumped) {
      jumps++;
      hopSpeed = events.takeoffSpeed;
    }
    topSpeed = Math.max(topSpeed, hypot(velocity[0], velocity[1]));
    if (jumps === 0) startSpeed = topSpeed;
    if (done % stride === 0) track.push(point());
    if (track.length <= TRACK_POINTS) continue;
    track = track.filter((_, at) => at % 2 === 0);
    stride *= 2;
  }
  const end = point();
  if (done % stride !== 0) track.push(end);
  return {
    game: game.name,
    technique: bot.technique.name,
    msec,
    speed: end.speed,
    topSpeed,
    startSpeed,
    hopSpeed,
    jumps,
    seconds: end.seconds,
    distance: end.x,
    finished: distance === undefined || end.x >= finishLine,
    fixedStep: fixedStep(game),
    track,
  };
}

/** The rise of a standing jump with commands of one length. */
export function jumpHeight(game: Game, msec: number = game.tickMsec): number {
  check.number('msec', msec, MIN_COMMAND_MSEC, MAX_COMMAND_MSEC);
  const { world, start } = testGround(game);
  const player = createPlayer(game, start);
  const floor = player.origin[2];
  let top = floor;
  do {
    step(player, { msec, jump: player.ticks === 0 }, world);
    top = Math.max(top, player.origin[2]);
  } while (player.velocity[2] > 0 && player.ticks * msec < LONGEST_JUMP_MSEC);
  return top - floor;
}
