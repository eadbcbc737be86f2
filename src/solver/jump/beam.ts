// Dynamic programming over the real `step`: each tick keeps the best player in each bin of heading and view.

import type { World } from '../../collision/world.ts';
import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import { flatLength } from '../../math/vec3.ts';
import type { Command } from '../../movement/command.ts';
import type { Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { wrapDegrees } from '../../strafe/aim.ts';
import { type Buttons, headingOf, type Move, wishAngle } from './moves.ts';

/** Yaws are multiples of this in games whose angles are floats. A float32 holds them exactly. */
const YAW_GRAIN = 1 / 1024;
const MOST_BINS = 4096;
/** Where the view is held back, players are also told apart by its angle to the velocity, in bins of these degrees. */
const LEAST_VIEW_BIN = 1.5;
const WIDEST_VIEW_BIN = 3;
const VIEW_BINS = 256;
/** In pruning, how much it counts to be behind the very best, beside being behind the best of one's group. */
const BEHIND_LEAD = 0.1;

export const BOTH_SIDES: readonly number[] = [1, -1];
/** A `leastTurn` that leaves the view free. */
export const FREE_VIEW: number = Number.NEGATIVE_INFINITY;

/** The last command of a way to play, and all that the limits need to know of it. */
export interface Trail extends Command {
  readonly before: Trail | undefined;
  readonly yaw: number;
  /** Of the keys: 1 is left and -1 right. */
  readonly side: number;
  /** The side to which the view last turned. */
  readonly turn: number;
  /** Since the jump. */
  readonly strafes: number;
  /** Units covered so far. */
  readonly path: number;
}

export interface Runner {
  readonly player: Player;
  readonly trail: Trail;
}

/** What one tick of a search allows and prefers. */
export interface Rules extends Buttons {
  readonly moves: readonly Move[];
  readonly sides: readonly number[];
  /** The view turns at least this many degrees to the side of the keys. */
  readonly leastTurn: number;
  /** On the ground: the longest path so far. */
  readonly mostPath?: number;
  /** In a jump that counts them: the most so far. Players who have used `spare` or fewer compete as equals. */
  readonly strafes?: { readonly most: number; readonly spare: number };
  /** Bins of `headingBin` degrees reach `veer` degrees to each side of `heading`. On the ground none may pass that. */
  readonly heading: number;
  readonly veer: number;
  readonly headingBin: number;
  /** The most players to keep. */
  readonly width: number;
  score(player: Player, before: Player): number;
}

interface Candidate {
  from: Runner;
  forward: number;
  right: number;
  yaw: number;
  side: number;
  turn: number;
  strafes: number;
  path: number;
  score: number;
  /** Those of one group differ only in their view. */
  group: number;
}

export class Beam {
  private readonly game: Game;
  private readonly world: World;
  private readonly grain: number;
  /** Degrees a tick. */
  private readonly mostTurn: number;
  private readonly scratch: Player;
  /** Two generations, used in turn. */
  private readonly pools: [Player[], Player[]] = [[], []];
  private readonly command = { forward: 0, right: 0, jump: false, crouch: false, yaw: 0.5 };

  /** `maxTurn` is in degrees a second. */
  constructor(game: Game, world: World, maxTurn: number) {
    this.game = game;
    this.world = world;
    this.grain = game.angleStep || YAW_GRAIN;
    this.mostTurn = Math.floor((maxTurn * game.tickMsec) / 1000 / this.grain) * this.grain;
    this.scratch = createPlayer(game);
  }

  /** The nearest yaw that the game takes as it is. */
  round(yaw: number): number {
    return Math.round(yaw / this.grain) * this.grain;
  }

  /** The runners after one more tick, the best first. Their players are good until the call after next. */
  advance(runners: readonly Runner[], rules: Rules): Runner[] {
    const bins = new Map<number, Candidate>();
    this.command.jump = rules.jump;
    this.command.crouch = rules.crouch;
    for (const runner of runners) this.expand(runner, rules, bins);

    const pool = this.pools.reverse()[0];
    return prune([...bins.values()], rules.width).map(
      ({ from, forward, right, yaw, side, turn, strafes, path }, at) => {
        const { jump, crouch } = rules;
        const trail = { forward, right, jump, crouch, yaw, side, turn, strafes, path, before: from.trail };
        copyPlayer(this.scratch, from.player);
        step(this.scratch, trail, this.world);
        pool[at] ??= createPlayer(this.game);
        copyPlayer(pool[at], this.scratch);
        return { player: pool[at], trail };
      },
    );
  }

  private expand(from: Runner, rules: Rules, bins: Map<number, Candidate>): void {
    const { player, trail } = from;
    const { command, mostTurn } = this;
    const speed = flatLength(player.velocity).value;
    const isFirst = trail.before === undefined;
    const heading = speed > 0 ? headingOf(player) : trail.yaw;
    for (const side of rules.sides) {
      // GOKZ sees turns one command late, so the last one on the ground is a jump's first strafe.
      const lastSide = rules.jump ? trail.turn : trail.side;
      const strafes = rules.strafes ? (trail.strafes || 1) + (side === lastSide || isFirst ? 0 : 1) : 0;
      if (rules.strafes && strafes > rules.strafes.most) continue;
      // The view may follow the keys one tick late, as a hand does.
      const leastTurn = Math.max(-mostTurn, rules.strafes && side !== lastSide ? FREE_VIEW : rules.leastTurn);
      command.yaw = Number.NaN;
      for (const move of rules.moves) {
        const wanted = side * wrapDegrees(heading + side * (wishAngle(move, speed) - move.wish) - trail.yaw);
        const turn = isFirst ? wanted : Math.min(mostTurn, Math.max(leastTurn, wanted));
        const yaw = this.round(trail.yaw + side * turn);
        const right = side * move.right + 0;
        if (yaw === command.yaw && right === command.right && move.forward === command.forward) continue;
        command.forward = move.forward;
        command.right = right;
        command.yaw = yaw;
        this.offer(from, side, strafes, rules, bins);
      }
    }
  }

  /** Plays `command`, and keeps it if it is the best of its bin. */
  private offer(from: Runner, side: number, strafes: number, rules: Rules, bins: Map<number, Candidate>): void {
    const { scratch, mostTurn } = this;
    const { forward, right, yaw } = this.command;
    copyPlayer(scratch, from.player);
    step(scratch, this.command, this.world);
    const x = scratch.origin[0] - from.player.origin[0];
    const y = scratch.origin[1] - from.player.origin[1];
    const path = from.trail.path + Math.sqrt(x * x + y * y);
    const heading = flatLength(scratch.velocity).value > 0 ? headingOf(scratch) : rules.heading;
    const off = wrapDegrees(heading - rules.heading);
    if (rules.mostPath !== undefined && (path > rules.mostPath || Math.abs(off) > rules.veer)) return;

    const bin = Math.floor((Math.max(-rules.veer, Math.min(rules.veer, off)) + rules.veer) / rules.headingBin);
    const spent = rules.strafes ? 2 * Math.max(strafes, rules.strafes.spare) + (side > 0 ? 1 : 0) : 0;
    const group = bin + MOST_BINS * spent;
    const viewBin = Math.max(LEAST_VIEW_BIN, Math.min(mostTurn, rules.strafes ? WIDEST_VIEW_BIN : 360));
    const key = group * VIEW_BINS + Math.floor((wrapDegrees(yaw - heading) + 180) / viewBin);
    const score = rules.score(scratch, from.player);
    const held = bins.get(key);
    if (held !== undefined && held.score >= score) return;
    const turn = Math.sign(yaw - from.trail.yaw) || from.trail.turn;
    bins.set(key, { from, forward, right, yaw, side, turn, strafes, path, score, group });
  }
}

/** Keeps those that are least behind the best of their group. */
function prune(candidates: Candidate[], width: number): Candidate[] {
  candidates.sort((a, b) => b.score - a.score);
  if (candidates.length <= width) return candidates;
  const tops = new Map<number, number>();
  const lead = candidates[0].score;
  const regrets = candidates.map(({ group, score }) => {
    if (!tops.has(group)) tops.set(group, score);
    return (tops.get(group) as number) - score + BEHIND_LEAD * (lead - score);
  });
  const most = Float64Array.from(regrets).sort()[width - 1];
  return candidates.filter((_, at) => regrets[at] <= most).slice(0, width);
}

/** The commands of a trail, in order. */
export function commandsOf(last: Trail, msec: number): Command[] {
  const commands: Command[] = [];
  for (let trail = last; trail.before !== undefined; trail = trail.before) {
    const { forward, right, jump, crouch, yaw } = trail;
    commands.push({ msec, forward, right, jump, crouch, yaw });
  }
  return commands.reverse();
}
