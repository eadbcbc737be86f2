// The beam search of straight runs and jumps. Each tick tries every move on every player through the real `step`,
// keeps the best player in each bin of heading and view, and then the best of those.

import type { World } from '../collision/world.ts';
import { Lookahead } from '../level/lookahead.ts';
import { copyPlayer, createPlayer } from '../level/state.ts';
import { hypot } from '../math/functions.ts';
import { DOUBLE } from '../math/scalar.ts';
import { flatLength } from '../math/vec3.ts';
import { type Command, Input } from '../movement/command.ts';
import type { Game } from '../movement/game.ts';
import type { Player } from '../movement/player.ts';
import { angleOfProjection } from '../movement/push-model.ts';
import { DEGREES_PER_RADIAN, wrapDegrees } from '../strafe/aim.ts';
import { headingOf } from '../strafe/steering.ts';
import { type Move, MoveFinder } from './moves.ts';

/** Yaws are multiples of this in games whose angles are floats. A float32 holds them exactly up to 1,024°. */
const FLOAT_YAW_STEP = 1 / 16_384;
const MOST_BINS = 4096;
/** Where the view is limited, players are also told apart by its angle to the velocity, in bins of these degrees. */
const LEAST_VIEW_BIN = 1.5;
const WIDEST_VIEW_BIN = 3;
const VIEW_BINS = 256;
/** In pruning, how much it counts to be behind the very best, beside being behind the best of one's group. */
const BEHIND_LEAD = 0.1;
const BOTH_SIDES = [1, -1];

/** The last command of a way to play, and all that the limits need to know of those before it. */
export interface History extends Command {
  readonly before: History | undefined;
  readonly yaw: number;
  /** Of the keys: 1 is left and -1 right. */
  readonly side: number;
  /** The side to which the view last turned. */
  readonly turn: number;
  /** Since the jump. */
  readonly strafes: number;
  /** Units covered so far in a run-up. */
  readonly path: number;
}

export interface BeamNode {
  readonly player: Player;
  readonly history: History;
}

/** What one tick of a search allows and prefers. */
export interface TickRules extends Pick<Command, 'jump' | 'crouch'> {
  readonly moves: readonly Move[];
  /** 1 for the moves as they are, and -1 for their mirror images; both if left out. */
  readonly sides?: readonly number[];
  /** The mirror images keep the same keys, and only push to the other side. */
  readonly keepsKeys?: boolean;
  /** The view turns at least this many degrees to the side of the keys. */
  readonly leastTurn?: number;
  /** In a run-up: the longest path so far. */
  readonly mostPath?: number;
  /** In a jump that counts them: the most so far. Players who have used `spare` or fewer compete as equals. */
  readonly strafes?: { readonly most: number; readonly spare: number };
  /** Bins of `headingBin` degrees reach `veer` degrees to each side of `heading`. In a run-up none may pass that. */
  readonly heading: number;
  readonly veer: number;
  readonly headingBin: number;
  /** Players whose views last turned to different sides never share a bin. */
  readonly splitsByTurn?: boolean;
  /** The most players to keep. */
  readonly width: number;
  /** Higher is better. */
  score(player: Player, before: Player, command: Command): number;
}

/** The best move into one bin. Those of one `group` differ only in their view. */
interface Candidate extends History {
  readonly from: Player;
  readonly score: number;
  readonly group: number;
}

export class Beam {
  readonly finder: MoveFinder;
  private readonly world: World;
  private readonly yawStep: number;
  /** Degrees a tick. */
  private readonly mostTurn: number;
  private readonly lookahead: Lookahead;
  /** Two generations, used in turn. */
  private readonly pools: [Player[], Player[]] = [[], []];
  private readonly bins = new Map<number, Candidate>();
  private viewBin = DOUBLE;
  private readonly angles: number[] = [];
  private readonly command: Input;

  /** `maxTurn` is in degrees a second. */
  constructor(game: Game, world: World, options: { readonly maxTurn?: number; readonly msec?: number }) {
    const { maxTurn = Infinity, msec = game.tickMsec } = options;
    this.finder = new MoveFinder(game, world);
    this.world = world;
    this.yawStep = game.angleStep || FLOAT_YAW_STEP;
    this.mostTurn = Math.floor((maxTurn * msec) / 1000 / this.yawStep) * this.yawStep;
    this.lookahead = new Lookahead(game);
    this.command = new Input(msec);
  }

  /** A player who has not moved yet. At rest, the first moves are taken from `yaw`. */
  start(player: Player, yaw: number): BeamNode {
    return { player, history: { before: undefined, yaw: this.round(yaw), side: 1, turn: 1, strafes: 0, path: 0 } };
  }

  /** The nodes after one more tick, the best first. Their players are good until the call after next. */
  advance(nodes: readonly BeamNode[], rules: TickRules): BeamNode[] {
    this.bins.clear();
    this.command.jump = rules.jump ?? false;
    this.command.crouch = rules.crouch ?? false;
    this.viewBin = Math.max(LEAST_VIEW_BIN, Math.min(this.mostTurn, rules.strafes ? WIDEST_VIEW_BIN : 360));
    for (const node of nodes) this.expand(node, rules);

    const pool = this.pools.reverse()[0];
    return prune([...this.bins.values()], rules.width).map((history, at) => {
      pool[at] ??= createPlayer(history.from.game);
      copyPlayer(pool[at], this.lookahead.tryCommand(history.from, history, this.world));
      return { player: pool[at], history };
    });
  }

