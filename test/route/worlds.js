import { boxPlanes, brushWorld } from '../../src/index.ts';

export const block = (min, max, more = {}) => ({ planes: boxPlanes(min, max), ...more });

/** A yard cut by a wall with one door far to the side, then a pit with no bottom, then a ledge that takes a jump. */
export const yardBrushes = [
  block([-200, -300, -64], [500, 300, 0]),
  block([200, -300, 0], [216, 180, 400]),
  block([640, -300, -64], [1000, 300, 0]),
  block([860, -300, 0], [1000, 300, 36]),
];

export const yard = brushWorld({ brushes: yardBrushes });
