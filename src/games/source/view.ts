import { Angle, sinCos } from '../../math/angle.ts';
import { Scalar, type ScalarRef } from '../../math/scalar.ts';
import { type Vec3, vec3 } from '../../math/vec3.ts';
import type { SourcePlayer } from './player.ts';

const f = Math.fround;
const answer = new Scalar();

const RADIANS_PER_DEGREE = f(f(Math.PI) / 180);
/** The game's client lets nobody look further up or down. */
const PITCH_LIMIT = 89;
const FLOAT_EPSILON = 1 / 8388608;

/** The view vectors. A sine is worked out again only when its angle has changed. */
export class View {
  readonly forward: Vec3 = vec3();
  readonly right: Vec3 = vec3();
  private readonly pitch: Angle = new Angle();
  private readonly yaw: Angle = new Angle();

  look({ input, cmd }: SourcePlayer): void {
    const { pitch, yaw, forward, right } = this;
    const degrees = input.pitch > PITCH_LIMIT ? PITCH_LIMIT : input.pitch < -PITCH_LIMIT ? -PITCH_LIMIT : input.pitch;
    const pitchRadians = f(f(degrees) * RADIANS_PER_DEGREE);
    const yawRadians = f(cmd.yaw * RADIANS_PER_DEGREE);
    if (pitchRadians !== pitch.radians) {
      pitch.radians = pitchRadians;
      sinCos(pitch);
    }
    if (yawRadians !== yaw.radians) {
      yaw.radians = yawRadians;
      sinCos(yaw);
    }
    forward[0] = f(pitch.cos) * f(yaw.cos);
    forward[1] = f(pitch.cos) * f(yaw.sin);
    forward[2] = -pitch.sin;
    right[0] = yaw.sin;
    right[1] = -yaw.cos;
  }
}

/** Normalises in place and answers the length. Source pads the divisor, so even a unit vector changes. */
export function normalize(a: Vec3): ScalarRef {
  const x = a[0];
  const y = a[1];
  const z = a[2];
  const length = f(Math.sqrt(f(f(f(x * x) + f(y * y)) + f(z * z))));
  const reciprocal = f(1 / f(length + FLOAT_EPSILON));
  a[0] = x * reciprocal;
  a[1] = y * reciprocal;
  a[2] = z * reciprocal;
  answer.value = length;
  return answer;
}

/** Points `push.wishdir` where the keys ask, level, and leaves their length in `push.wishspeed`. */
export function findFlatWish(p: SourcePlayer): void {
  const { push, forwardMove, rightMove, onGround } = p;
  const { forward, right } = p.view;
  let x = 0;
  let y = 0;
  // On the ground the game normalises only a vector that it had to flatten.
  if (forwardMove !== 0) {
    const length = f(Math.sqrt(f(f(forward[0] * forward[0]) + f(forward[1] * forward[1]))));
    const reciprocal = onGround && forward[2] === 0 ? 1 : f(1 / f(length + FLOAT_EPSILON));
    x = f(f(forward[0] * reciprocal) * forwardMove);
    y = f(f(forward[1] * reciprocal) * forwardMove);
  }
  if (rightMove !== 0) {
    const length = f(Math.sqrt(f(f(right[0] * right[0]) + f(right[1] * right[1]))));
    const reciprocal = onGround ? 1 : f(1 / f(length + FLOAT_EPSILON));
    x += f(f(right[0] * reciprocal) * rightMove);
    y += f(f(right[1] * reciprocal) * rightMove);
  }
  push.wishdir[0] = x;
  push.wishdir[1] = y;
  push.wishdir[2] = 0;
  const length = normalize(push.wishdir).value;
  push.wishspeed = length < p.topSpeed ? length : p.topSpeed;
}

/** The wish of a swimmer or climber, which follows the view up and down. It is not normalised. */
export function findFreeWish(out: Vec3, { view, forwardMove, rightMove }: SourcePlayer): void {
  const { forward, right } = view;
  out[0] = f(forward[0] * forwardMove) + f(right[0] * rightMove);
  out[1] = f(forward[1] * forwardMove) + f(right[1] * rightMove);
  out[2] = forward[2] * forwardMove;
}