  private round(yaw: number): number {
    return Math.round(yaw / this.yawStep) * this.yawStep;
  }

  private expand(from: BeamNode, rules: TickRules): void {
    const { player, history } = from;
    const { command, mostTurn, angles } = this;
    const { moves } = rules;
    const speed = flatLength(player.velocity).value;
    const isFirst = history.before === undefined;
    const heading = speed > 0 ? headingOf(player.velocity) : history.yaw;
    // The arc cosine is slow, and both sides and many moves in a row share one.
    for (let at = 0; at < moves.length; at++) {
      const isSame = at > 0 && moves[at].projection === moves[at - 1].projection;
      angles[at] = isSame ? angles[at - 1] : angleOfProjection(moves[at].projection, speed) * DEGREES_PER_RADIAN;
    }
    for (const side of rules.sides ?? BOTH_SIDES) {
      // GOKZ sees turns one command late, so the last one on the ground is a jump's first strafe.
      const lastSide = rules.jump ? history.turn : history.side;
      const strafes = rules.strafes ? (history.strafes || 1) + (side === lastSide || isFirst ? 0 : 1) : 0;
      if (rules.strafes && strafes > rules.strafes.most) continue;
      // The view may follow the keys one tick late, as a hand does.
      const isLate = rules.strafes !== undefined && side !== lastSide;
      const leastTurn = isLate ? -mostTurn : Math.min(mostTurn, rules.leastTurn ?? -mostTurn);
      const keySide = rules.keepsKeys ? 1 : side;
      command.yaw = Number.NaN;
      for (let at = 0; at < moves.length; at++) {
        const move = moves[at];
        const angle = angles[at] + move.angle;
        const base = move.from === 'heading' ? rules.heading : heading;
        const wanted =
          move.from === 'view'
            ? angle
            : side * wrapDegrees(base + side * angle - keySide * move.keyAngle - history.yaw);
        const turn = isFirst ? wanted : wanted > mostTurn ? mostTurn : wanted < leastTurn ? leastTurn : wanted;
        const unwrapped = this.round(history.yaw + side * turn);
        // A slow view stays unwrapped, so that its turn is the plain difference of two yaws.
        const yaw = Number.isFinite(mostTurn) ? unwrapped : wrapDegrees(unwrapped);
        const right = keySide * move.right + 0;
        if (yaw === command.yaw && right === command.right && move.forward === command.forward) continue;
        command.forward = move.forward;
        command.right = right;
        command.yaw = yaw;
        const turned = unwrapped > history.yaw ? 1 : unwrapped < history.yaw ? -1 : history.turn;
        this.tryCommand(from, side, turned, strafes, rules);
      }
    }
  }

  /** Plays `command`, and keeps it if it is the best of its bin. */
  private tryCommand(node: BeamNode, side: number, turn: number, strafes: number, rules: TickRules): void {
    const { player: from, history: before } = node;
    const { command, bins } = this;
    const player = this.lookahead.tryCommand(from, command, this.world);
    const { origin, velocity } = this.lookahead;
    const { veer, mostPath } = rules;
    const heading = velocity[0] !== 0 || velocity[1] !== 0 ? headingOf(velocity) : rules.heading;
    const off = wrapDegrees(heading - rules.heading);
    let path = 0;
    if (mostPath !== undefined) {
      path = before.path + hypot(origin[0] - from.origin[0], origin[1] - from.origin[1]);
      if (path > mostPath || Math.abs(off) > veer) return;
    }

    const bin = Math.floor((off < -veer ? 0 : off > veer ? 2 * veer : off + veer) / rules.headingBin);
    const spent = rules.strafes ? 2 * Math.max(strafes, rules.strafes.spare) + (side > 0 ? 1 : 0) : 0;
    const group = bin + MOST_BINS * (rules.splitsByTurn ? turn + 1 : spent);
    const view = this.viewBin < 360 ? Math.floor((wrapDegrees(command.yaw - heading) + 180) / this.viewBin) : 0;
    const key = (group * VIEW_BINS + view) | 0;
    const score = rules.score(player, from, command);
    const held = bins.get(key);
    if (held !== undefined && held.score >= score) return;
    const { msec, forward, right, jump, crouch, yaw } = command;
    bins.set(key, { msec, forward, right, jump, crouch, yaw, before, side, turn, strafes, path, from, score, group });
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

/** The commands that led to a node, in order. */
export function commandsOf({ history: last }: BeamNode): Command[] {
  const commands: Command[] = [];
  for (let history = last; history.before !== undefined; history = history.before) {
    const { msec, forward, right, jump, crouch, yaw } = history;
    commands.push({ msec, forward, right, jump, crouch, yaw });
  }
  return commands.reverse();
}
