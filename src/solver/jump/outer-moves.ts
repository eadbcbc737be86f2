import { hypot } from '../../math/functions.ts';
import type { MoveLister } from '../lattice/move-table.ts';
import type { SpeedLimit } from '../limit.ts';

/**
 * Stands in for the moves of a game with air control, which are too many to list. In each row that a tick can
 * reach, it gives the greatest x that the speed limit allows. For distance along +x, that beats all the row's others.
 */
export class OuterMoves implements MoveLister {
  count = 0;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  private readonly limit: SpeedLimit;
  private readonly rows: number;

  constructor(limit: SpeedLimit) {
    this.limit = limit;
    this.rows = Math.ceil(limit.limits.air[0].reach) + 1;
    this.xs = new Int32Array(2 * this.rows + 1);
    this.ys = new Int32Array(2 * this.rows + 1);
  }

  listFrom(fromX: number, fromY: number): void {
    const { limit, rows } = this;
    const { maxGain } = limit.snap;
    const speed = limit.stride('air', hypot(fromX, fromY)) / limit.limits.air[0].seconds;
    this.count = 0;
    for (let y = Math.max(0, fromY - rows); y <= fromY + rows && y - maxGain <= speed; y++) {
      const across = Math.max(0, y - maxGain);
      this.xs[this.count] = Math.floor(Math.sqrt(speed * speed - across * across) + maxGain);
      this.ys[this.count++] = y;
    }
  }
}
