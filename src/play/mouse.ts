import type { Controls } from './controls.ts';

/** A hand is taken to be still moving if it moved this recently. */
const MOVING_MSEC = 50;
/** A lone movement after a rest is spread over a frame at 60 Hz. */
const FRAME_MSEC = 16;
/** A spike is the hidden cursor's jump back to the middle of the window, so it is at least this many pixels. */
const SPIKE_COUNTS = 200;
const SPIKE_RATIO = 8;

interface MouseSample {
  readonly movementX: number;
  readonly movementY: number;
  readonly timeStamp: number;
}

/** Turns a browser's mouse events, with their faults, into timed movement. */
export class Mouse {
  private raw = false;
  private scale = 1;
  private last: MouseSample = { movementX: 0, movementY: 0, timeStamp: Number.NEGATIVE_INFINITY };
  private readonly controls: Pick<Controls, 'move'>;

  constructor(controls: Pick<Controls, 'move'>) {
    this.controls = controls;
  }

  /** The pointer was locked. Raw input has no cursor behind it, and so no spikes. `scale` is counts per unit. */
  start(time: number, raw: boolean, scale = 1): void {
    this.raw = raw;
    this.scale = scale;
    this.last = { movementX: 0, movementY: 0, timeStamp: time };
  }

  /** Browsers send one event a frame. `parts` are the mouse's own reports within it, where the browser keeps them. */
  read(event: MouseSample, parts: readonly MouseSample[]): void {
    const sum = (axis: 'movementX' | 'movementY'): number => parts.reduce((total, part) => total + part[axis], 0);
    // Some browsers leave the movement out of the parts.
    if (parts.length > 0 && sum('movementX') === event.movementX && sum('movementY') === event.movementY) {
      for (const part of parts) this.move(part, part.timeStamp);
    } else {
      this.move(event, this.isMoving(event) ? this.last.timeStamp : event.timeStamp - FRAME_MSEC);
    }
  }

  private move(sample: MouseSample, since: number): void {
    const { movementX, movementY, timeStamp } = sample;
    const { last, scale } = this;
    const suspect = !this.raw && this.isMoving(sample);
    const spike = suspect && (isSpike(movementX, last.movementX) || isSpike(movementY, last.movementY));
    if (!spike) this.controls.move(movementX * scale, movementY * scale, timeStamp, since);
    // If the next is as large, it was a flick after all, and only its first report is lost.
    this.last = sample;
  }

  private isMoving({ timeStamp }: MouseSample): boolean {
    return timeStamp - this.last.timeStamp < MOVING_MSEC;
  }
}

/** No hand goes from slowly one way to very fast the other between two reports. */
function isSpike(counts: number, before: number): boolean {
  return counts * before <= 0 && Math.abs(counts) > Math.max(SPIKE_COUNTS, SPIKE_RATIO * Math.abs(before));
}
