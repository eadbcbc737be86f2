import type { Command } from 'wishdir';
import { wrapDegrees, type Zones, zoneAt } from 'wishdir/strafe';

/** The share of the way from the best angle to the edge of the gain, on either side, that still counts as good. */
const GOOD_SHARE = 0.4;

export interface Advice {
  readonly kind: 'move' | 'keys' | 'faster' | 'good' | 'slower';
  /** 1 if the player is strafing to the left, and -1 to the right. */
  readonly side: 1 | -1;
  /** The good yaws, in degrees to the left of the view. */
  readonly from: number;
  readonly to: number;
}

/** What a beginner should do with the mouse. */
export function advise(zones: Zones, { yaw = 0, forward = 0, right = 0 }: Command): Advice {
  const off = wrapDegrees(yaw - zones.ahead);
  // A side key says which way the player means to turn, unless they are clearly strafing to the other side.
  const side = (right !== 0 && Math.abs(off) < 20 ? right < 0 : off >= 0) ? 1 : -1;
  const best = Math.abs(wrapDegrees((side > 0 ? zones.left : zones.right).best.yaw - zones.ahead));
  const edges = zones.zones
    .filter(({ kind }) => kind === 'gain' || kind === 'best')
    .flatMap(({ from, to }) => [side * (from - zones.ahead), side * (to - zones.ahead)]);
  const inner = edges.filter((edge) => edge > 0);
  const nearEdge = inner.length % 2 === 1 ? 0 : Math.min(best, ...inner);
  const near = best + (nearEdge - best) * GOOD_SHARE;
  const far = best + (Math.max(best, ...inner) - best) * GOOD_SHARE;
  const angle = side * off;

  let kind: Advice['kind'] = angle < near ? 'faster' : angle > far ? 'slower' : 'good';
  if (zoneAt(zones.zones, yaw).kind === 'best') kind = 'good';
  if (right === 0 && kind !== 'good') kind = 'keys';
  if (right === 0 && forward === 0) kind = 'move';
  const [a, b] = [side * near - off, side * far - off];
  return { kind, side, from: Math.min(a, b), to: Math.max(a, b) };
}
