// From whole-number velocities to the commands that make them, each tried through the real `step`.

import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Command } from '../../movement/command.ts';
import type { KeySteps, PushLaw } from '../../movement/limits.ts';
import type { Player } from '../../movement/player.ts';
import { Appeal } from './appeal.ts';
import { curveOfKeys, keySets, sameWishes } from './keys.ts';
import { type Lattice, moveKey, type Path } from './lattice.ts';
import type { CurveVisitor, PushCurve } from './push-curve.ts';
import { CURVE_ERROR } from './push-region.ts';

/** A key that falls this little short of the best x before snapping is good enough, in units/s. */
const NEAR_ENOUGH = 1 / 32;
/** A yaw must add this much to be worth looking for. */
const WORTHWHILE = 1 / 256;
/** The best x of a move is looked for with all keys in this many ticks, and after them only with the first few sets. */
const FINE_TICKS = 500;
const FEW_KEY_SETS = 3;
/** A path with more moves that cannot be made shows that they are everywhere, as where a step of yaw skips a cell. */
export const MOST_MISSES = 12;

export class CommandFinder implements CurveVisitor {
  /** Whether each move that it has excluded is proven to have no command at a pitch of 0. */
  isSure = true;
  private appeal: Appeal | undefined;
  private isAppealing = false;
  private isInDoubt = false;
  private readonly lattice: Lattice;
  private readonly pushes: readonly PushLaw[];
  private readonly keySets: readonly Command[];
  private readonly curves: PushCurve[] = [];
  private readonly player: Player;
  private readonly scratch: Player;
  private readonly tracksX: boolean;
  // The move being looked for, and the best command for it so far.
  private x = 0;
  private y = 0;
  private best: Command | undefined;
  private bestX = 0.5;
  /** A point of a curve this near the cell is worth a try. */
  private margin = 0.5;

  constructor(lattice: Lattice, pushes: readonly PushLaw[]) {
    const { game, goal } = lattice.problem;
    this.lattice = lattice;
    this.pushes = pushes;
    this.keySets = keySets(lattice.problem, pushes, lattice.limit.limits.keySteps as KeySteps);
    this.player = createPlayer(game);
    this.scratch = createPlayer(game);
    this.tracksX = goal === 'distance';
  }

  /** The commands for a path. If some of its moves cannot be made, it bars them and gives nothing. */
  async commandsFor({ cells }: Path): Promise<Command[] | undefined> {
    const { problem, grid, excluded, search } = this.lattice;
    const { player } = this;
    const commands: Command[] = [];
    copyPlayer(player, createPlayer(problem.game, problem.start));
    for (const [tick, [x, y]] of cells.entries()) {
      if (tick - commands.length > MOST_MISSES) break;
      const command = this.commandFor(x, y, commands.at(-1)?.yaw ?? 0, tick < FINE_TICKS);
      if (command === undefined) {
        excluded.add(moveKey(grid, tick === 0 ? grid.start : grid.indexOf(...cells[tick - 1]), grid.indexOf(x, y)));
        // Going on from there finds all the others in one go.
        player.velocity.set([x, y]);
      } else {
        commands.push(command);
        step(player, command, problem.world);
      }
      if (search.due) await search.reportOrAbort({ stage: 'choosing keys', done: tick / cells.length });
    }
    return commands.length === cells.length ? commands : undefined;
  }

  /** Any mirror image of the velocity will do. */
  private commandFor(x: number, y: number, lastYaw: number, isFine: boolean): Command | undefined {
    const { moves, grid } = this.lattice;
    moves.floor = 0;
    moves.taken = undefined;
    moves.from(this.player.velocity[0], this.player.velocity[1]);
    this.margin = (Math.abs(x) + Math.abs(y) + moves.span + this.pushes[0].wishspeed) * CURVE_ERROR;
    this.best = undefined;
    this.bestX = Number.NEGATIVE_INFINITY;
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      [this.x, this.y] = [grid.x, grid.y];
      const most = moves.unsnappedXOf(this.x, this.y);
      if (most === undefined) continue;
      const enough = this.tracksX ? most - NEAR_ENOUGH : Number.NEGATIVE_INFINITY;
      moves.cell.place(this.x, this.y);
      this.attempt({ msec: this.lattice.problem.msec, yaw: lastYaw });
      for (let choice = 0; choice < this.keySets.length && !(this.bestX > enough); choice++) {
        if (!isFine && choice >= FEW_KEY_SETS && this.best !== undefined) break;
        this.curveOf(choice).scan(this);
      }
    }
    if (this.best === undefined) this.tryEverything(x, y);
    return this.best;
  }

  /** It gives up being sure unless it finds a command, or that there is none from any mirror image. */
  private tryEverything(x: number, y: number): void {
    const { problem, limit, moves, grid } = this.lattice;
    this.isSure &&= problem.medium === 'air' && limit.plainAirPush !== undefined;
    if (!this.isSure) return;
    this.appeal ??= new Appeal(problem, moves.cell, moves.roundingCheck, limit.limits.keySteps as KeySteps);
    this.isAppealing = true;
    this.isInDoubt = false;
    for (let image = 0; image < grid.images && this.best === undefined; image++) {
      grid.mirror(x, y, image);
      [this.x, this.y] = [grid.x, grid.y];
      moves.cell.place(this.x, this.y);
      const triedAll = this.appeal.offer((curve) => {
        curve.scan(this);
        return this.best !== undefined;
      });
      this.isInDoubt ||= !triedAll;
    }
    this.isAppealing = false;
    this.isSure = this.best !== undefined || !this.isInDoubt;
  }

  wants({ box }: PushCurve): boolean {
    const { cell } = this.lattice.moves;
    return (
      cell.meets(box[0], box[1], box[2], box[3], this.margin) && this.gains(cell.fromX + Math.min(cell.right, box[1]))
    );
  }

  visit({ x, y, keys }: PushCurve, yawIndex: number): void {
    const { cell, roundingCheck } = this.lattice.moves;
    if (!cell.meets(x, x, y, y, this.margin) || !this.gains(cell.fromX + x)) return;
    for (const command of sameWishes({ msec: this.lattice.problem.msec, ...keys }, yawIndex)) {
      if (this.attempt(command)) return;
    }
    if (this.isAppealing) this.isInDoubt ||= roundingCheck.allows(cell, keys, yawIndex);
  }

  private gains(unsnappedX: number): boolean {
    return this.best === undefined || (this.tracksX && unsnappedX > this.bestX + WORTHWHILE);
  }

  /** Says whether the command makes the move, and keeps it if it is the best so far. */
  private attempt(command: Command): boolean {
    const { scratch } = this;
    copyPlayer(scratch, this.player);
    step(scratch, command, this.lattice.problem.world);
    if (scratch.velocity[0] !== this.x || scratch.velocity[1] !== this.y) return false;
    if (scratch.unsnapped[0] > this.bestX) {
      this.best = command;
      this.bestX = scratch.unsnapped[0];
    }
    return true;
  }

  private curveOf(choice: number): PushCurve {
    const { problem, moves } = this.lattice;
    const keys = this.keySets[choice];
    const turn = keys.right === 0 ? Math.max(...this.pushes.map((law) => law.turn)) : 0;
    this.curves[choice] ??= curveOfKeys(problem, keys, turn, moves.cell);
    return this.curves[choice];
  }
}
