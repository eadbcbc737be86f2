// From a path of whole-number velocities to the commands that make it, each tried through the real `step`.

import { DOUBLE } from '../../math/scalar.ts';
import type { Command } from '../../movement/command.ts';
import { allKeys, curveOfKeys, type KeySet, likelyKeys, sameWishes } from './keys.ts';
import type { Lattice, Path } from './passes.ts';
import type { CurveVisitor, PushCurve } from './push-curve.ts';
import { CURVE_ERROR, PushRegion } from './push-region.ts';

/** A key that falls this little short of the best x before snapping is good enough, in units/s. */
const NEAR_ENOUGH = 1 / 32;
/** A yaw must add this much to be worth looking for. */
const WORTHWHILE = 1 / 256;
/** The best x of a move is looked for with all keys in this many ticks, and after them only with the first few sets. */
const FINE_TICKS = 500;
const FEW_KEY_SETS = 3;
/** If more sets of keys than this are strong enough for a move, it is not proven that none makes it. */
const MOST_KEY_SETS = 1500;
/** A path with more moves that cannot be made shows that they are everywhere, as where a step of yaw skips a cell. */
export const MOST_MISSES = 12;

export class CommandFinder implements CurveVisitor {
  /** Whether each move that it has excluded is proven to have no command at a pitch of 0. */
  isSure = true;
  private readonly lattice: Lattice;
  private readonly likelyKeys: readonly Command[];
  private readonly curves: PushCurve[] = [];
  private allKeys: readonly KeySet[] | undefined;
  /** The velocity that the commands so far have left. */
  private from: readonly [x: number, y: number] = [0, 0];
  // The best command so far for the move that is looked for, and its x before snapping.
  private best: Command | undefined;
  private bestX: number = DOUBLE;
  /** A point of a curve this near the cell is worth a try. */
  private margin: number = DOUBLE;
  /** True while all that has been tried shows that no command makes the move, not even from a mirror image. */
  private isRulingOut = false;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.likelyKeys = likelyKeys(lattice.problem, lattice.pushes, lattice.keySteps);
  }

  /** If some of the path's moves cannot be made, it excludes them and gives nothing. */
  async commandsFor({ cells }: Path): Promise<Command[] | undefined> {
    const { problem, grid, search } = this.lattice;
    const commands: Command[] = [];
    this.from = [problem.x, problem.y];
    for (const [tick, [x, y]] of cells.entries()) {
      if (tick - commands.length > MOST_MISSES) break;
      const command = this.tryLikelyKeys(x, y, commands.at(-1)?.yaw ?? 0, tick < FINE_TICKS) ?? this.tryAllKeys(x, y);
      if (command === undefined) {
        grid.exclude(tick === 0 ? grid.start : grid.indexOf(...cells[tick - 1]), grid.indexOf(x, y));
        // Going on from there finds all the others in one go.
        this.from = [x, y];
      } else {
        commands.push(command);
        const { velocity } = problem.tickFrom(...this.from, command);
        this.from = [velocity[0], velocity[1]];
      }
      if (search.due) await search.reportOrAbort({ stage: 'choosing keys', done: tick / cells.length });
    }
    return commands.length === cells.length ? commands : undefined;
  }

  /** Any mirror image of the velocity will do. */
  private tryLikelyKeys(x: number, y: number, lastYaw: number, isFine: boolean): Command | undefined {
    const { problem, moves, grid, pushes } = this.lattice;
    moves.floor = 0;
    moves.taken = undefined;
    moves.from(...this.from);
    this.margin = (Math.abs(x) + Math.abs(y) + moves.span + pushes[0].wishspeed) * CURVE_ERROR;
    this.best = undefined;
    this.bestX = -Infinity;
    this.isRulingOut = false;
    const airControl = Math.max(...pushes.map((law) => law.turn));
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      const [toX, toY] = [grid.x, grid.y];
      const most = moves.unsnappedXOf(toX, toY);
      if (most === undefined) continue;
      const enough = moves.tracksX ? most - NEAR_ENOUGH : -Infinity;
      moves.cell.place(toX, toY);
      this.attempt({ msec: problem.msec, yaw: lastYaw });
      for (const [at, keys] of this.likelyKeys.entries()) {
        if (this.bestX > enough || (!isFine && at >= FEW_KEY_SETS && this.best !== undefined)) break;
        this.curves[at] ??= curveOfKeys(problem, keys, moves.cell, keys.right === 0 ? airControl : 0);
        this.curves[at].scan(this);
      }
    }
    return this.best;
  }

  /**
   * The list of moves allows any strength and angle, but keys and yaws come in steps, so a move may have no command.
   * Trying them all proves that. It needs free air and one plain law, where weaker keys reach less.
   */
  private tryAllKeys(x: number, y: number): Command | undefined {
    const { problem, limit, moves, grid, keySteps } = this.lattice;
    this.isSure &&= problem.medium === 'air' && limit.plainAirPush !== undefined;
    if (!this.isSure) return undefined;
    this.allKeys ??= allKeys(problem, keySteps).slice(0, MOST_KEY_SETS);
    this.isRulingOut = true;
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      moves.cell.place(grid.x, grid.y);
      const tooWeak = this.allKeys.findIndex(({ law }) => !new PushRegion(problem, law, moves.cell).begin().reaches());
      for (const set of tooWeak < 0 ? this.allKeys : this.allKeys.slice(0, tooWeak)) {
        set.curve ??= curveOfKeys(problem, set.keys, moves.cell);
        set.curve.scan(this);
        if (this.best !== undefined) return this.best;
      }
      this.isRulingOut &&= tooWeak >= 0;
    }
    this.isSure = this.isRulingOut;
    return undefined;
  }

  wants({ box }: PushCurve): boolean {
    const { cell } = this.lattice.moves;
    return cell.overlaps(box, this.margin) && this.gains(cell.fromX + Math.min(cell.right, box[1]));
  }

  visit({ x, y, keys }: PushCurve, yawIndex: number): void {
    const { cell, roundingCheck } = this.lattice.moves;
    if (!cell.contains(x, y, this.margin) || !this.gains(cell.fromX + x)) return;
    if (sameWishes({ msec: this.lattice.problem.msec, ...keys }, yawIndex).some((one) => this.attempt(one))) return;
    this.isRulingOut &&= !roundingCheck(cell, keys, yawIndex);
  }

  private gains(unsnappedX: number): boolean {
    return this.best === undefined || (this.lattice.moves.tracksX && unsnappedX > this.bestX + WORTHWHILE);
  }

  /** Says whether the command leads into the cell, and keeps it if it is the best so far. */
  private attempt(command: Command): boolean {
    const { moves, problem } = this.lattice;
    const { velocity, unsnapped } = problem.tickFrom(...this.from, command);
    if (velocity[0] !== moves.cell.x || velocity[1] !== moves.cell.y) return false;
    if (unsnapped[0] > this.bestX) [this.best, this.bestX] = [command, unsnapped[0]];
    return true;
  }
}
