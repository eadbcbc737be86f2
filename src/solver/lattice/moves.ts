import { DOUBLE } from '../../math/scalar.ts';
import type { PushLaw } from '../../movement/limits.ts';
import { SnapRule } from '../../movement/snap.ts';
import type { Problem } from '../straight/problem.ts';
import { Cell, ROUNDING } from './cell.ts';
import type { Grid } from './grid.ts';
import { checkByStep, curveOfKeys, type RoundingCheck } from './keys.ts';
import type { MoveLister } from './move-table.ts';
import type { CurveVisitor, PushCurve } from './push-curve.ts';
import { CURVE_ERROR, PushRegion } from './push-region.ts';

/** The share of its length by which a push errs. */
const PUSH_ERROR = 16 * ROUNDING;
/** `inset` never takes more than this from a side of a cell, in units/s. */
const MOST_INSET = 1 / 32;
/** How closely the greatest x of a curve in a cell is found, in units/s. */
const CURVE_PRECISION = 1 / 4;
/** What trying a point of a curve costs, in cells tried. */
const CURVE_WORK = 8;
/** A larger box around a stretch of a curve is halved without a look at its cells. */
const WIDEST_BOX = 4;

export const WHOLE_ROW: number = 1 << 20;

/** Lists the whole-number velocities that one tick may lead to. It may list one too many, but never one too few. */
export class Moves implements MoveLister, CurveVisitor {
  readonly cell: Cell;
  readonly roundingCheck: RoundingCheck;
  /** The list: each move's velocity, and the greatest x that it can have before snapping. */
  count = 0;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly unsnappedX: Float64Array;
  readonly tracksX: boolean;
  /** Moves with a lower speed² are left out... */
  floor = 0;
  /** ...as are those whose bit is set here... */
  taken: Int32Array | undefined = undefined;
  /** ...and all but this many from the right of each row. */
  perRow: number = WHOLE_ROW;
  /** Whether each row also lists the next cell to the left, at its greatest x, to stand for all further left. */
  fillsLeft = false;
  /** Whether moves by air control, which are slow to find, are listed. */
  listsAirControl = true;
  /**
   * Leaves out moves that come less far into their cell than this share of the speed. The list is then no bound,
   * but commands for it are easier to find.
   */
  inset = 0;
  /** How many cells and rows have been tried, over all lists. */
  work: number = DOUBLE;

  private readonly problem: Problem;
  private readonly grid: Grid;
  private readonly regions: readonly PushRegion[];
  private readonly curves: readonly PushCurve[];
  private readonly regionRadius: number;
  /** The side of a square around the velocity before the push. `places` has each move's place in the list by cell. */
  readonly span: number;
  private readonly places: Int32Array;
  private corner = 0;

  constructor(problem: Problem, pushes: readonly PushLaw[], grid: Grid, roundingCheck?: RoundingCheck) {
    this.problem = problem;
    this.grid = grid;
    this.cell = new Cell(new SnapRule(problem.game.snap), problem.medium);
    this.roundingCheck = roundingCheck ?? checkByStep(problem, grid);
    this.regions = pushes
      .filter((law) => law.turn === 0)
      .map((law) => new PushRegion(problem, law, this.cell, this.roundingCheck));
    this.curves = pushes
      .filter((law) => law.turn > 0)
      .map((law) => curveOfKeys(problem, { forward: 1 }, this.cell, law.turn));
    this.tracksX = problem.goal === 'distance';
    this.regionRadius = Math.max(...this.regions.map((region) => region.radius));
    this.cell.error = this.regionRadius * PUSH_ERROR;
    this.span = spanOf(pushes);
    this.places = new Int32Array(this.span * this.span);
    this.xs = new Int32Array(this.places.length);
    this.ys = new Int32Array(this.places.length);
    this.unsnappedX = new Float64Array(this.places.length);
  }

