import { clear } from '../math/vec3.ts';
import type { Progress } from '../movement/progress.ts';
import type { LevelEvents } from './events.ts';
import type { Sensor } from './triggers.ts';

/** Each number of `Progress.passed` holds this many checkpoints, well within a float32. */
const BITS_A_NUMBER = 22;

export function clearTimer(progress: Progress): void {
  progress.running = false;
  progress.finished = false;
  progress.timeMs = 0;
  progress.checkpoints = 0;
  clear(progress.passed);
}

/** What entering a trigger does to the timer. Only a start counts while it is not running. */
export function passTimer(progress: Progress, { timer, checkpoint }: Sensor, events: LevelEvents): void {
  if (timer === 'start') {
    clearTimer(progress);
    progress.running = true;
    events.started = true;
  } else if (timer === 'stop' && progress.running) {
    progress.running = false;
    progress.finished = true;
    events.finished = true;
  } else if (timer === 'checkpoint' && progress.running) {
    const at = (checkpoint / BITS_A_NUMBER) | 0;
    const bit = 1 << (checkpoint % BITS_A_NUMBER);
    if (progress.passed[at] & bit) return;
    progress.passed[at] |= bit;
    progress.checkpoints++;
    events.checkpoint = true;
  }
}
