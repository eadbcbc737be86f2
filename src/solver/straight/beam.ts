// A search through the real `step` for any game at all. At each tick it keeps the best player for each heading.

import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import { acos, atan2, cos, hypot, sin } from '../../math/functions.ts';
import type { Command } from '../../movement/command.ts';
import type { Player } from '../../movement/player.ts';
import { DEGREES_PER_RADIAN, wrapDegrees } from '../../strafe/aim.ts';
import { Strafer } from '../../strafe/strafer.ts';
import type { Search } from '../search.ts';
import { type Problem, scoreOf } from './problem.ts';
import { type Style, Styles } from './styles.ts';

/** The beam is as wide as this many players over all ticks allow, within the two limits. */
const PLAYER_TICKS = 16_000;
const NARROWEST = 6;
const WIDEST = 160;
/** Speed needs no planning unless rounding or a hidden state rewards it. */
const WIDEST_FOR_SPEED = 12;
/** The beam's headings together span about this many degrees. */
const SPAN = 80;
/** The share of the time left for which a lead in speed is expected to last in the air, and the seconds on the ground. */
const AIR_LEAD = 0.8;
const GROUND_LEAD = 0.15;
/** Wishes to try beside the one of highest gain, in degrees from that one, and from the velocity. */
const BESIDE_BEST = [0, -6, 6];
const FROM_VELOCITY = [35, 90, 135];
/** The least turn of the view that is tried, in degrees. */
const NUDGE = 1 / 64;
const CIRCLING_TICKS = 256;
/** For the bonus of the next tick, as a multiple of speed in hand: it stays for longer. */
const BONUS_WORTH = 2;

/** A command, and all those before it. */
interface Trail {
  readonly command: Command & { readonly yaw: number };
  readonly before: Trail | undefined;
}

interface Runner {
  readonly player: Player;
  trail: Trail | undefined;
  /** Compares runners of one heading. */
  merit: number;
  /** What the next tick's prestrafe bonus adds to that. */
  bonus: number;
}

/**
 * Some modes pay a bonus for turning on the ground, one command late. `prestrafe` looks that far ahead, and
 * `spin` also sends the keys round the eight directions while the view keeps turning one way. `sweep` counts
 * speed in any direction, less the time that it takes to bring it round to +x.
 */
type Manner = 'plain' | 'prestrafe' | 'spin' | 'sweep';

export async function searchBeam(problem: Problem, search: Search, manner: Manner): Promise<Command[]> {
  const beam = new Beam(problem, manner === 'prestrafe' || manner === 'spin');
  const styles = new Styles(problem);
  for (let tick = 0; tick < problem.ticks; tick++) {
    const leader = beam.runners[0].player;
    if (manner === 'sweep') beam.swing = styles.swing(leader);
    beam.advance(manner === 'spin' ? styles.spinning(leader, tick) : styles.distinct(leader), problem.ticks - tick - 1);
    if (search.due) await search.reportOrAbort({ stage: 'beam search', done: tick / problem.ticks });
  }
  const commands: Command[] = [];
  for (let trail = beam.runners[0].trail; trail !== undefined; trail = trail.before) commands.push(trail.command);
  return commands.reverse();
}

/** The best angle of each tick. Where a game snaps, a narrow beam can miss the few angles that gain. */
export async function playGreedily({ game, start, world, msec, ticks }: Problem, search: Search): Promise<Command[]> {
  const [player, strafer] = [createPlayer(game, start), new Strafer()];
  const keys = { msec, forward: 1, right: 1 };
  const commands: Command[] = [];
  while (commands.length < ticks) {
    commands.push({ ...keys, yaw: strafer.anyBest(player, keys, world).yaw });
    step(player, commands[commands.length - 1], world);
    if (search.due) await search.reportOrAbort({ stage: 'best angles', done: commands.length / ticks });
  }
  return commands;
}

/** Whether running in a circle ever earns a bonus. */
export function paysForTurning({ game, medium, start, world, msec }: Problem): boolean {
  const player = createPlayer(game, start);
  for (let tick = 0; medium === 'ground' && tick < CIRCLING_TICKS && player.events.bonusSpeed <= 0; tick++) {
    step(player, { msec, forward: 1, right: -1, yaw: tick / 2 }, world);
  }
  return player.events.bonusSpeed > 0;
}

class Beam {
  /** The most promising first. */
  runners: Runner[];
  /** If set, the sideways acceleration with which a player is expected to come round, in units/s². */
  swing = 0;
  private readonly problem: Problem;
  private readonly width: number;
  private readonly scratch: Player;
  private readonly twin: Player | undefined;
  private readonly spare: Runner[] = [];
  private readonly byHeading: Map<number, Runner> = new Map();
  private readonly command = { msec: 0, forward: 0, right: 0, yaw: 0.5 };
  /** Seconds for which speed counts as distance. */
  private lead = 0.5;
  private secondsLeft = 0.5;

