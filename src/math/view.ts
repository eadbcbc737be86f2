import { Angle, sinCos } from './angle.ts';

/** Quake games send each view angle as 16 bits. */
const UNITS_PER_TURN = 65536;

/** One such unit, in degrees. */
export const ANGLE_STEP: number = 360 / UNITS_PER_TURN;

/** The float32 sine and cosine of every 16-bit angle, each worked out when it is first needed. */
export class AngleTable {
  /** Sine, then cosine, at the index that `find` returns. */
  readonly values: Float32Array = new Float32Array(2 * UNITS_PER_TURN);
  private readonly angle: Angle = new Angle();
  private readonly roundsRadians: boolean;

  /** Engines differ in whether radians pass through a float32 on the way to the sine. */
  constructor(radians: 'float32' | 'double') {
    this.roundsRadians = radians === 'float32';
  }

  /** `units` is signed: -32768 to 32767. */
  find(units: number): number {
    const at = 2 * (units & (UNITS_PER_TURN - 1));
    if (this.values[at + 1] === 0) this.fill(units, at);
    return at;
  }

  private fill(units: number, at: number): void {
    const { angle, values } = this;
    const radians = units * ANGLE_STEP * ((2 * Math.PI) / 360);
    angle.radians = this.roundsRadians ? Math.fround(radians) : radians;
    sinCos(angle);
    values[at] = angle.sin;
    values[at + 1] = angle.cos;
  }
}
