// One pass of a beam search along a guide. Moves differ in length, so the beam is cut into slices of time:
// in each, the most promising moves that ended there are carried on.

import { Random } from '../../math/random.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Command } from '../../movement/command.ts';
import { cellOf } from './cell.ts';
import type { Follower } from './follower.ts';
import { distance } from './goal.ts';
import { NO_POST } from './guide.ts';
import { type Move, nearbyMove, plainMove, randomMove } from './move.ts';
import { Outlook } from './outlook.ts';
import type { Moment, Runner } from './runner.ts';

const SLICE_SECONDS = 0.04;
/** Moves tried from each node. Those past the first `EXPLORING` vary the best so far. */
const TRIES = 14;
const EXPLORING = 8;
/** This many of those follow a habit, if there is one within this many units. */
const HABITUAL = 3;
const HABIT_REACH = 64;
/** A node loses this many seconds for each better one that ended in its cell and slice. */
const CROWDING_SECONDS = 0.02;
/** How much of its work a pass plans for. The rest covers overruns. */
const PLANNED = 0.9;
/** How much worse a later node may look and still stand in, for a pass that has overrun by all its work. */
const HASTE_SECONDS = 4;
/** Enough for a hop. */
const SLICES_AHEAD = 24;

export interface Route {
  readonly commands: readonly Command[];
  /** The moves that made it, as far as passes did. One that worked is likely to work again from nearby. */
  readonly habits: readonly Habit[];
}

interface Habit {
  readonly tick: number;
  readonly origin: Triple;
  readonly move: Move;
}

export interface Pass {
  /** The route to beat. The pass may leave it at any tick from `from` on. */
  readonly route: Route;
  readonly from: number;
  /** The ticks within which a route must end to be of use. */
  readonly ticks: number;
  readonly work: number;
  readonly seed: number;
}

/** The end of a move, or a tick of the route to beat. Only a node that is carried on gets its `moment`. */
interface Node {
  readonly tick: number;
  readonly cell: number;
  /** The post that the next move follows. */
  readonly post: number;
  /** When a route through here might end, in seconds. */
  outlook: number;
  readonly parent?: Node;
  readonly move?: Move;
  moment?: Moment;
}

export class Beam {
  private readonly runner: Runner;
  private readonly follower: Follower;
  private readonly pass: Pass;
  private readonly random: Random;
  private readonly outlook: Outlook;
  private readonly tickSeconds: number;
  private readonly sliceTicks: number;
  private readonly slices: Node[][] = [];
  private slice = 0;
  private readonly firstTick: number;
  /** The last tick on which a route may end, and the node of one that does. */
  private limit: number;
  private winner: Node | undefined;

  constructor(runner: Runner, follower: Follower, pass: Pass) {
    const { game, ticks } = runner.player;
    this.runner = runner;
    this.follower = follower;
    this.pass = pass;
    this.random = new Random(pass.seed);
    this.tickSeconds = game.tickMsec / 1000;
    this.sliceTicks = Math.ceil(SLICE_SECONDS / this.tickSeconds);
    this.firstTick = ticks;
    this.limit = pass.ticks;
    this.outlook = new Outlook(game, this.random);
  }

  /** Begins from the runner's player. Gives a route of at most `pass.ticks`, if it finds one. */
  *search(): Generator<void, Route | undefined> {
    const { runner, pass, sliceTicks } = this;
    const began = runner.work;
    this.plant();
    const spent = (): number => (runner.work - began) / pass.work;
    for (; this.slice * sliceTicks < this.limit && spent() < 1; this.slice++) {
      const { slice } = this;
      const share = (PLANNED * ((slice + 1) * sliceTicks - pass.from)) / Math.max(1, this.limit - pass.from);
      for (const [rank, node] of ranked(this.slices[slice] ?? []).entries()) {
        // A pass that is behind with its work carries on only what nothing further ahead can replace.
        const excess = spent() - Math.min(share, 1);
        if (excess >= 0 && (rank > 0 || this.bestAhead() < node.outlook + excess * HASTE_SECONDS)) break;
        this.branch(node);
        yield;
      }
      this.slices[slice] = [];
    }
    return this.winner && this.routeTo(this.winner);
  }

  /** Puts a node in each slice of the route to beat, and one at each landing. */
  private plant(): void {
    const { runner, follower, pass } = this;
    let wasSettled = false;
    let isLocated = false;
    follower.resume(NO_POST, runner.leg);
    for (let tick = 0; tick < pass.route.commands.length; tick++) {
      const { settled, leg } = runner;
      if (settled || !isLocated || leg !== follower.leg) isLocated = follower.locate(runner.player, leg);
      else follower.heading(runner.player);
      const isDue = (tick - pass.from) % this.sliceTicks === 0 || (settled && !wasSettled);
      if (isLocated && isDue && tick >= pass.from)
        this.file(this.nodeHere(undefined, undefined)).moment = runner.save();
      wasSettled = settled;
      runner.obey(pass.route.commands[tick]);
    }
  }

