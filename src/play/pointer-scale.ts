/** Two cursor positions give a zoom if they are at least this far apart, and at most this long. */
const LEAST_PIXELS = 40;
const LONGEST_MSEC = 500;
/** Positions may be rounded, and no browser zooms by so little. */
const NO_ZOOM = 0.07;

type CursorPlace = Pick<MouseEvent, 'clientX' | 'screenX' | 'timeStamp'>;

/**
 * Without raw input, movement comes in the units of `screenX`: 800 counts arrive as 400 at display scale 2.
 * `devicePixelRatio` is the display scale times the page's zoom. Firefox's units follow both, and Chromium's only
 * the first, so the free cursor is watched to see how its units compare with the page's.
 */
export class PointerScale {
  private from: CursorPlace | undefined;
  private zoom = 1;

  watch(to: CursorPlace): void {
    const { from } = this;
    if (from !== undefined && to.timeStamp - from.timeStamp <= LONGEST_MSEC) {
      if (Math.abs(to.clientX - from.clientX) < LEAST_PIXELS) return;
      const zoom = (to.screenX - from.screenX) / (to.clientX - from.clientX);
      if (zoom > 0) this.zoom = Math.abs(zoom - 1) < NO_ZOOM ? 1 : zoom;
    }
    this.from = to;
  }

  countsPerUnit(pixelRatio: number): number {
    return pixelRatio / this.zoom;
  }
}
