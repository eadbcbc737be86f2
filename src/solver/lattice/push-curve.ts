import { atan2 } from '../../math/functions.ts';
import { DOUBLE } from '../../math/scalar.ts';
import { AngleTable } from '../../math/view.ts';
import type { Command } from '../../movement/command.ts';
import type { PushLaw } from '../../movement/limits.ts';
import { pushLength, speedAfterPush } from '../../movement/push-model.ts';
import type { Cell } from './cell.ts';

export const YAW_STEPS = 65536;
const RADIANS_PER_YAW_STEP = (2 * Math.PI) / YAW_STEPS;
const angles = /* @__PURE__ */ new AngleTable('double');

/** The most that cos² × the wish moves for each radian of the wish: 2/√3, rounded up. */
const CONTROL_RATE = 1.155;
/** A projection below this share of the speed may have either sign in the game. */
const SIGN_ERROR = 1 / (1 << 19);
const DEEPEST = 20;

/** A point of the curve, with the length and the projection of its push. */
type Point = Record<'x' | 'y' | 'amount' | 'projection', number>;

/** Is shown the points of a curve that it wants. */
export interface CurveVisitor {
  /** Whether anything of interest may lie in the curve's `box`. */
  wants(curve: PushCurve): boolean;
  /** Is shown one point, at the curve's `x` and `y`. */
  visit(curve: PushCurve, yawIndex: number): void;
}

/**
 * The pushes of one set of keys, one for each of the 65,536 yaws. It halves ranges of yaws, and drops those
 * that cannot hold what a visitor wants: a stretch of known length lies in an ellipse around its two ends.
 */
export class PushCurve {
  readonly keys: Command;
  x: number = DOUBLE;
  y: number = DOUBLE;
  /** Left, right, bottom and top. Like `x` and `y`, they are relative to the velocity before the push. */
  readonly box: Float64Array = new Float64Array(4);
  /** The least and the most speed there. */
  slowest: number = DOUBLE;
  fastest: number = DOUBLE;
  private readonly law: PushLaw;
  private readonly cell: Cell;
  /** The wish at a yaw of zero. */
  private readonly wishX: number;
  private readonly wishY: number;
  /** One for each depth of the halving. */
  private readonly points = Array.from(
    { length: DEEPEST },
    (): Point => ({ x: DOUBLE, y: DOUBLE, amount: DOUBLE, projection: DOUBLE }),
  );
  private speed: number = DOUBLE;
  /** The projection below which a push brakes. */
  private brakesBelow: number = DOUBLE;

  constructor(law: PushLaw, keys: Command, cell: Cell, wishX: number, wishY: number) {
    this.law = law;
    this.keys = keys;
    this.cell = cell;
    this.wishX = wishX;
    this.wishY = wishY;
  }

  scan(visitor: CurveVisitor): void {
    const { wishX, wishY, law } = this;
    const { fromX, fromY } = this.cell;
    this.speed = Math.sqrt(fromX * fromX + fromY * fromY);
    this.brakesBelow = 0;
    const ahead = Math.floor(
      atan2(fromY * wishX - fromX * wishY, fromX * wishX + fromY * wishY) / RADIANS_PER_YAW_STEP,
    );
    // Within each half turn the projection only falls or only rises.
    for (let first = ahead + 1 - YAW_STEPS / 2; first <= ahead + 1; first += YAW_STEPS / 2) {
      const last = first + YAW_STEPS / 2 - 1;
      this.visitYaw(visitor, first, 0);
      this.visitYaw(visitor, last, 1);
      this.halve(visitor, first, last, 0, 1, 2);
    }
    if (law.brakeStep === law.step) return;
    // At a right angle, the game's rounding decides whether a push brakes.
    for (let choice = 0; choice < 8; choice++) {
      this.brakesBelow = (choice & 1 ? 1 : -1) * this.speed * SIGN_ERROR;
      this.visitYaw(visitor, ahead + (choice & 2 ? 1 : 0) + (choice & 4 ? YAW_STEPS / 4 : -YAW_STEPS / 4), 0);
    }
  }

  /** The two ends have been shown, and are kept as the points `from` and `to`. */
  private halve(visitor: CurveVisitor, first: number, last: number, from: number, to: number, free: number): void {
    if (last - first < 2) return;
    this.enclose(last - first, this.points[from], this.points[to]);
    if (!visitor.wants(this)) return;
    const middle = (first + last) >> 1;
    this.visitYaw(visitor, middle, free);
    this.halve(visitor, first, middle, from, free, free + 1);
    this.halve(visitor, middle, last, free, to, free + 1);
  }

  private enclose(yawSteps: number, from: Point, to: Point): void {
    const { box, speed } = this;
    const { turn } = this.law;
    const radians = yawSteps * RADIANS_PER_YAW_STEP;
    const most = Math.max(from.amount, to.amount);
    const least = Math.min(from.amount, to.amount);
    const highest = Math.max(from.projection, to.projection);
    const lowest = Math.min(from.projection, to.projection);
    // A push of length a leaves speed² + a × (2 × projection + a), which is least where a cancels the projection.
    const cancelling = Math.max(least, Math.min(most, -lowest));
    this.slowest = Math.sqrt(Math.max(0, speed * speed + cancelling * (2 * lowest + cancelling)));
    this.fastest = Math.max(speedAfterPush(speed, most, highest), speedAfterPush(speed, least, highest));
    let length = most - least + most * radians;
    const facing = highest + most;
    if (turn > 0 && facing > 0) {
      // Air control adds its own swing, and passes on the push's: as speed, as direction, and through the cosine.
      const slowest = Math.max(this.slowest, 1e-9);
      const cosine = Math.min(1, facing / slowest);
      length =
        length * (Math.SQRT2 + (2 * turn * cosine) / slowest) + turn * Math.min(CONTROL_RATE, 2 * cosine) * radians;
    }
    const x = to.x - from.x;
    const y = to.y - from.y;
    const halfWidth = Math.sqrt(Math.max(length * length - y * y, x * x)) / 2;
    const halfHeight = Math.sqrt(Math.max(length * length - x * x, y * y)) / 2;
    box[0] = from.x + x / 2 - halfWidth;
    box[1] = from.x + x / 2 + halfWidth;
    box[2] = from.y + y / 2 - halfHeight;
    box[3] = from.y + y / 2 + halfHeight;
  }

  private visitYaw(visitor: CurveVisitor, yawIndex: number, slot: number): void {
    const { law, wishX, wishY } = this;
    const point = this.points[slot];
    const { fromX, fromY } = this.cell;
    const at = angles.find((yawIndex << 16) >> 16);
    const dirX = angles.values[at + 1] * wishX - angles.values[at] * wishY;
    const dirY = angles.values[at] * wishX + angles.values[at + 1] * wishY;
    const projection = fromX * dirX + fromY * dirY;
    const brakes = projection < this.brakesBelow;
    const wishspeed = brakes ? law.brakeWishspeed : law.wishspeed;
    const amount = pushLength(wishspeed, brakes ? law.brakeStep : law.step, projection);
    let x = fromX + amount * dirX;
    let y = fromY + amount * dirY;
    const along = projection + amount;
    if (law.turn > 0 && along > 0) {
      const square = x * x + y * y;
      const swing = (law.turn * along * along) / square;
      x += swing * dirX;
      y += swing * dirY;
      const kept = Math.sqrt(square / (x * x + y * y));
      x *= kept;
      y *= kept;
    }
    this.x = point.x = x - fromX;
    this.y = point.y = y - fromY;
    point.amount = amount;
    point.projection = projection;
    visitor.visit(this, yawIndex);
  }
}