  /** The best outlook among the moves that end in the next few slices. */
  private bestAhead(): number {
    let best = Number.POSITIVE_INFINITY;
    for (let slice = this.slice + 1; slice <= this.slice + SLICES_AHEAD; slice++) {
      for (const { parent, outlook } of this.slices[slice] ?? [])
        if (parent !== undefined) best = Math.min(best, outlook);
    }
    return best;
  }

  private branch(node: Node): void {
    const { runner, follower, random } = this;
    if (node.tick >= this.limit) return;
    this.reach(node);
    node.moment ??= runner.save();
    runner.mark();
    const habit = this.habitHere();
    let best: Node | undefined;
    for (let tried = 0; tried < TRIES; tried++) {
      let move = tried >= EXPLORING && best?.move ? nearbyMove(best.move, random) : randomMove(random);
      if (tried === 0) move = { ...(node.move ?? plainMove({})), heading: 0, run: 0, jump: true };
      else if (habit !== undefined && tried <= HABITUAL) move = tried === 1 ? habit : nearbyMove(habit, random);
      runner.rewind();
      follower.resume(node.post, runner.leg);
      if (!runner.play(move, follower)) continue;
      const tick = runner.player.ticks - this.firstTick;
      if (tick > this.limit) continue;
      if (runner.done) {
        this.winner = { tick, cell: 0, post: NO_POST, outlook: 0, parent: node, move };
        this.limit = tick - 1;
        best = this.winner;
      } else if (follower.locate(runner.player, runner.leg)) {
        const child = this.file(this.nodeHere(node, move));
        if (best === undefined || child.outlook < best.outlook) best = child;
      }
    }
  }

  /** The move of the route to beat that began nearest to the player, if any began near. */
  private habitHere(): Move | undefined {
    let nearest = HABIT_REACH;
    let found: Move | undefined;
    for (const { origin, move } of this.pass.route.habits) {
      const away = distance(origin, this.runner.player.origin);
      if (away >= nearest) continue;
      nearest = away;
      found = move;
    }
    return found;
  }

  /** Puts the runner at a node. */
  private reach({ moment, parent, move }: Node): void {
    if (moment !== undefined) this.runner.load(moment);
    else this.replay(parent as Node, move as Move);
  }

  private replay(from: Node, move: Move): void {
    this.reach(from);
    this.follower.resume(from.post, this.runner.leg);
    this.runner.play(move, this.follower);
  }

  private nodeHere(parent: Node | undefined, move: Move | undefined): Node {
    const { player, leg } = this.runner;
    const tick = player.ticks - this.firstTick;
    const { post } = this.follower;
    const outlook = tick * this.tickSeconds + this.outlook.secondsLeft(player, this.follower);
    return { tick, cell: cellOf(player.origin, leg), post, outlook, parent, move, moment: undefined };
  }

  /** A move that ends in its own slice waits for the next. */
  private file(node: Node): Node {
    const slice = Math.max(Math.floor(node.tick / this.sliceTicks), node.parent === undefined ? 0 : this.slice + 1);
    this.slices[slice] ??= [];
    this.slices[slice].push(node);
    return node;
  }

  private routeTo(end: Node): Route {
    const { runner } = this;
    const { route } = this.pass;
    const nodes = [end];
    while (nodes[0].parent !== undefined) nodes.unshift(nodes[0].parent);
    const commands = route.commands.slice(0, nodes[0].tick);
    const habits = route.habits.filter(({ tick }) => tick < nodes[0].tick);
    runner.log = commands;
    for (let at = 1; at < nodes.length; at++) {
      const move = nodes[at].move as Move;
      this.reach(nodes[at - 1]);
      habits.push({ tick: nodes[at - 1].tick, origin: [...runner.player.origin], move });
      this.replay(nodes[at - 1], move);
    }
    runner.log = undefined;
    return { commands, habits };
  }
}

/** The best first, but with each cell's runners-up set back, so that the beam does not narrow to one idea. */
function ranked(nodes: Node[]): Node[] {
  const byOutlook = (a: Node, b: Node): number => a.outlook - b.outlook;
  const crowds = new Map<number, number>();
  for (const node of nodes.sort(byOutlook)) {
    const crowd = crowds.get(node.cell) ?? 0;
    crowds.set(node.cell, crowd + 1);
    node.outlook += crowd * CROWDING_SECONDS;
  }
  return nodes.sort(byOutlook);
}
