// Straight runs in any game at all, by the beam search.

import { Lookahead } from '../../level/lookahead.ts';
import { createPlayer } from '../../level/state.ts';
import type { Command } from '../../movement/command.ts';
import type { Player } from '../../movement/player.ts';
import { A, D, headingOf, type Keys, keyAngle, S, W, WA, WD } from '../../strafe/steering.ts';
import { Beam, commandsOf } from '../beam.ts';
import { distinctPeaks, type MoveFinder, moveOf, paysForTurning } from '../moves.ts';
import type { Search } from '../search.ts';
import { distanceTable } from './distance-table.ts';
import { polishYaws } from './polish.ts';
import { type Problem, scoreOf } from './problem.ts';

/** The beam is as wide as this many players over all ticks allow, within the two limits. */
const PLAYER_TICKS = 8000;
const NARROWEST = 4;
const WIDEST = 80;
/** Speed needs no planning unless rounding or a hidden state rewards it. */
const WIDEST_FOR_SPEED = 12;
/** The beam's headings together span about this many degrees. */
const SPAN = { speed: 80, distance: 40 };
/** For distance, wishes are tried this many degrees apart, and then closer and closer round the best. */
const FAN_STEP = 20;
const FINEST_STEP = 0.05;
const BESIDE_BEST = [0, -1, 1, -5, 5];
/** The first tick has only one player, so it can try a wish at every degree. */
const EVERY_DEGREE = Array.from({ length: 181 }, (_, degrees) => degrees);
/** A game that rounds has lucky wishes only a fraction of a degree wide. A short run can afford to look for them. */
const MOST_FINE_TICKS = 16;
const FINE_FAN = Array.from({ length: 65 }, (_, at) => (at - 32) / 8);
const FINE_SPAN = 16;
/** Rounding gives about this many more units/s a tick to a player who flies well off the axes than along one. */
const OFF_AXIS_GAIN = 0.1;
/** The least turn of the view that is tried, in degrees. */
const NUDGE = 1 / 64;
/** On the ground, a lead in speed lasts about this long. A prestrafe bonus lasts this many times as long. */
const LEAD_SECONDS = 0.15;
const BONUS_WORTH = 3;
/** Clockwise, so that the view turns left. */
const EIGHT_DIRECTIONS = [WD, D, { forward: -1, right: 1 }, S, { forward: -1, right: -1 }, A, WA, W];

/**
 * Some modes pay a bonus for turning on the ground, one command late. `prestrafe` looks that far ahead, and
 * `spin` also sends the keys round the eight directions while the view keeps turning one way.
 * `fine` tries more wishes, and tells more headings apart.
 */
type Style = 'plain' | 'fine' | 'prestrafe' | 'spin';

/** The best run of each style that suits the problem. */
export async function searchStraight(problem: Problem, search: Search): Promise<Command[][]> {
  const hasBonus = problem.medium === 'ground' && paysForTurning(problem.game, problem.msec);
  const styles: Style[] = hasBonus ? ['plain', 'prestrafe', 'spin'] : ['plain'];
  if (problem.game.snap !== 'none' && problem.ticks <= MOST_FINE_TICKS) styles.push('fine');
  const runs: Command[][] = [];
  for (const style of styles) runs.push(polishYaws(problem, await searchStyle(problem, style, search)));
  return runs;
}

/** How well a run is expected to end, whose last command left this player. */
type Estimate = (player: Player, command: Command, ticksLeft: number) => number;

const seeksBonus = (style: Style): boolean => style === 'prestrafe' || style === 'spin';

