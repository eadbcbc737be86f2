import { usageCheck as check, tooLarge } from '../../check.ts';
import { builtInWorld } from '../../collision/built-in.ts';
import { MAX_COORDINATE, type World } from '../../collision/world.ts';
import { Lookahead } from '../../level/lookahead.ts';
import { createPlayer, type Start, type State } from '../../level/state.ts';
import { hypot } from '../../math/functions.ts';
import { type Command, MAX_COMMAND_MSEC, MIN_COMMAND_MSEC } from '../../movement/command.ts';
import { checkGame, type Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { testGround } from '../../strafe/test-ground.ts';
import { type Medium, type SpeedLimit, speedLimit } from '../limit.ts';
import type { SearchOptions } from '../search.ts';

const MOST_TICKS = 10_000;
const FASTEST_START = 20_000;

export interface StraightOptions extends SearchOptions {
  readonly game: Game;
  /** Free air, or level ground that the player never leaves. */
  readonly medium: Medium;
  /** The horizontal velocity to start with; at rest if left out. */
  readonly velocity?: readonly number[];
  readonly ticks: number;
  /** The length of each command; the game's own tick if left out. */
  readonly msec?: number;
}

/** `speed` is horizontal, after the last tick. `distance` is the origin's x then. */
export type Goal = 'speed' | 'distance';

export interface Problem {
  readonly goal: Goal;
  readonly game: Game;
  readonly medium: Medium;
  readonly ticks: number;
  readonly msec: number;
  readonly world: World;
  readonly start: Start;
  /** The starting velocity as the game holds it. */
  readonly x: number;
  readonly y: number;
  readonly limit: SpeedLimit | undefined;
  /** Tries one command from the start, at another velocity. The next call overwrites its answer. */
  tickFrom(x: number, y: number, command: Command): Lookahead;
}

export function poseProblem(goal: Goal, options: StraightOptions): Problem {
  const { game, medium, velocity = [0, 0], ticks } = options;
  checkGame(game, 'the solver');
  if (medium !== 'air' && medium !== 'ground') check.mustBe('medium', '"air" or "ground"', medium);
  check.whole('ticks', ticks, 1);
  if (velocity?.length !== 2 && !(velocity?.length === 3 && velocity[2] === 0)) {
    check.refuse('"velocity" must be horizontal: x and y, with no z but 0');
  }
  const [x, y] = [0, 1].map((at) => Math.fround(check.number('velocity', velocity[at], -FASTEST_START, FASTEST_START)));
  const msec = check.number('msec', options.msec ?? game.tickMsec, MIN_COMMAND_MSEC, MAX_COMMAND_MSEC);
  const place = medium === 'air' ? { world: builtInWorld('empty'), start: { origin: [0, 0, 0] } } : testGround(game);
  const start = { ...place.start, velocity: [x, y, 0] };
  const player = createPlayer(game, start);
  const { world } = place;
  const lookahead = new Lookahead(game);
  const tickFrom: Problem['tickFrom'] = (fromX, fromY, command) => {
    lookahead.load(player);
    lookahead.velocity[0] = fromX;
    lookahead.velocity[1] = fromY;
    lookahead.advance(command, world);
    return lookahead;
  };
  // Some games take only their own tick, and say so here.
  const { onGround } = tickFrom(x, y, { msec }).player;
  if (medium === 'ground' && !onGround) check.refuse(`a player of ${game.name} does not stay on level ground`);
  const problem = { goal, game, medium, ticks, msec, world, start, x, y, limit: speedLimit(game, msec), tickFrom };
  checkSize(problem);
  return problem;
}

function checkSize({ game, medium, ticks, msec, x, y, limit }: Problem): void {
  if (ticks > MOST_TICKS) tooLarge(`${ticks} ticks are too many to search; the most is ${MOST_TICKS}`);
  const seconds = (ticks * msec) / 1000;
  const fall = medium === 'air' ? (game.gravity * seconds * seconds) / 2 : 0;
  let way = 0;
  for (let tick = 0, speed = hypot(x, y); tick < ticks && way <= MAX_COORDINATE; tick++) {
    speed = limit?.after(medium, speed) ?? speed;
    way += (speed * msec) / 1000;
  }
  if (Math.max(fall, way) > MAX_COORDINATE) {
    const moving = fall > MAX_COORDINATE ? 'fall' : 'travel';
    tooLarge(
      `in ${ticks} ticks the player may ${moving} past ${MAX_COORDINATE} units, the edge of any world; ask for fewer`,
    );
  }
}

export function scoreOf(goal: Goal, { origin, velocity }: Player | State): number {
  return goal === 'speed' ? hypot(velocity[0], velocity[1]) : origin[0];
}
