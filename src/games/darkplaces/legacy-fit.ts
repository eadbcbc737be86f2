// How wishdir 0.1.0 fitted brushes. It is not the engine's way, and is kept so that the runs it stored still verify.

import { FaceCutter } from '../../collision/brush/face-cutter.ts';
import type { FitRule } from './fitted-brushes.ts';

const HUGE = 1 << 26;

class LegacyCutter extends FaceCutter {
  protected override fewestCorners = 0;

  /** The square is larger than any world, and is seen along the axis that its plane faces most. */
  protected override startSquare(at: number): void {
    const { corners } = this;
    const { planes } = this.solids;
    let main = 0;
    for (let axis = 1; axis < 3; axis++) if (Math.abs(planes[at + axis]) > Math.abs(planes[at + main])) main = axis;
    const across = (main + 1) % 3;
    const along = (main + 2) % 3;
    for (let corner = 0; corner < 4; corner++) {
      const u = corner < 2 ? -HUGE : HUGE;
      const v = corner === 0 || corner === 3 ? -HUGE : HUGE;
      corners[3 * corner + across] = u;
      corners[3 * corner + along] = v;
      corners[3 * corner + main] =
        (planes[at + 3] - u * planes[at + across] - v * planes[at + along]) / planes[at + main];
    }
  }
}

export const legacyFit: FitRule = {
  Cutter: LegacyCutter,
  distinct: 0,
  mostGrowth: 1 / 1024,
  leavesOut: () => false,
  fitted: new WeakMap(),
};
