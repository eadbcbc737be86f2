import { copy, type Vec3, vec3 } from '../math/vec3.ts';

/** A player's way through a level. It is copied and saved with them, and a plain world never touches it. */
export class Progress {
  /** Whether the player has had a tick on a level. */
  begun = false;
  /** The timer has been started and not stopped. */
  running = false;
  /** The timer was stopped, and `timeMs` is the result. */
  finished = false;
  timeMs = 0;
  /** How many checkpoints have been passed since the start, and one bit for each. */
  checkpoints = 0;
  readonly passed: Vec3 = vec3();
  /** Where triggers were last tested, and whether with the crouched hull. Which were touched follows from these. */
  readonly origin: Vec3 = vec3();
  low = false;

  /** False on a plain world. A start may set the timer before the first tick on a level. */
  get isInUse(): boolean {
    return this.begun || this.running || this.finished;
  }

  copy(source: Progress): void {
    if (!this.isInUse && !source.isInUse) return;
    this.begun = source.begun;
    this.running = source.running;
    this.finished = source.finished;
    this.timeMs = source.timeMs;
    this.checkpoints = source.checkpoints;
    copy(this.passed, source.passed);
    copy(this.origin, source.origin);
    this.low = source.low;
  }
}