async function searchStyle(problem: Problem, style: Style, search: Search): Promise<Command[]> {
  const { game, world, start, ticks, goal, msec } = problem;
  const widest = goal === 'speed' && game.snap === 'none' ? WIDEST_FOR_SPEED : WIDEST;
  const width = Math.max(NARROWEST, Math.min(widest, Math.floor(PLAYER_TICKS / ticks)));
  const headingBin = (style === 'fine' ? FINE_SPAN : SPAN[goal]) / width;
  const rules = {
    heading: 0,
    veer: 180,
    headingBin,
    width,
    keepsKeys: style === 'spin',
    splitsByTurn: seeksBonus(style),
  };
  const beam = new Beam(game, world, { msec });
  const { finder } = beam;
  const lookahead = new Lookahead(game);
  const estimate = estimator(problem, style, finder);
  let nodes = [beam.start(createPlayer(game, start), 0)];
  for (let tick = 0; tick < ticks; tick++) {
    const leader = nodes[0].player;
    const score = (player: Player, _: Player, command: Command): number => estimate(player, command, ticks - tick - 1);
    const scoreLeader = ({ forward, right }: Keys, yaw: number): number => {
      const command = { msec, forward, right, yaw };
      return score(lookahead.tryCommand(leader, command, world), leader, command);
    };
    const choices = style === 'spin' ? [EIGHT_DIRECTIONS[tick % EIGHT_DIRECTIONS.length]] : undefined;
    const moves = distinctPeaks(finder.peaks(leader, { msec }, choices)).flatMap((peak) => {
      const { keys } = peak;
      const moves = [
        ...finder.movesAround(peak),
        ...finder.bestMoves(leader, { msec }, peak),
        moveOf(keys, 'velocity', 0),
      ];
      if (seeksBonus(style)) moves.push(moveOf(keys, 'view', 0), moveOf(keys, 'view', NUDGE));
      const wishes = tick === 0 ? [...EVERY_DEGREE] : [];
      if (style === 'fine') wishes.push(...FINE_FAN.map((degrees) => peak.topAngle + degrees));
      if (goal === 'distance') {
        const heading = headingOf(leader.velocity);
        const best = bestWish(
          heading,
          heading > 0 && !rules.keepsKeys ? { ...keys, right: -keys.right } : keys,
          scoreLeader,
        );
        wishes.push(...BESIDE_BEST.map((degrees) => best + degrees));
        moves.push(moveOf(keys, 'heading', 0));
      }
      return [...moves, ...wishes.map((wish) => moveOf(keys, 'velocity', wish))];
    });
    nodes = beam.advance(nodes, { ...rules, score, moves });
    if (search.due) await search.reportOrAbort({ stage: 'beam search', done: tick / ticks });
  }
  return commandsOf(nodes[0]);
}

function estimator(problem: Problem, style: Style, finder: MoveFinder): Estimate {
  const { game, goal, medium, world, msec } = problem;
  const lookahead = new Lookahead(game);
  // The table knows nothing of a bonus, so a search for one has none.
  const distanceLeft = goal === 'distance' && !seeksBonus(style) ? distanceTable(problem, finder) : undefined;
  // Unless it counts on the gain of a better heading, a beam never leaves the axis that it began on.
  const offAxisGain = game.snap === 'nearest' && medium === 'air' && style === 'plain' ? OFF_AXIS_GAIN : 0;
  return (player, command, ticksLeft) => {
    const { velocity, onGround } = player;
    if (onGround !== (medium === 'ground')) return -Infinity;
    const score = scoreOf(goal, player);
    if (distanceLeft) return score + distanceLeft(velocity[0], velocity[1], ticksLeft);
    if (seeksBonus(style)) {
      const lead = Math.min(LEAD_SECONDS, (ticksLeft * msec) / 1000);
      const bonus = BONUS_WORTH * lookahead.tryCommand(player, command, world).events.bonusSpeed;
      return score + (goal === 'speed' ? Math.sign(lead) * bonus : lead * (velocity[0] + bonus));
    }
    const [x, y] = [Math.abs(velocity[0]), Math.abs(velocity[1])];
    return score + offAxisGain * ticksLeft * Math.min(1, (2 * Math.min(x, y)) / Math.max(x, y, 1));
  };
}

/** The degrees from the velocity, towards +x, at which these keys score highest. */
function bestWish(heading: number, keys: Keys, score: (keys: Keys, yaw: number) => number): number {
  const side = heading > 0 ? -1 : 1;
  const ahead = heading - keyAngle(keys);
  let [best, top] = [0, -Infinity];
  const tryWish = (wish: number): void => {
    const estimate = score(keys, ahead + side * wish);
    if (estimate > top) [best, top] = [wish, estimate];
  };
  for (let wish = 0; wish <= 180; wish += FAN_STEP) tryWish(wish);
  for (let stride = FAN_STEP / 2; stride > FINEST_STEP; stride /= 2) [best - stride, best + stride].forEach(tryWish);
  return best;
}
