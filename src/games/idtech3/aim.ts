// From keys and view to a wish: its direction in `push.wishdir`, and the keys' length in `push.wishspeed`.

import { length, normalize } from '../../math/vec3.ts';
import { clip } from './clip.ts';
import type { IdTech3Player } from './player.ts';

const f = Math.fround;

export function viewAxes(p: IdTech3Player): void {
  const { forward, right } = p;
  forward[0] = p.cosPitch * p.cosYaw;
  forward[1] = p.cosPitch * p.sinYaw;
  forward[2] = -p.sinPitch;
  right[0] = p.sinYaw;
  right[1] = -p.cosYaw;
  right[2] = 0;
}

export function aimAlongSlope(p: IdTech3Player): void {
  const { forward, right, forwardMove, rightMove } = p;
  const { wishdir } = p.push;
  viewAxes(p);
  forward[2] = 0;
  clip(forward, forward, p.ground.normal);
  clip(right, right, p.ground.normal);
  normalize(forward);
  normalize(right);
  for (let axis = 0; axis < 3; axis++) wishdir[axis] = f(forward[axis] * forwardMove) + f(right[axis] * rightMove);
  normalizeWish(p);
}

export function normalizeWish({ push, rules }: IdTech3Player): void {
  const root = length(push.wishdir).value;
  const reported = normalize(push.wishdir).value;
  push.wishspeed = rules.reportedLength === 'root' ? root : reported;
}

/** The wish in the air and on level ground. */
export function aimLevel({ push, levelX, levelY, levelLength }: IdTech3Player): void {
  const { wishdir } = push;
  wishdir[0] = levelX;
  wishdir[1] = levelY;
  wishdir[2] = 0;
  push.wishspeed = levelLength;
}

/**
 * Works that wish out ahead of need. Its roots and divisions wait on one another, and the CPU can run the
 * first stages of the tick meanwhile. For the same reason it stays in two dimensions and in locals.
 */
export function prepareLevelAim(p: IdTech3Player): void {
  const { sinYaw, cosYaw, forwardMove, rightMove } = p;
  let x = 0;
  let y = 0;
  if (forwardMove !== 0) {
    const aheadX = f(p.cosPitch * cosYaw);
    const aheadY = f(p.cosPitch * sinYaw);
    const toUnit = f(1 / f(Math.sqrt(f(f(aheadX * aheadX) + f(aheadY * aheadY)))));
    x = f(f(aheadX * toUnit) * forwardMove);
    y = f(f(aheadY * toUnit) * forwardMove);
  }
  if (rightMove !== 0) {
    const toUnit = f(1 / f(Math.sqrt(f(f(sinYaw * sinYaw) + f(cosYaw * cosYaw)))));
    x = f(x + f(f(sinYaw * toUnit) * rightMove));
    y = f(y - f(f(cosYaw * toUnit) * rightMove));
  }
  const square = f(f(x * x) + f(y * y));
  const root = f(Math.sqrt(square));
  const toUnit = square === 0 ? 0 : f(1 / root);
  p.levelX = f(x * toUnit);
  p.levelY = f(y * toUnit);
  p.levelLength = p.rules.reportedLength === 'root' ? root : f(square * toUnit);
}
