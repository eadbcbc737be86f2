import { type Action, actions } from './bindings.ts';

/** One action, as the ticks see it. */
class Button {
  /** How many of its keys are down. */
  holders = 0;
  /** Pressed since a tick last saw it go down. */
  fresh = false;
  down = false;

  /** A press always reaches a tick, and a second press is shown as one: after a tick with the button up. */
  sample(): void {
    this.down = this.fresh ? !this.down : this.holders > 0;
    if (this.down) this.fresh = false;
  }
}

interface Change {
  readonly time: number;
  readonly button: Button;
  readonly down: boolean;
}

/** Presses and releases, waiting for the tick in whose time they fell. */
export class Keys {
  private readonly list: Button[] = actions.map(() => new Button());
  private readonly changes: Change[] = [];
  /** What each key that is down was bound to when it was pressed. */
  private readonly held = new Map<string, Button>();

  press(code: string, action: Action, time: number): void {
    if (this.held.has(code)) return;
    const button = this.list[actions.indexOf(action)];
    this.held.set(code, button);
    this.add({ time, button, down: true });
  }

  release(code: string, time: number): void {
    const button = this.held.get(code);
    if (button === undefined) return;
    this.held.delete(code);
    // Keyboard and mouse are stamped apart, but no key comes up before it went down.
    const last = this.changes.findLast((change) => change.button === button);
    this.add({ time: Math.max(time, last?.time ?? time), button, down: false });
  }

  releaseAll(time: number): void {
    for (const code of this.held.keys()) this.release(code, time);
  }

  /** Moves on to the tick that ends at `clock.tickTime`. */
  sample(clock: { readonly tickTime: number }): void {
    const { changes, list } = this;
    while (changes.length > 0 && changes[0].time <= clock.tickTime) this.applyNext();
    for (let n = 0; n < list.length; n++) list[n].sample();
  }

  /** Takes all that waits without a tick. Held keys stay held, and taps are forgotten. */
  skip(): void {
    while (this.changes.length > 0) this.applyNext();
    for (const button of this.list) button.fresh = false;
  }

  isDown(action: Action): boolean {
    return this.list[actions.indexOf(action)].down;
  }

  private applyNext(): void {
    const { button, down } = this.changes.shift() as Change;
    if (down && button.holders === 0) button.fresh = true;
    button.holders += down ? 1 : -1;
  }

  private add(change: Change): void {
    this.changes.splice(this.changes.findLastIndex(({ time }) => time <= change.time) + 1, 0, change);
  }
}
