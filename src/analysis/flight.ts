import type { Game } from '../movement/game.ts';
import { type Account, addAccount, efficiencyOf, emptyAccount, type Interruption } from './causes.ts';
import { landingPoint } from './jump-meter.ts';
import type { KzStats } from './jump-stats.ts';
import { StrafeCounter } from './strafes.ts';
import { type AnalyzedTick, flatDistance } from './tick.ts';

export type Takeoff = 'jump' | 'ladder' | 'jumpPad' | 'fall';

/** One stretch in the air. Speeds and the distance are horizontal. */
export interface Jump extends Account {
  /** From 1 among the run's jumps; 0 for a fall or a jump pad's flight. */
  readonly number: number;
  readonly takeoff: Takeoff;
  /** `hop` is another jump with no frame on the ground between. `end` is that of the run. */
  readonly ending: 'landed' | 'hop' | 'end' | Interruption;
  /** Of the take-off, since the run's first frame. */
  readonly timeMs: number;
  readonly airTimeMs: number;
  readonly firstFrame: number;
  readonly lastFrame: number;
  readonly takeoffSpeed: number;
  readonly topSpeed: number;
  readonly landingSpeed: number;
  readonly distance: number;
  /** Of the highest point and of the landing, above the take-off. */
  readonly height: number;
  readonly offset: number;
  /** Ticks on the ground since the landing before, or null if the jump is no hop. */
  readonly groundTicks: number | null;
  readonly perfect: boolean;
  /** `gained` over `possible`; null if no tick could be scored. */
  readonly efficiency: number | null;
  /** How often a push that gained speed took a new side, and the share of ticks that gained. Null without commands. */
  readonly strafes: number | null;
  readonly sync: number | null;
  /** How many of its ticks were set apart, by kind. */
  readonly interruptions: Readonly<Partial<Record<Interruption, number>>>;
  /** In the games that GOKZ has tiers for. */
  readonly kz: KzStats | null;
}

/** The ground between a landing and the next take-off. */
export interface GroundTime {
  ticks: number;
  msec: number;
  /** The height of the floor, which a player can hover above. */
  floor: number;
  /** The speed with which the earliest hop would have left, with what walls and blows did since; null if unknown. */
  hopSpeed: number | null;
}

/** A jump after longer than this on the ground is no hop. */
const LATEST_HOP_MSEC = 100;
/** After this long on the ground, a jump has a run-up of its own. */
const SHORTEST_RUN_UP_MSEC = 500;

/** Gathers the ticks of one stretch in the air. */
export class Flight {
  readonly takeoff: Takeoff;
  readonly first: AnalyzedTick;
  readonly ground: GroundTime | undefined;
  readonly counter: StrafeCounter;
  readonly account: Account = emptyAccount();
  last: AnalyzedTick;
  ticks = 0;
  /** Ticks that touched a wall or a ramp; whether one was on the way up; whether anything GOKZ forbids happened. */
  contacts = 0;
  touchedRising = false;
  tampered = false;
  /** It has crossed the finish line. Players let go there, so the rest is not held against them. */
  finished = false;
  /** The floor that the player reached by standing up in the air, and jumped from at once. */
  buggedFloor: number | undefined;
  private readonly interruptions: Partial<Record<Interruption, number>> = {};
  private readonly floor: number;
  private takeoffSpeed: number;
  private topSpeed = 0;
  private top = Number.NEGATIVE_INFINITY;

  constructor(takeoff: Takeoff, first: AnalyzedTick, ground: GroundTime | undefined, noise: number, floor?: number) {
    this.takeoff = takeoff;
    this.first = first;
    this.last = first;
    this.ground = ground;
    this.counter = new StrafeCounter(noise);
    this.floor = floor ?? ground?.floor ?? first.before.origin[2];
    this.takeoffSpeed = first.takeoffSpeed ?? (takeoff === 'jumpPad' ? first.speed : first.speedBefore);
  }

  add(tick: AnalyzedTick, lateTurn: number): void {
    const { interruption, score, state, before, speed, marks } = tick;
    if (interruption === 'takeoff') {
      this.takeoffSpeed = speed;
      this.topSpeed = 0;
    }
    this.counter.add(tick, speed - (this.ticks === 0 ? this.takeoffSpeed : tick.speedBefore), lateTurn);
    if (score !== null && !this.finished) addAccount(this.account, score);
    if (interruption !== null) this.interruptions[interruption] = (this.interruptions[interruption] ?? 0) + 1;
    if ((interruption === 'wall' || interruption === 'ramp') && !state.onGround) {
      this.contacts++;
      this.touchedRising ||= before.velocity[2] > 0;
    }
    const lifted = this.ticks > 1 && !state.onGround && state.velocity[2] > before.velocity[2];
    this.tampered ||= lifted || interruption === 'knockback' || marks.includes('turnBind') || marks.includes('altered');
    this.topSpeed = Math.max(this.topSpeed, speed);
    this.top = Math.max(this.top, state.origin[2]);
    this.last = tick;
    this.ticks++;
  }

  /** The height of the floor that the last tick landed on. One who hovers just above the take-off's level is over it. */
  landingFloor({ hover }: Game, z: number = this.last.state.origin[2]): number {
    return z >= this.floor && z <= this.floor + hover ? this.floor : z;
  }

  /** What friction took since the landing before. One who stayed and slowed to under a run meant to. */
  private groundLoss({ runSpeed }: Game): number {
    const { ground, takeoffSpeed } = this;
    if (!ground?.ticks || ground.hopSpeed === null || ground.msec >= SHORTEST_RUN_UP_MSEC || this.takeoff === 'jumpPad')
      return 0;
    return Math.max(0, ground.hopSpeed - Math.max(takeoffSpeed, ground.msec > LATEST_HOP_MSEC ? runSpeed : 0));
  }

  finish(game: Game, number: number, ending: Jump['ending']): Jump {
    const { first, last, ground, takeoffSpeed, counter } = this;
    const account = emptyAccount();
    // The few whole ticks among many gaps are no fair sample.
    if (2 * (this.interruptions.gap ?? 0) <= this.ticks) addAccount(account, this.account);
    const hopped = ground !== undefined && first.takeoffSpeed !== null && ground.msec <= LATEST_HOP_MSEC;
    if (account.possible > 0) {
      account.losses.ground = this.groundLoss(game);
      account.gained -= account.losses.ground;
    }
    const floor = ending === 'landed' ? this.landingFloor(game) : (this.buggedFloor ?? last.state.origin[2]);
    const ends = { takeoff: first.before, falling: last.before, landed: last.state, msec: last.msec, restingZ: floor };
    const point = ending === 'landed' ? landingPoint(game, ends) : last.state.origin;
    const { whole } = counter.finish();
    return {
      number,
      takeoff: this.takeoff,
      ending,
      timeMs: first.timeMs - first.msec,
      airTimeMs: last.timeMs - first.timeMs + first.msec,
      firstFrame: first.frame,
      lastFrame: last.frame,
      takeoffSpeed,
      topSpeed: Math.max(this.topSpeed, takeoffSpeed),
      landingSpeed: last.speed,
      distance: flatDistance(first.before.origin, point),
      height: Math.max(0, this.top - this.floor),
      offset: floor - this.floor,
      groundTicks: hopped ? ground.ticks : null,
      perfect: first.perfect || (hopped && ground.ticks === 0 && account.possible > 0),
      efficiency: efficiencyOf(account),
      ...account,
      strafes: account.possible > 0 ? counter.pushes : null,
      sync: whole.ticks > 0 ? whole.sync : null,
      interruptions: { ...this.interruptions },
      kz: null,
    };
  }
}
