import { DOUBLE } from '../../math/scalar.ts';
import { type PushLaw, pushLaw } from '../../movement/limits.ts';
import type { Problem } from '../straight/problem.ts';
import type { Cell } from './cell.ts';
import { curveOfKeys, type RoundingCheck } from './keys.ts';
import type { CurveVisitor, PushCurve } from './push-curve.ts';

/** The game's projection on the wish errs by less than this share of the speeds in it. */
const PROJECTION_ERROR = 1 / (1 << 21);
/** The share of the speed by which a point of a curve errs: through the projection, the wish and air control. */
export const CURVE_ERROR: number = 2 * PROJECTION_ERROR;
/** How closely `rightmost` is found where no formula gives it, in units/s. */
const PRECISION = 1 / 32;
/** A stretch of an edge this short that may touch counts as touching. */
const SHORTEST = 1e-6;

/**
 * Every push that a law allows at any strength and any angle, as a region around the velocity v before
 * it. A push d is no longer than the step, and stops at the wish speed w: |d|² + v·d ≤ w|d|. The region
 * holds the way back to zero from each of its points, so it touches a box only if it touches a side that faces zero.
 */
export class PushRegion implements CurveVisitor {
  /** The furthest that a push reaches. */
  readonly radius: number;
  /** After `findRightmost`: no push into the cell has a greater x. */
  rightmost: number = DOUBLE;
  private readonly law: PushLaw;
  private readonly cell: Cell;
  /** Where the strongest keys are few: their pushes, and all the weaker ones. */
  private readonly strongest: readonly PushCurve[];
  private readonly weaker: PushRegion | undefined;
  private readonly roundingCheck: RoundingCheck | undefined;
  private isHit = false;
  private curveError: number = DOUBLE;
  private wishspeed: number = DOUBLE;
  // The side under test lies at `across` on one axis, and runs along the other. The velocity is split likewise.
  private across: number = DOUBLE;
  private fromAcross: number = DOUBLE;
  private fromAlong: number = DOUBLE;
  private from: number = DOUBLE;
  private to: number = DOUBLE;

  constructor(problem: Problem, law: PushLaw, cell: Cell, roundingCheck?: RoundingCheck) {
    const { wishspeed, step, brakeWishspeed, brakeStep, strongest } = law;
    this.law = law;
    this.cell = cell;
    this.roundingCheck = strongest?.isComplete ? roundingCheck : undefined;
    this.radius = brakeStep;
    this.strongest = strongest?.keys.map((keys) => curveOfKeys(problem, keys, cell)) ?? [];
    if (strongest === undefined) return;
    const { rest } = strongest;
    const weaker = pushLaw(wishspeed * rest, step * rest, brakeWishspeed * rest, brakeStep * rest);
    this.weaker = new PushRegion(problem, weaker, cell);
  }

  /** Call it when the cell has a new `fromX` and `fromY`. */
  begin(): this {
    const { wishspeed } = this.law;
    const size = wishspeed + Math.abs(this.cell.fromX) + Math.abs(this.cell.fromY);
    this.wishspeed = wishspeed + size * PROJECTION_ERROR;
    this.curveError = size * CURVE_ERROR;
    this.weaker?.begin();
    return this;
  }

  /** Whether a push may lead into the cell. */
  reaches(): boolean {
    if (!this.touches()) return false;
    if (this.weaker === undefined || this.weaker.touches()) return true;
    this.isHit = false;
    for (let at = 0; at < this.strongest.length && !this.isHit; at++) this.strongest[at].scan(this);
    return this.isHit;
  }

  wants({ box }: PushCurve): boolean {
    return !this.isHit && this.cell.overlaps(box, this.curveError);
  }

  visit({ x, y, keys }: PushCurve, yawIndex: number): void {
    const { cell, curveError, roundingCheck } = this;
    if (this.isHit || !cell.contains(x, y, curveError)) return;
    this.isHit = roundingCheck === undefined || cell.contains(x, y, -curveError) || roundingCheck(cell, keys, yawIndex);
  }

  private touches(): boolean {
    const { left, right, bottom, top, fromX, fromY } = this.cell;
    const x = left > 0 ? left : right < 0 ? right : 0;
    const y = bottom > 0 ? bottom : top < 0 ? top : 0;
    if (x * x + y * y > this.radius * this.radius) return false;
    if (x === 0 && y === 0) return true;
    if (x !== 0) {
      this.across = x;
      this.fromAcross = fromX;
      this.fromAlong = fromY;
      this.from = bottom;
      this.to = top;
      if (this.touchesSide()) return true;
    }
    if (y === 0) return false;
    this.across = y;
    this.fromAcross = fromY;
    this.fromAlong = fromX;
    this.from = left;
    this.to = right;
    return this.touchesSide();
  }

  /** For a cell that is touched. */
  findRightmost(): void {
    const { cell, radius } = this;
    const { left, right, bottom, top } = cell;
    const y = bottom > 0 ? bottom : top < 0 ? top : 0;
    let low = left;
    let high = Math.min(right, Math.sqrt(radius * radius - y * y));
    // Most often the step's circle or the cell's own side decides, and the first try settles it.
    for (cell.left = high - SHORTEST; high - low > PRECISION; cell.left = (low + high) / 2) {
      if (this.touches()) low = cell.left;
      else high = cell.left;
    }
    cell.left = left;
    this.rightmost = high;
  }

  private touchesSide(): boolean {
    const { law, across } = this;
    if (law.brakeStep > law.step && (this.fromAcross !== 0 || this.fromAlong !== 0)) {
      const half = Math.sqrt(law.brakeStep * law.brakeStep - across * across);
      const end = this.fromAlong > 0 ? Math.max(this.from, -half) : Math.min(this.to, half);
      const behind =
        across * this.fromAcross + end * this.fromAlong <= (this.wishspeed - law.wishspeed) * law.brakeStep;
      if (behind && this.from <= half && this.to >= -half) return true;
    }
    const square = law.step * law.step - across * across;
    if (square < 0) return false;
    const half = Math.sqrt(square);
    if (this.from < -half) this.from = -half;
    if (this.to > half) this.to = half;
    return this.from <= this.to && this.dipsUnderCap();
  }

  /** Along a side, the excess over the cap curves upwards no more than t² does, which limits its dip between two ends. */
  private dipsUnderCap(): boolean {
    const { from, to, across, fromAlong, wishspeed } = this;
    const fixed = across * (across + this.fromAcross);
    const atFrom = fixed + from * (from + fromAlong) - wishspeed * Math.sqrt(across * across + from * from);
    const atTo = fixed + to * (to + fromAlong) - wishspeed * Math.sqrt(across * across + to * to);
    const least = atFrom < atTo ? atFrom : atTo;
    if (least <= 0) return true;
    if (4 * least > (to - from) * (to - from)) return false;
    if (to - from < SHORTEST) return true;
    this.to = (from + to) / 2;
    if (this.dipsUnderCap()) return true;
    this.from = (from + to) / 2;
    this.to = to;
    return this.dipsUnderCap();
  }
}
