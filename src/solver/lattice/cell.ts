import { DOUBLE } from '../../math/scalar.ts';
import type { SnapRule } from '../../movement/snap.ts';
import type { Medium } from '../limit.ts';

/** One float32 rounding moves a number by no more than this share of it. */
export const ROUNDING: number = 1 / (1 << 24);
/** On the ground, the sum of velocity and push is also normalised and scaled back, which rounds three times more. */
const GROUND_ROUNDINGS = 4.01;
/** More than float32 rounding and `error` together ever add to a cell. */
const MOST_ERROR = 1 / 8;

/** The velocities that snap to one whole-number velocity, as a box relative to the velocity before the push. */
export class Cell {
  x = 0;
  y = 0;
  left: number = DOUBLE;
  right: number = DOUBLE;
  bottom: number = DOUBLE;
  top: number = DOUBLE;
  /** The velocity before the push, and after friction. */
  fromX: number = DOUBLE;
  fromY: number = DOUBLE;
  /** Each box is wider by this on every side, for the error in the push itself. */
  error: number = DOUBLE;
  /** No velocity lies further from the one that it snaps to, along an axis. */
  readonly radius: number;
  private readonly rule: SnapRule;
  /**
   * The share of its size by which rounding moves a side outwards, if a velocity right on that side belongs to
   * the cell and if it does not. In the air the sum is rounded just once, so the second kind moves inwards.
   */
  private readonly closed: number;
  private readonly open: number;

  constructor(rule: SnapRule, medium: Medium) {
    this.rule = rule;
    this.radius = rule.maxError + MOST_ERROR;
    this.closed = medium === 'air' ? ROUNDING : GROUND_ROUNDINGS * ROUNDING;
    this.open = medium === 'air' ? -ROUNDING / 2 : this.closed;
  }

  place(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.left = -this.upperSide(-x) - this.fromX - this.error;
    this.right = this.upperSide(x) - this.fromX + this.error;
    this.bottom = -this.upperSide(-y) - this.fromY - this.error;
    this.top = this.upperSide(y) - this.fromY + this.error;
  }

  /** Whether a velocity in the box has a speed between these two. */
  hasSpeed(slowest: number, fastest: number): boolean {
    const nearX = Math.max(0, this.fromX + this.left, -this.fromX - this.right);
    const nearY = Math.max(0, this.fromY + this.bottom, -this.fromY - this.top);
    const farX = Math.max(this.fromX + this.right, -this.fromX - this.left);
    const farY = Math.max(this.fromY + this.top, -this.fromY - this.bottom);
    return Math.sqrt(nearX * nearX + nearY * nearY) <= fastest && Math.sqrt(farX * farX + farY * farY) >= slowest;
  }

  /** Whether the box comes within `margin` of another, given as left, right, bottom and top. */
  overlaps(box: Float64Array, margin: number): boolean {
    const { left, right, bottom, top } = this;
    return box[0] - margin <= right && box[1] + margin >= left && box[2] - margin <= top && box[3] + margin >= bottom;
  }

  contains(x: number, y: number, margin: number): boolean {
    return x - margin <= this.right && x + margin >= this.left && y - margin <= this.top && y + margin >= this.bottom;
  }

  snap(value: number): number {
    return this.rule.round(value) | 0;
  }

  private upperSide(whole: number): number {
    const side = this.rule.edgeAbove(whole);
    return side + Math.abs(side) * (this.rule.includesEdgeAbove(whole) ? this.closed : this.open);
  }
}
