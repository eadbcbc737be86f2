import { hypot } from '../../math/functions.ts';
import type { Game } from '../../movement/game.ts';
import type { SpeedLimit } from '../limit.ts';

/**
 * Stands in for the moves of a game with air control, which are too many to list. In each row that a tick can
 * reach, it gives the greatest x that the speed limit allows. For distance along +x, that beats all the row's others.
 */
export class OuterMoves {
  count = 0;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  private readonly limit: SpeedLimit;
  /** How far snapping can move a velocity away from zero, along an axis. */
  private readonly rounding: number;
  private readonly rows: number;
  private y = 0;
  private speed = 0.5;

  constructor(game: Game, limit: SpeedLimit) {
    this.limit = limit;
    this.rounding = game.snap === 'nearest' ? 0.5 : 0;
    this.rows = Math.ceil(limit.limits.air[0].reach) + 1;
    this.xs = new Int32Array(2 * this.rows + 1);
    this.ys = new Int32Array(2 * this.rows + 1);
  }

  from(x: number, y: number): void {
    this.y = y;
    this.speed = this.limit.stride('air', hypot(x, y)) / this.limit.limits.air[0].seconds;
  }

  list(): void {
    const { rows, speed, rounding } = this;
    this.count = 0;
    for (let y = Math.max(0, this.y - rows); y <= this.y + rows && y - rounding <= speed; y++) {
      const across = Math.max(0, y - rounding);
      this.xs[this.count] = Math.floor(Math.sqrt(speed * speed - across * across) + rounding);
      this.ys[this.count++] = y;
    }
  }
}