  /** Sets the velocity to move from. Friction is the game's own, from a tick without keys. */
  from(x: number, y: number): void {
    const { cell, problem } = this;
    cell.fromX = x;
    cell.fromY = y;
    if (problem.medium === 'ground' || x * x + y * y < 1) {
      const { push } = problem.tickFrom(x, y, { msec: problem.msec });
      cell.fromX = push.met[0];
      cell.fromY = push.met[1];
    }
    for (let region = 0; region < this.regions.length; region++) this.regions[region].begin();
  }

  /** Whether a push without air control can lead there. */
  reaches(x: number, y: number): boolean {
    this.cell.place(x, y);
    for (let region = 0; region < this.regions.length; region++) if (this.regions[region].reaches()) return true;
    return false;
  }

  /** The greatest x before snapping of one move, if it is a move at all. It uses up the list. */
  unsnappedXOf(x: number, y: number): number | undefined {
    const { fromX, fromY } = this.cell;
    if (Math.max(Math.abs(x - fromX), Math.abs(y - fromY)) > (this.span >> 1) - 1) return undefined;
    this.clear();
    this.tryCell(x, y);
    this.listCurves();
    const place = this.find(x, y);
    return place < 0 ? undefined : this.unsnappedX[place];
  }

  listFrom(x: number, y: number): void {
    this.from(x, y);
    this.list();
  }

  list(): void {
    const { fromX, fromY, radius, error } = this.cell;
    this.clear();
    if (this.inset > 0) this.cell.error = -Math.min(MOST_INSET, this.inset * (Math.abs(fromX) + Math.abs(fromY)));
    const reach = this.regionRadius;
    for (let y = Math.ceil(fromY - reach - radius) | 0; y <= fromY + reach + radius; y++) {
      const apart = Math.max(0, Math.abs(y - fromY) - radius);
      const half = Math.sqrt(Math.max(0, reach * reach - apart * apart)) + radius;
      this.listRow(y, Math.ceil(fromX - half) | 0, Math.floor(fromX + half) | 0);
    }
    this.cell.error = error;
    if (this.listsAirControl) this.listCurves();
  }

  private clear(): void {
    const { cell, span } = this;
    this.count = 0;
    this.corner = (Math.round(cell.fromY) - (span >> 1)) * span + Math.round(cell.fromX) - (span >> 1);
  }

  private listCurves(): void {
    const { cell, span, curves } = this;
    const { fromX, fromY, error } = cell;
    // A curve's points take the error of the projection too.
    cell.error = (Math.abs(fromX) + Math.abs(fromY) + 2 * span) * CURVE_ERROR;
    for (let curve = 0; curve < curves.length; curve++) curves[curve].scan(this);
    cell.error = error;
  }

  private listRow(y: number, first: number, last: number): void {
    const { taken, grid } = this;
    const row = grid.indexOf(0, y);
    const tooSlow = this.floor > y * y ? Math.ceil(Math.sqrt(this.floor - y * y)) | 0 : 0;
    const full = this.count + this.perRow;
    let tried = 1;
    for (let x = last; x >= first && this.count < full; x--) {
      if (x < tooSlow && x > -tooSlow) {
        x = 1 - tooSlow;
        continue;
      }
      // With this cell's bit as the sign, the leading zeros are the taken cells to skip.
      const at = row + x;
      const free = taken === undefined ? -1 : ~taken[at >> 5] << (31 - (at & 31));
      if (free < 0) this.tryCell(x, y);
      else x -= Math.min(Math.clz32(free) - 1, at & 31);
      tried++;
    }
    this.work += tried;
    if (this.fillsLeft && this.count === full) this.addNextLeft(this.xs[full - 1] - 1, y);
  }

  private addNextLeft(x: number, y: number): void {
    const { cell, grid } = this;
    if (!grid.allows(x, y)) return;
    cell.place(x, y);
    this.unsnappedX[this.add(x, y)] = cell.fromX + cell.right + 2 * (Math.abs(x) + this.span) * PUSH_ERROR + cell.error;
  }

