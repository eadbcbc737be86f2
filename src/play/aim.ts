/** Short of straight up or down, where yaw has no meaning. */
const PITCH_LIMIT = 89;

/** In degrees, as in a command. */
export interface ViewAngles {
  yaw: number;
  pitch: number;
}

/** A turn, in degrees, made evenly from `since` to `time`. */
interface Turn extends ViewAngles {
  since: number;
  readonly time: number;
}

/** The view of the last tick, and the turns that wait for theirs. */
export class Aim implements ViewAngles {
  yaw = 0;
  pitch = 0;
  private readonly turns: Turn[] = [];
  private readonly part: ViewAngles = { yaw: 0, pitch: 0 };

  add(turn: Turn): void {
    this.turns.push(turn);
  }

  /** Moves on to the tick that ends at `clock.tickTime`. */
  sample(clock: { readonly tickTime: number }): void {
    const { turns, part } = this;
    while (turns.length > 0 && turns[0].time <= clock.tickTime) turnBy(this, turns.shift() as Turn);
    if (turns.length === 0 || turns[0].since >= clock.tickTime) return;
    const turn = turns[0];
    const share = (clock.tickTime - turn.since) / (turn.time - turn.since);
    part.yaw = turn.yaw * share;
    part.pitch = turn.pitch * share;
    turnBy(this, part);
    turn.yaw -= part.yaw;
    turn.pitch -= part.pitch;
    turn.since = clock.tickTime;
  }

  /** Takes all that waits without a tick. */
  skip(): void {
    this.latest(this);
    this.turns.length = 0;
  }

  /** The view with every turn so far. Drawing this, not the last tick's, keeps the mouse free of lag. */
  latest(out: ViewAngles): void {
    out.yaw = this.yaw;
    out.pitch = this.pitch;
    for (let n = 0; n < this.turns.length; n++) turnBy(out, this.turns[n]);
  }
}

/** Yaw stays within ±180, since games that hold it as a float32 would lose precision as it wound up. */
export function turnBy(view: ViewAngles, turn: ViewAngles): void {
  const yaw = view.yaw + turn.yaw;
  view.yaw = yaw - 360 * Math.round(yaw / 360);
  view.pitch = Math.max(-PITCH_LIMIT, Math.min(PITCH_LIMIT, view.pitch + turn.pitch));
}
