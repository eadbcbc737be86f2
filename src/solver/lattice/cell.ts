import type { Snap } from '../../movement/game.ts';
import type { Medium } from '../limit.ts';

/** One float32 rounding moves a number by no more than this share of it. */
export const ROUNDING: number = 1 / (1 << 24);
/** On the ground, the sum of velocity and push is also normalised and scaled back, which rounds three times more. */
const GROUND_ROUNDINGS = 4.01;

/** The velocities that snap to one whole-number velocity, as a box around the velocity that the push met. */
export class Cell {
  x = 0;
  y = 0;
  left = 0.5;
  right = 0.5;
  bottom = 0.5;
  top = 0.5;
  /** The velocity that the push met: after friction. */
  fromX = 0.5;
  fromY = 0.5;
  /** Each box is wider by this on every side, for the error in the push itself. */
  error = 0.5;
  /** No velocity lies further from the one that it snaps to, along an axis. */
  readonly radius: number;
  private readonly truncates: boolean;
  /**
   * The share of its size by which rounding moves a side outwards, if a velocity right on that side belongs to
   * the cell and if it does not. In the air the sum is rounded just once, so the second kind moves inwards.
   */
  private readonly closed: number;
  private readonly open: number;

  constructor(snap: Snap, medium: Medium) {
    this.truncates = snap === 'truncate';
    this.radius = this.truncates ? 1.125 : 0.625;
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

  /** Of the velocities in the box. */
  get leastSpeed(): number {
    const x = Math.max(0, this.fromX + this.left, -this.fromX - this.right);
    const y = Math.max(0, this.fromY + this.bottom, -this.fromY - this.top);
    return Math.sqrt(x * x + y * y);
  }

  get mostSpeed(): number {
    const x = Math.max(this.fromX + this.right, -this.fromX - this.left);
    const y = Math.max(this.fromY + this.top, -this.fromY - this.bottom);
    return Math.sqrt(x * x + y * y);
  }

  /** Whether the box comes within `margin` of another. */
  meets(left: number, right: number, bottom: number, top: number, margin: number): boolean {
    return (
      left - margin <= this.right &&
      right + margin >= this.left &&
      bottom - margin <= this.top &&
      top + margin >= this.bottom
    );
  }

  snap(value: number): number {
    return (this.truncates ? value : Math.round(value)) | 0;
  }

  /** A tie goes to the even number. */
  private upperSide(whole: number): number {
    const side = whole + (this.truncates ? (whole < 0 ? 0 : 1) : 0.5);
    const isClosed = this.truncates ? whole < 0 : (whole & 1) === 0;
    return side + Math.abs(side) * (isClosed ? this.closed : this.open);
  }
}
