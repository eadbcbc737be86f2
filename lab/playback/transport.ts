import { signal } from '@preact/signals';
import type { Footage } from './footage.ts';
import { rowAt } from './reel.ts';

/** After a hidden tab or a stall, the playback carries on from where it was. */
const LONGEST_FRAME_MSEC = 250;

/** Where a playback is, and how it moves. Times count from the run's first frame. */
export class Transport {
  readonly footage: Footage;
  readonly timeMs = signal(0);
  readonly playing = signal(false);
  readonly rate = signal(1);
  private request = 0;

  constructor(footage: Footage) {
    this.footage = footage;
    this.timeMs.value = footage.analysis.timed?.fromMs ?? 0;
  }

  get endMs(): number {
    return this.footage.analysis.durationMs;
  }

  play(): void {
    if (this.playing.value) return;
    if (this.timeMs.value >= this.endMs) this.timeMs.value = 0;
    this.playing.value = true;
    let last: number | undefined;
    const frame = (now: number): void => {
      this.request = requestAnimationFrame(frame);
      this.seek(this.timeMs.value + this.rate.value * Math.min(LONGEST_FRAME_MSEC, now - (last ?? now)));
      last = now;
      if (this.timeMs.value >= this.endMs) this.pause();
    };
    this.request = requestAnimationFrame(frame);
  }

  pause(): void {
    cancelAnimationFrame(this.request);
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.value) this.pause();
    else this.play();
  }

  seek(timeMs: number): void {
    this.timeMs.value = Math.max(0, Math.min(this.endMs, timeMs));
  }

  stopAt(timeMs: number): void {
    this.pause();
    this.seek(timeMs);
  }

  /** To the nearest frame that ends later, or earlier. Several may end at one time. */
  stepFrame(way: 1 | -1): void {
    const { reel } = this.footage;
    const now = this.timeMs.value;
    let row = rowAt(reel, now);
    while (way * (reel.times[row] - now) <= 0) row += way;
    this.stopAt(reel.times[row] ?? now);
  }

  /** To the nearest take-off that is later, or earlier. */
  stepJump(way: 1 | -1): void {
    const ahead = this.footage.analysis.jumps.filter(({ timeMs }) => way * (timeMs - this.timeMs.value) > 0);
    this.stopAt(ahead.at(way > 0 ? 0 : -1)?.timeMs ?? way * this.endMs);
  }

  /** How many jumps have begun, which is the number of the one being watched. */
  get jumpsBegun(): number {
    const { jumps } = this.footage.analysis;
    const now = this.timeMs.value;
    const next = jumps.findIndex(({ timeMs }) => timeMs > now);
    return next < 0 ? jumps.length : next;
  }
}
