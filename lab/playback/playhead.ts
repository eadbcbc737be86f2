import { signal } from '@preact/signals';
import type { AnalysedRun } from './analysed-run.ts';
import { rowAt } from './frame-table.ts';

export type Camera = 'eyes' | 'behind' | 'above';

/** After a hidden tab or a stall, the playback carries on from where it was. */
const LONGEST_FRAME_MSEC = 250;

/** Where a playback is, and how it moves. Times count from the run's first frame. */
export class Playhead {
  readonly analysed: AnalysedRun;
  readonly timeMs = signal(0);
  readonly playing = signal(false);
  readonly rate = signal(1);
  /** Undefined until the user picks one. */
  readonly camera = signal<Camera | undefined>(undefined);
  private request = 0;

  constructor(analysed: AnalysedRun) {
    this.analysed = analysed;
    this.timeMs.value = analysed.analysis.timed?.fromMs ?? 0;
  }

  get endMs(): number {
    return this.analysed.analysis.durationMs;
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
    const { frameTable } = this.analysed;
    const now = this.timeMs.value;
    let row = rowAt(frameTable, now);
    while (way * (frameTable.times[row] - now) <= 0) row += way;
    this.stopAt(frameTable.times[row] ?? now);
  }

  /** To the nearest take-off that is later, or earlier. */
  stepJump(way: 1 | -1): void {
    const ahead = this.analysed.analysis.jumps.filter(({ timeMs }) => way * (timeMs - this.timeMs.value) > 0);
    this.stopAt(ahead.at(way > 0 ? 0 : -1)?.timeMs ?? way * this.endMs);
  }

  /** How many jumps have begun, which is the number of the one being watched. */
  get jumpsBegun(): number {
    const { jumps } = this.analysed.analysis;
    const now = this.timeMs.value;
    const next = jumps.findIndex(({ timeMs }) => timeMs > now);
    return next < 0 ? jumps.length : next;
  }
}
