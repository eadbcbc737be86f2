import type { Game } from '../movement/game.ts';
import type { Flight, Jump } from './flight.ts';
import { hullWidth } from './jump-distance.ts';
import { type KzMode, type RankedType, TIERS, type Tier } from './kz-tiers.ts';
import type { Strafe } from './strafes.ts';
import type { Tick } from './tick.ts';

export type JumpType = RankedType | 'fall' | 'other' | 'invalid';

/** A jump as GOKZ's jumpstats define it. */
export interface KzStats {
  readonly type: JumpType;
  /** With the player's width, but for a ladder jump. */
  readonly distance: number;
  readonly tier: Tier | null;
  readonly pre: number;
  readonly max: number;
  /** From 0 to 1. */
  readonly sync: number;
  /** In ticks. */
  readonly overlap: number;
  readonly deadAir: number;
  /** Degrees turned in an average strafe. */
  readonly width: number;
  /** Every change of the mouse's direction begins one, whatever the keys do. */
  readonly strafes: readonly Strafe[];
}

/** A hop comes at most this many commands after the landing. No jump counts as soon after a teleport. */
const HOP_COMMANDS = 5;
/** Nor does one that comes at most this many after a duckbug. */
const DUCKBUG_COMMANDS = 6;
const MOST_CONTACTS = 3;
const LEVEL = 1 / 32;
const DEEPEST_WEIRD_DROP = 64;
const LONGEST_RANKED = 500;
/** 101 ticks at 128 Hz, and one more from a ladder. */
const TICK_MSEC = 7.8125;
const LONGEST_JUMP_MSEC = 101 * TICK_MSEC;
const HOP_TYPES: readonly JumpType[] = ['bhop', 'low-pre bhop', 'multibhop'];

/** Names and ranks the flights of one player, which it must be shown in order. */
export class KzReferee {
  private readonly mode: KzMode;
  private readonly width: number;
  private readonly hover: number;
  /** A duck in the air lifts the feet by half of what the hull loses. */
  private readonly duckLift: number;
  private previous: { type: JumpType; offset: number; touchedRising: boolean } | undefined;
  private teleportFrame = Number.NEGATIVE_INFINITY;
  private duckbugFrame = Number.NEGATIVE_INFINITY;

  constructor(mode: KzMode, game: Game) {
    this.mode = mode;
    this.width = hullWidth(game);
    this.hover = game.hover;
    this.duckLift = (game.standingHull.maxs[2] - game.crouchedHull.maxs[2]) / 2;
  }

  /** If the tick began by standing up in the air, the height to which that put the feet. */
  loweredFeet({ before, state }: Tick): number | undefined {
    return !before.onGround && before.crouched && !state.crouched ? before.origin[2] - this.duckLift : undefined;
  }

  /** A duckbug is a landing by standing up, without a fall. */
  landed(tick: Tick, floor: number): void {
    const feet = this.loweredFeet(tick);
    if (feet !== undefined && feet <= floor + this.hover) this.duckbugFrame = tick.frame;
  }

  teleported(frame: number): void {
    this.teleportFrame = frame;
    this.previous = undefined;
  }

  /** Call it once a flight is over. The next one's type depends on it. */
  remember({ touchedRising }: Flight, { offset }: Jump, { type }: KzStats): void {
    this.previous = { type, offset, touchedRising };
  }

  rate(flight: Flight, jump: Jump): KzStats {
    const named = this.typeOf(flight, jump);
    const type = this.isValid(flight, jump, named) ? named : 'invalid';
    const distance = jump.distance + (named === 'ladder jump' ? 0 : this.width);
    const { whole, strafes } = flight.counter.finish();
    const ranked = distance <= LONGEST_RANKED && (jump.offset >= -LEVEL || type === 'ladder jump');
    const reached = ranked ? (this.mode.tiers[type as RankedType]?.filter((least) => distance >= least) ?? []) : [];
    return {
      type,
      distance,
      tier: TIERS[reached.length - 1] ?? null,
      pre: jump.takeoffSpeed,
      max: jump.topSpeed,
      sync: whole.sync,
      overlap: whole.overlap,
      deadAir: whole.deadAir,
      width: strafes.length === 0 ? 0 : whole.width / strafes.length,
      strafes,
    };
  }

  private typeOf({ first, takeoff }: Flight, { groundTicks, takeoffSpeed }: Jump): JumpType {
    const { previous, mode } = this;
    if (takeoff === 'ladder') return first.takeoffSpeed === null ? 'ladder jump' : 'ladderhop';
    if (takeoff !== 'jump') return 'fall';
    const level = previous !== undefined && Math.abs(previous.offset) < LEVEL;
    if (!first.before.onGround) return level && previous.type === 'long jump' ? 'jumpbug' : 'other';
    if (groundTicks === null || groundTicks >= HOP_COMMANDS || previous === undefined) return 'long jump';
    if (previous.touchedRising) return 'invalid';
    if (level && previous.type === 'long jump')
      return takeoffSpeed < (mode.lowPre?.bhop ?? 0) ? 'low-pre bhop' : 'bhop';
    if (level && HOP_TYPES.includes(previous.type)) return 'multibhop';
    if (level || previous.type !== 'fall' || previous.offset < -DEEPEST_WEIRD_DROP) return 'other';
    return takeoffSpeed < (mode.lowPre?.weird ?? 0) ? 'low-pre weird jump' : 'weird jump';
  }

  private isValid(flight: Flight, { ending, airTimeMs, firstFrame }: Jump, type: JumpType): boolean {
    const longest = LONGEST_JUMP_MSEC + (type === 'ladderhop' ? TICK_MSEC : 0);
    return (
      (ending === 'landed' || ending === 'hop') &&
      !flight.tampered &&
      flight.contacts <= MOST_CONTACTS &&
      firstFrame - this.teleportFrame > HOP_COMMANDS &&
      firstFrame - this.duckbugFrame > DUCKBUG_COMMANDS &&
      (airTimeMs <= longest || type === 'ladder jump')
    );
  }
}