  private tryCell(x: number, y: number): void {
    const { cell, regions } = this;
    cell.place(x, y);
    let unsnappedX = -Infinity;
    for (let at = 0; at < regions.length && unsnappedX < cell.right; at++) {
      const region = regions[at];
      if (!region.reaches()) continue;
      if (this.tracksX) region.findRightmost();
      unsnappedX = Math.max(unsnappedX, this.tracksX ? region.rightmost : cell.right);
    }
    if (unsnappedX === -Infinity) return;
    this.unsnappedX[this.add(x, y)] = cell.fromX + unsnappedX + Math.abs(x) * PUSH_ERROR + cell.error;
  }

  private add(x: number, y: number): number {
    this.xs[this.count] = x;
    this.ys[this.count] = y;
    this.places[y * this.span + x - this.corner] = this.count;
    return this.count++;
  }

  /** The move's place in the list, or -1. `places` is never cleared, so an entry counts only if the list agrees. */
  private find(x: number, y: number): number {
    const place = this.places[y * this.span + x - this.corner];
    return place < this.count && this.xs[place] === x && this.ys[place] === y ? place : -1;
  }

  private isWanted(x: number, y: number): boolean {
    if (x * x + y * y < this.floor) return false;
    const at = this.grid.indexOf(x, y);
    return this.taken === undefined || (this.taken[at >> 5] & (1 << (at & 31))) === 0;
  }

  wants({ box, slowest, fastest }: PushCurve): boolean {
    const { cell } = this;
    const { fromX, fromY, error, radius } = cell;
    this.work += CURVE_WORK;
    if ((fastest + 2 * radius) * (fastest + 2 * radius) < this.floor) return false;
    if (box[1] - box[0] > WIDEST_BOX || box[3] - box[2] > WIDEST_BOX) return true;
    const left = cell.snap(fromX + box[0] - error);
    const right = cell.snap(fromX + box[1] + error);
    const top = cell.snap(fromY + box[3] + error);
    for (let y = cell.snap(fromY + box[2] - error); y <= top; y++) {
      for (let x = left; x <= right; x++) {
        if (!this.isWanted(x, y)) continue;
        const place = this.find(x, y);
        if (place >= 0 && !this.tracksX) continue;
        cell.place(x, y);
        if (place >= 0 && this.unsnappedX[place] >= fromX + Math.min(cell.right, box[1] + error)) continue;
        if (cell.hasSpeed(slowest, fastest)) return true;
      }
    }
    return false;
  }

  visit(curve: PushCurve, yawIndex: number): void {
    const { cell } = this;
    const { fromX, fromY, error } = cell;
    const right = cell.snap(fromX + curve.x + error);
    const top = cell.snap(fromY + curve.y + error);
    for (let y = cell.snap(fromY + curve.y - error); y <= top; y++) {
      for (let x = cell.snap(fromX + curve.x - error); x <= right; x++) {
        if (!this.isWanted(x, y)) continue;
        cell.place(x, y);
        const unsnappedX = fromX + Math.min(cell.right, curve.x + CURVE_PRECISION);
        const place = this.find(x, y);
        if (place >= 0) this.unsnappedX[place] = Math.max(unsnappedX, this.unsnappedX[place]);
        else if (cell.contains(curve.x, curve.y, -2 * error) || this.roundingCheck(cell, curve.keys, yawIndex)) {
          this.unsnappedX[this.add(x, y)] = unsnappedX;
        }
      }
    }
  }
}

/** The side of a square that holds all the moves of one velocity, and the boxes in which curves are looked for. */
export function spanOf(pushes: readonly PushLaw[]): number {
  return 2 * Math.ceil(Math.max(...pushes.map((law) => law.brakeStep + law.turn))) + 17;
}
