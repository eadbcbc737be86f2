import { registers } from '../math/scalar.ts';
import { buildWorld } from './builder.ts';
import { Contents, type World } from './world.ts';

const BLOCKING = Contents.blocking;
const LIQUID = Contents.liquid;

/** Sweeps treat solids as a little larger than their bounds, by less than this. */
const SKIN = 1;
/** How far the close region reaches past a query: a few ticks of running, and a stair up or down. */
const CLOSE_ACROSS = 12;
const CLOSE_UPRIGHT = 24;
/** The wide region's margin adapts to keep its list short: a long one is slow to pick from, a short one soon stale. */
const SMALLEST_MARGIN = 8;
const LARGEST_MARGIN = 1024;
const FEW = 8;
const MANY = 32;
/** A list made for a query longer than this serves only that query. */
const LONG_QUERY = 256;

/** The region being searched, with its skin. */
const searched = registers(6);

/** Stands in until the first query names a world. */
export const NOWHERE: World = /* @__PURE__ */ buildWorld([], []);

/** Solid numbers, in an array that only ever grows. */
class SolidList {
  ids: Int32Array = new Int32Array(16);
  count = 0;

  add(solid: number): void {
    if (this.count === this.ids.length) {
      const longer = new Int32Array(4 * this.count);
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
 * The solids around one player, who moves a few units a tick. One search of the index fills a wide list
 * that lasts for dozens of ticks, and sweeps see only the few close solids picked from it.
 * The lists always include every solid that a query touches, so they never change a result.
 */
export class Nearby {
  /** The box of the coming query: the lowest x, y, z, then the highest. Fill it, then call `cover`. */
  readonly box: Float32Array = new Float32Array(6);
  /** In rising order. */
  readonly blocking: SolidList = new SolidList();
  readonly liquids: SolidList = new SolidList();
  /** Every solid within one unit of `wideRegion`. */
  readonly wide: SolidList = new SolidList();
  readonly wideRegion: Float32Array = new Float32Array(6);
  /** A box that lies wholly in a liquid of the map `poolWorld`. */
  readonly pool: Float32Array = new Float32Array(6);
  poolWorld: World = NOWHERE;
  private readonly closeRegion: Float32Array = new Float32Array(6);
  private world: World = NOWHERE;
  private margin = 32;

  /** Makes sure that `blocking` and `liquids` hold every solid of `world` within one unit of `box`. */
  cover(world: World): void {
    if (!contains(this.closeRegion, this.box) || world !== this.world) this.refill(world);
  }

  private refill(world: World): void {
    const { box, closeRegion, wideRegion, blocking, liquids } = this;
    surround(closeRegion, box, CLOSE_ACROSS, CLOSE_UPRIGHT);
    if (!contains(wideRegion, closeRegion) || world !== this.world) this.search(world);
    searchIn(closeRegion);

    const { bounds, contents } = world;
    const { ids, count } = this.wide;
    blocking.count = 0;
    liquids.count = 0;
    for (let at = 0; at < count; at++) {
      const solid = ids[at];
      if (!isSearched(bounds, 6 * solid)) continue;
      if (contents[solid] & BLOCKING) blocking.add(solid);
      if (contents[solid] & LIQUID) liquids.add(solid);
    }
    if (blocking.count > 1) blocking.sort();
  }

  private search(world: World): void {
    const { box, wideRegion, wide, margin } = this;
    surround(wideRegion, this.closeRegion, margin, margin);
    searchIn(wideRegion);

    const { bounds, skip, firstItem, items } = world.index;
    wide.count = 0;
    for (let node = 0; node < skip.length; ) {
      if (!isSearched(bounds, 6 * node)) {
        node = skip[node];
        continue;
      }
      for (let at = firstItem[node]; at < firstItem[node + 1]; at++) {
        const solid = items[at];
        if (isSearched(world.bounds, 6 * solid) && world.contents[solid] & (BLOCKING | LIQUID)) wide.add(solid);
      }
      node++;
    }

    const isLong = box[3] - box[0] > LONG_QUERY || box[4] - box[1] > LONG_QUERY || box[5] - box[2] > LONG_QUERY;
    this.world = isLong ? NOWHERE : world;
    if (wide.count > MANY) this.margin = Math.max(SMALLEST_MARGIN, margin - (margin >> 2));
    else if (wide.count < FEW) this.margin = Math.min(LARGEST_MARGIN, margin << 1);
  }
}

function contains(region: Float32Array, box: Float32Array): boolean {
  return (
    box[0] >= region[0] &&
    box[1] >= region[1] &&
    box[2] >= region[2] &&
    box[3] <= region[3] &&
    box[4] <= region[4] &&
    box[5] <= region[5]
  );
}

/**
 * Moves a region to lie around a box, with margins that are whole numbers. A player who has left it on one
 * side most likely goes on that way, so it reaches further there.
 */
function surround(region: Float32Array, box: Float32Array, across: number, upright: number): void {
  const lead = across - (across >> 2);
  const x = box[0] + box[3] - region[0] - region[3];
  const y = box[1] + box[4] - region[1] - region[4];
  const leadX = x > lead ? lead : x < -lead ? -lead : 0;
  const leadY = y > lead ? lead : y < -lead ? -lead : 0;
  region[0] = box[0] + leadX - across;
  region[1] = box[1] + leadY - across;
  region[2] = box[2] - upright;
  region[3] = box[3] + leadX + across;
  region[4] = box[4] + leadY + across;
  region[5] = box[5] + upright;
}

function searchIn(region: Float32Array): void {
  searched[0] = region[0] - SKIN;
  searched[1] = region[1] - SKIN;
  searched[2] = region[2] - SKIN;
  searched[3] = region[3] + SKIN;
  searched[4] = region[4] + SKIN;
  searched[5] = region[5] + SKIN;
}

/** All six sides are compared without a branch, since the CPU could not guess which of them fails. */
function isSearched(boxes: Float32Array, at: number): boolean {
  const sides =
    +(boxes[at] <= searched[3]) &
    +(boxes[at + 1] <= searched[4]) &
    +(boxes[at + 2] <= searched[5]) &
    +(boxes[at + 3] >= searched[0]) &
    +(boxes[at + 4] >= searched[1]) &
    +(boxes[at + 5] >= searched[2]);
  return sides === 1;
}
