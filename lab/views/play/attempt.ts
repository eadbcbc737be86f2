import {
  type Command,
  createPlayer,
  type Frame,
  type Game,
  makeRun,
  type Player,
  type Run,
  type RunHead,
  type Start,
  stateOf,
  type World,
} from 'wishdir';
import { type Analysis, type AnalyzedTick, Coach, type Jump } from 'wishdir/analysis';
import type { Hop } from '../../hud/data.ts';
import { hopsOf } from '../../hud/jump-card.ts';

/** A longer attempt would only fill the memory. */
const MOST_FRAMES = 150_000;

/** Play from one start, unbroken, so that it replays as a run. A restart or a loaded position begins another. */
export class Attempt {
  readonly player: Player;
  readonly hops: Hop[] = [];
  /** The last one that ended. */
  jump: Jump | undefined;
  topSpeed = 0;
  /** Where the last respawn left the player, and the frames before it. */
  private lap: { readonly start: Start; readonly from: number };
  private readonly head: RunHead;
  private readonly frames: Frame[] = [];
  private readonly coach: Coach;

  constructor(game: Game, world: World, start: Start) {
    this.head = { game, world, start };
    this.player = createPlayer(game, start);
    this.lap = { start, from: 0 };
    this.coach = new Coach(this.head, {
      onJump: (jump) => {
        this.jump = jump;
        this.hops.push(...hopsOf([jump]));
      },
    });
  }

  /** Call it after each step of `player`. `overlap` says that both side keys were down. */
  add(command: Command, overlap = false): AnalyzedTick {
    const { origin, velocity, onGround, crouched } = this.player;
    const state = { origin: [...origin], velocity: [...velocity], onGround, crouched };
    const frame: Frame = { cmd: { ...command }, state, ...(overlap && { marks: ['overlap'] }) };
    this.frames.push(frame);
    const tick = this.coach.add(frame);
    this.topSpeed = Math.max(this.topSpeed, tick.speed);
    return tick;
  }

  /** Call it after the `add` of a tick that respawned the player. */
  beginLap(): void {
    this.lap = { start: stateOf(this.player), from: this.frames.length };
  }

  get isFull(): boolean {
    return this.frames.length >= MOST_FRAMES;
  }

  /** Of the jump under way, or else of the last. */
  get efficiency(): number | null {
    return this.coach.efficiency ?? this.jump?.efficiency ?? null;
  }

  get analysis(): Analysis {
    return this.coach.result();
  }

  run(about: string): Run {
    return makeRun({ ...this.head, frames: [...this.frames], about, oracle: 'wishdir lab' });
  }

  /** Only what was played since the last respawn. */
  lapRun(about: string): Run {
    const { start, from } = this.lap;
    return makeRun({ ...this.run(about), start, frames: this.frames.slice(from) });
  }
}
