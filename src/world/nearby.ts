import { touches } from './box-index.ts';
import { buildWorld } from './builder.ts';
import { Contents, type World } from './world.ts';

const BLOCKING = Contents.blocking;
const LIQUID = Contents.liquid;

/** Sweeps treat solids as a little larger than their bounds, by less than this. */
const SKIN = 1;
const SMALLEST_MARGIN = 4;
const LARGEST_MARGIN = 512;
/** The margin adapts to keep the list between these lengths: long lists slow each sweep, short ones go stale sooner. */
const FEW = 4;
const MANY = 16;
/** A list made for a query longer than this serves only that query. */
const LONG_QUERY = 256;

/** Stands in until the first query names a world. */
export const NOWHERE: World = /* @__PURE__ */ buildWorld([], []);

/** Solid numbers in rising order, in an array that only ever grows. */
class SolidList {
  ids: Int32Array = new Int32Array(MANY);
  count = 0;

  add(solid: number): void {
    if (this.count === this.ids.length) {
      const longer = new Int32Array(2 * this.count);
      longer.set(this.ids);
      this.ids = longer;
    }
    this.ids[this.count++] = solid;
  }

  /** A Shell sort: the built-in one would need a new view of the array each time. */
  sort(): void {
    const { ids, count } = this;
    for (let gap = (count / 3) | 1; ; gap = (gap / 3) | 1) {
      for (let next = gap; next < count; next++) {
        const id = ids[next];
        let at = next;
        for (; at >= gap && ids[at - gap] > id; at -= gap) ids[at] = ids[at - gap];
        ids[at] = id;
      }
      if (gap === 1) return;
    }
  }
}

/**
 * The solids around one player. A player moves a few units a tick, so one search of the index serves
 * dozens of sweeps. The lists always include every solid that a query touches, so they never change a result.
 */
export class Nearby {
  /** The box of the coming query: the lowest x, y, z, then the highest. Fill it, then call `cover`. */
  readonly box: Float32Array = new Float32Array(6);
  readonly blocking: SolidList = new SolidList();
  readonly liquids: SolidList = new SolidList();
  private world: World = NOWHERE;
  private readonly region: Float32Array = new Float32Array(6);
  private margin = 32;

  /** Makes sure that the lists hold every solid of `world` within one unit of `box`. */
  cover(world: World): void {
    const { box, region } = this;
    const covered =
      box[0] >= region[0] &&
      box[1] >= region[1] &&
      box[2] >= region[2] &&
      box[3] <= region[3] &&
      box[4] <= region[4] &&
      box[5] <= region[5];
    if (!covered || world !== this.world) this.refill(world);
  }

  private refill(world: World): void {
    const { box, region, margin } = this;
    let longest = 0;
    for (let axis = 0; axis < 3; axis++) {
      region[axis] = box[axis] - margin - SKIN;
      region[3 + axis] = box[3 + axis] + margin + SKIN;
      longest = Math.max(longest, box[3 + axis] - box[axis]);
    }
    this.gather(world);
    for (let axis = 0; axis < 3; axis++) {
      region[axis] += SKIN;
      region[3 + axis] -= SKIN;
    }

    this.world = longest > LONG_QUERY ? NOWHERE : world;
    if (this.blocking.count > MANY) this.margin = Math.max(SMALLEST_MARGIN, margin >> 1);
    else if (this.blocking.count < FEW) this.margin = Math.min(LARGEST_MARGIN, margin << 1);
  }

  private gather(world: World): void {
    const { region, blocking, liquids } = this;
    const { bounds, skip, firstItem, items } = world.index;
    blocking.count = 0;
    liquids.count = 0;
    for (let node = 0; node < skip.length; ) {
      if (!touches(region, bounds, 6 * node)) {
        node = skip[node];
        continue;
      }
      for (let at = firstItem[node]; at < firstItem[node + 1]; at++) {
        const solid = items[at];
        if (!touches(region, world.bounds, 6 * solid)) continue;
        if (world.contents[solid] & BLOCKING) blocking.add(solid);
        if (world.contents[solid] & LIQUID) liquids.add(solid);
      }
      node++;
    }
    blocking.sort();
  }
}
