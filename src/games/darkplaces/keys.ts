import { atan2Of } from '../../math/arctangent.ts';
import { powOf } from '../../math/exponential.ts';
import { DOUBLE, Scalar, type ScalarRef } from '../../math/scalar.ts';
import type { Input } from '../../movement/command.ts';
import type { Tuning } from './tuning.ts';

const f = Math.fround;

const DEGREES_PER_RADIAN = f(180 / Math.PI);
const PER_45_DEGREES = f(1 / 45);
const HALF_ROOT_TWO = f(Math.SQRT1_2);

// The bits of sv_aircontrol_flags.
const CONTROL_BACKWARDS = 1;
const CONTROL_SIDEWAYS = 2;

/** The movement keys, and all that follows from them and the settings alone. It is kept until they change. */
export class MoveKeys {
  /** In units/s. */
  readonly forward: Scalar = new Scalar();
  readonly right: Scalar = new Scalar();
  /** 1 for a side key alone, falling to 0 at the diagonals. */
  readonly strafity: Scalar = new Scalar();
  /** The air's wish speed cap and `sv_airaccel_qw`, blended towards their strafing values. */
  airSpeed: number = DOUBLE;
  qw: number = DOUBLE;
  /** The weight of air control, which acts only above 0. */
  control: number = DOUBLE;

  private readonly tuning: Tuning;
  private pressedForward: number = Number.NaN;
  private pressedRight: number = Number.NaN;
  /** Where the keys point, in degrees: 0 is forward and 90 right. */
  private heading: number = DOUBLE;
  private readonly blended: Scalar = new Scalar();
  private readonly strafing: Scalar = new Scalar();

  constructor(tuning: Tuning) {
    this.tuning = tuning;
  }

  read(input: Input): void {
    if (input.forward === this.pressedForward && input.right === this.pressedRight) return;
    const { keySpeed, snapsKeys } = this.tuning;
    this.pressedForward = input.forward;
    this.pressedRight = input.right;
    // They travel as whole numbers. Adding zero turns -0 into 0.
    this.forward.value = Math.sign(input.forward) * Math.floor(Math.abs(input.forward) * keySpeed + 0.5) + 0;
    this.right.value = Math.sign(input.right) * Math.floor(Math.abs(input.right) * keySpeed + 0.5) + 0;
    if (snapsKeys) this.snapKeys();
    this.heading = f(DEGREES_PER_RADIAN * f(atan2Of(this.right, this.forward).value));
    this.weighControl();
    this.blendStrafing();
  }

  /** Moves `value` towards `strafing` by `strafity`, geometrically. */
  blend(value: Scalar, strafing: ScalarRef): void {
    const from = value.value;
    const to = strafing.value;
    const share = this.strafity.value;
    if (share === 0) return;
    const ratio = Math.abs(f(to / from));
    // A `from` so small that the ratio overflows counts as 0.
    if (!Number.isFinite(ratio)) value.value = share < 1 ? 0 : to;
    else if (to === 0) value.value = 0;
    else {
      value.value = ratio;
      value.value = f(from * f(powOf(value, this.strafity).value));
    }
  }

  /** Races allow only the eight directions of a keyboard, though at any strength. */
  private snapKeys(): void {
    const ahead = Math.abs(this.forward.value);
    const aside = Math.abs(this.right.value);
    if (ahead === 0 || aside === 0 || ahead === aside) return;
    const strength = f(Math.sqrt(f(f(ahead * ahead) + f(aside * aside))));
    const keepsForward = aside < 2 * ahead;
    const keepsRight = ahead < 2 * aside;
    const each = keepsForward && keepsRight ? f(HALF_ROOT_TWO * strength) : strength;
    this.forward.value = keepsForward ? Math.sign(this.forward.value) * each : 0;
    this.right.value = keepsRight ? Math.sign(this.right.value) * each : 0;
  }

  /** 1 when the keys point in a direction, falling to 0 at 45° off it. */
  private closeness(degrees: number): ScalarRef {
    const turn = f(degrees - this.heading);
    const off = turn > 180 ? f(turn - 360) : turn < -180 ? f(turn + 360) : turn;
    const idle = this.forward.value === 0 && this.right.value === 0;
    this.blended.value = idle ? 0 : Math.max(0, f(1 - Math.abs(f(off * PER_45_DEGREES))));
    return this.blended;
  }

  private weighControl(): void {
    const flags = this.tuning.airControlFlags;
    this.strafity.value = f(this.closeness(-90).value + this.closeness(90).value);
    let closeness = this.closeness(0).value;
    if (flags & CONTROL_BACKWARDS) closeness = f(closeness + this.closeness(180).value);
    if (flags & CONTROL_SIDEWAYS) closeness = f(closeness + this.strafity.value);
    this.control = this.tuning.airControl === 0 ? 0 : f(2 * closeness - 1);
  }

  private blendStrafing(): void {
    const { tuning, blended, strafing } = this;
    blended.value = tuning.maxAirSpeed;
    strafing.value = tuning.maxAirStrafeSpeed;
    if (strafing.value !== 0) this.blend(blended, strafing);
    this.airSpeed = blended.value;

    this.qw = tuning.airQw;
    if (tuning.airStrafeQw === 0) return;
    blended.value = f(1 - Math.abs(tuning.airQw));
    strafing.value = f(1 - Math.abs(tuning.airStrafeQw));
    this.blend(blended, strafing);
    const nearer = this.strafity.value > 0.5 ? tuning.airStrafeQw : tuning.airQw;
    this.qw = (nearer < 0 ? -1 : 1) * f(1 - blended.value);
  }
}
