import { brushWorld, refuse } from '../collision/brush-world.ts';
import type { World } from '../collision/world.ts';
import { Angle, sinCos } from '../math/angle.ts';
import type { ScalarRef } from '../math/scalar.ts';
import { type Vec3, vec3 } from '../math/vec3.ts';
import { brushesIn, buildEach, checkFlag, checkKeys, checkNumber, checkPoint } from './check.ts';
import type { Platform, Stop } from './data.ts';
import { checkWorld } from './step.ts';

const MAX_STOPS = 4096;
const USUAL_SPEED = 100;
const LEAST_SPEED = 0.001;
/** Offsets are whole numbers of these to the unit. Adding one to an origin is then exact, so a rider never drifts. */
const GRID = 256;

/** A stop, and the way from it to the next. */
class Leg {
  readonly from: Vec3;
  readonly waitMs: number = 0;
  readonly speed: number = 0;
  /** Within the round. */
  leaves = 0;
  arrives = 0;

  constructor(stop: Stop) {
    checkKeys(stop, 'a stop', ['offset', 'waitMs', 'speed']);
    this.from = checkPoint(stop.offset, 'offset');
    this.waitMs = checkNumber(stop.waitMs ?? 0, 'waitMs', 0);
    this.speed = checkNumber(stop.speed ?? USUAL_SPEED, 'speed', LEAST_SPEED);
  }
}

/** A checked platform. Where it is follows from the time alone. */
export class Mover {
  readonly platform: Platform;
  readonly shape: World;
  /** The bounds of everywhere that it goes. */
  readonly range: Float32Array = new Float32Array(6);
  private readonly legs: readonly Leg[];
  private readonly eases: boolean;
  private readonly roundMs: number = 0;
  private readonly headStartMs: number = 0;
  private readonly angle: Angle = new Angle();
  private readonly offset: Vec3 = vec3();
  private posedMs: number = Number.NaN;

  constructor(platform: Platform) {
    checkKeys(platform, 'a platform', ['name', 'box', 'brushes', 'world', 'path', 'ease', 'phase']);
    this.platform = platform;
    this.shape = shapeOf(platform);
    this.eases = checkFlag(platform.ease, 'ease');
    const stops = buildEach(platform.path ?? [], 'stop', MAX_STOPS, (stop) => new Leg(stop));
    const legs = stops.length > 0 ? stops : [new Leg({ offset: [0, 0, 0] })];
    this.legs = legs;
    for (const [number, leg] of legs.entries()) {
      const [x, y, z] = legs[(number + 1) % legs.length].from.map((part, axis) => part - leg.from[axis]);
      leg.leaves = this.roundMs + leg.waitMs;
      leg.arrives = leg.leaves + (1000 * Math.sqrt(x * x + y * y + z * z)) / leg.speed;
      this.roundMs = leg.arrives;
    }
    const phase = checkNumber(platform.phase ?? 0, 'phase');
    this.headStartMs = (phase - Math.floor(phase)) * this.roundMs;
    for (let axis = 0; axis < 3; axis++) {
      const offsets = legs.map((leg) => leg.from[axis]);
      this.range[axis] = this.shape.index.bounds[axis] + Math.min(...offsets);
      this.range[3 + axis] = this.shape.index.bounds[3 + axis] + Math.max(...offsets);
    }
  }

  /** The offset at a time in milliseconds, good until the next call. */
  at(time: ScalarRef): Vec3 {
    if (time.value !== this.posedMs) {
      this.posedMs = time.value;
      this.pose();
    }
    return this.offset;
  }

  private pose(): void {
    const { legs, offset, angle, roundMs } = this;
    const total = this.posedMs + this.headStartMs;
    const time = roundMs > 0 ? total - Math.floor(total / roundMs) * roundMs : 0;
    let number = 0;
    while (number < legs.length - 1 && time >= legs[number].arrives) number++;
    const { from, leaves, arrives } = legs[number];
    const to = legs[(number + 1) % legs.length].from;
    let share = time <= leaves ? 0 : time >= arrives ? 1 : (time - leaves) / (arrives - leaves);
    if (this.eases) {
      angle.radians = share * Math.PI;
      sinCos(angle);
      share = (1 - angle.cos) / 2;
    }
    for (let axis = 0; axis < 3; axis++) {
      offset[axis] = Math.floor((from[axis] + share * (to[axis] - from[axis])) * GRID + 0.5) / GRID;
    }
  }
}

function shapeOf(platform: Platform): World {
  const { world, box, brushes } = platform;
  if (world === undefined) return brushWorld({ brushes: brushesIn(platform) });
  if (box !== undefined || brushes !== undefined) refuse('it takes a "world", a "box" or "brushes", but only one');
  if (checkWorld(world, 'it').contents.length === 0) refuse('its world is empty');
  return world;
}