  constructor(problem: Problem, looksAhead: boolean) {
    const { game, start, ticks, goal, msec } = problem;
    this.problem = problem;
    const widest = goal === 'speed' && game.snap === 'none' ? WIDEST_FOR_SPEED : WIDEST;
    this.width = Math.max(NARROWEST, Math.min(widest, Math.floor(PLAYER_TICKS / ticks)));
    this.scratch = createPlayer(game);
    this.twin = looksAhead ? createPlayer(game) : undefined;
    this.runners = [{ player: createPlayer(game, start), trail: undefined, merit: 0, bonus: 0 }];
    this.command.msec = msec;
  }

  advance(styles: readonly Style[], ticksLeft: number): void {
    const { goal, medium, msec } = this.problem;
    const seconds = (ticksLeft * msec) / 1000;
    this.lead = medium === 'air' ? AIR_LEAD * seconds : Math.min(seconds, GROUND_LEAD);
    this.secondsLeft = seconds;
    for (const runner of this.runners) this.branch(runner, styles);
    const promise = ({ player, bonus }: Runner): number => {
      const [x, y] = [player.velocity[0], player.velocity[1]];
      return scoreOf(goal, player) + bonus + (goal === 'speed' ? 0 : this.ahead(hypot(x, y), atan2(y, x)));
    };
    const ranked = [...this.byHeading.values()].sort((a, b) => promise(b) - promise(a));
    this.spare.push(...this.runners, ...ranked.slice(this.width));
    this.runners = ranked.slice(0, this.width);
    this.byHeading.clear();
  }

  /** What a velocity is expected to add to the distance. */
  private ahead(speed: number, heading: number): number {
    const { swing, secondsLeft, lead } = this;
    if (swing === 0 || speed === 0 || lead === 0) return lead * speed * cos(heading);
    const rate = swing / speed;
    const turn = Math.min(Math.abs(heading), rate * secondsLeft);
    const rounding = (sin(Math.abs(heading)) - sin(Math.abs(heading) - turn)) / rate;
    return (lead / secondsLeft) * speed * (rounding + secondsLeft - turn / rate);
  }

  private branch(runner: Runner, styles: readonly Style[]): void {
    const { velocity } = runner.player;
    const heading = atan2(velocity[1], velocity[0]) * DEGREES_PER_RADIAN;
    // A tick without keys shows what friction leaves for the push to meet.
    this.offer(runner, { forward: 0, right: 0, offset: 0 }, runner.trail?.command.yaw ?? 0);
    const { met } = this.scratch.push;
    const speed = hypot(met[0], met[1]);
    const last = runner.trail?.command;
    for (const { left, right, projection } of styles) {
      if (this.twin !== undefined && last !== undefined) {
        for (const turn of [0, NUDGE]) {
          this.offer(runner, left, last.yaw + left.offset + turn);
          this.offer(runner, right, last.yaw + right.offset - turn);
        }
      }
      const best = projection >= speed ? 0 : acos(Math.max(-1, projection / speed)) * DEGREES_PER_RADIAN;
      const aside = (degrees: number): void => {
        this.offer(runner, left, heading + degrees);
        this.offer(runner, right, heading - degrees);
      };
      for (const degrees of BESIDE_BEST) aside(best + degrees);
      this.offer(runner, left, heading);
      if (this.problem.goal === 'speed') continue;
      aside(best / 2);
      for (const degrees of FROM_VELOCITY) aside(degrees);
      this.offer(runner, heading < 0 ? left : right, 0);
    }
  }

  private nextBonus(): number {
    const { twin } = this;
    if (twin === undefined) return 0;
    copyPlayer(twin, this.scratch);
    step(twin, this.command, this.problem.world);
    return twin.events.bonusSpeed;
  }

  private offer(parent: Runner, { forward, right, offset }: Style['left'], wish: number): void {
    const { scratch, command, problem } = this;
    const { angleStep } = problem.game;
    const yaw = wrapDegrees(wish - offset);
    command.forward = forward;
    command.right = right;
    command.yaw = angleStep > 0 ? Math.round(yaw / angleStep) * angleStep : Math.fround(yaw);
    copyPlayer(scratch, parent.player);
    step(scratch, command, problem.world);
    if (scratch.onGround !== parent.player.onGround) return;

    const { origin, velocity } = scratch;
    const binSize = SPAN / DEGREES_PER_RADIAN / this.width;
    const bin = Math.round(atan2(velocity[1], velocity[0]) / binSize) | 0;
    const speed = hypot(velocity[0], velocity[1]);
    const bonus = this.nextBonus() * BONUS_WORTH * (problem.goal === 'speed' ? Math.sign(this.lead) : this.lead);
    const merit = bonus + (problem.goal === 'speed' ? speed : origin[0] + this.ahead(speed, bin * binSize));
    let runner = this.byHeading.get(bin);
    if (runner === undefined) {
      runner = this.spare.pop() ?? { player: createPlayer(problem.game), trail: undefined, merit, bonus };
      this.byHeading.set(bin, runner);
    } else if (merit <= runner.merit) return;
    copyPlayer(runner.player, scratch);
    runner.merit = merit;
    runner.bonus = bonus;
    runner.trail = { command: { ...command }, before: parent.trail };
  }
}
