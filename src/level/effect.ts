import { MAX_COORDINATE, refuse } from '../collision/brush-world.ts';
import { quote, unknownName } from '../errors.ts';
import { Angle, sinCos } from '../math/angle.ts';
import { copy, type Vec3, vec3 } from '../math/vec3.ts';
import type { Player } from '../movement/player.ts';
import { checkKeys, checkNumber, checkPoint } from './check.ts';
import type { Launch, Teleport, Trigger } from './data.ts';

const f = Math.fround;

const EXIT_SPEED = 400;
const TIMER_PARTS = ['start', 'checkpoint', 'stop'];

/** A checked jump pad. */
export class Pad {
  readonly waitMs: number = 0;
  /** The velocity itself, or the way from the start of the arc to its target. */
  private readonly vector: Vec3;
  private readonly isAimed: boolean;

  /** `bounds` are the trigger's. */
  constructor(launch: Launch, bounds: Float32Array) {
    checkKeys(launch, '"launch"', ['velocity', 'target', 'from', 'waitMs']);
    const { velocity, target, from } = launch;
    this.isAimed = velocity === undefined;
    if (this.isAimed === (target === undefined)) refuse('"launch" needs one of "velocity" and "target"');
    const middle = vec3().map((_, axis) => f(bounds[axis] + bounds[3 + axis]) / 2);
    const start = from === undefined ? middle : checkPoint(from, 'from');
    this.vector = this.isAimed
      ? checkPoint(target, 'target').map((part, axis) => part - start[axis])
      : checkPoint(velocity, 'velocity');
    this.waitMs = f(checkNumber(launch.waitMs ?? 0, 'waitMs', 0));
  }

  /** Sets the velocity. Returns false if no arc has its top at the target: one that is level, or without gravity. */
  launch({ velocity, game: { gravity } }: Player): boolean {
    const { vector } = this;
    if (!this.isAimed) {
      copy(velocity, vector);
      return true;
    }
    const seconds = f(Math.sqrt(Math.abs(vector[2]) / (0.5 * gravity)));
    const distance = f(Math.sqrt(f(f(vector[0] * vector[0]) + f(vector[1] * vector[1]))));
    const speed = f(distance / seconds);
    if (!(gravity > 0 && speed <= MAX_COORDINATE)) return false;
    const reciprocal = distance === 0 ? 0 : f(1 / distance);
    velocity[0] = f(vector[0] * reciprocal) * speed;
    velocity[1] = f(vector[1] * reciprocal) * speed;
    // Quake 3 takes the root of a negative height here.
    velocity[2] = vector[2] > 0 ? seconds * gravity : 0;
    return true;
  }
}

/** A checked teleporter's far end. */
export class Exit {
  readonly origin: Vec3;
  /** Whether it sets the view and the velocity. */
  readonly turns: boolean;
  readonly yaw: number = 0;
  readonly pitch: number = 0;
  readonly velocity: Vec3;

  constructor(teleport: Teleport) {
    checkKeys(teleport, '"teleport"', ['origin', 'yaw', 'pitch', 'speed']);
    this.origin = checkPoint(teleport.origin, 'origin');
    this.turns = teleport.yaw !== undefined;
    if (!this.turns && (teleport.pitch ?? teleport.speed) !== undefined) refuse('"pitch" and "speed" need a "yaw"');
    this.yaw = checkNumber(teleport.yaw ?? 0, 'yaw');
    this.pitch = checkNumber(teleport.pitch ?? 0, 'pitch');
    const speed = checkNumber(teleport.speed ?? EXIT_SPEED, 'speed', 0);
    // Adding zero leaves no negative zero.
    this.velocity = directionOf(this.pitch, this.yaw).map((part) => part * speed + 0);
  }
}

/** The unit vector that a view looks along, rounded as in Quake 3. */
export function directionOf(pitch: number, yaw: number): Vec3 {
  const [down, round] = [pitch, yaw].map((degrees) => {
    const angle = new Angle();
    angle.radians = f(degrees * (Math.PI / 180));
    sinCos(angle);
    return angle;
  });
  return vec3(f(down.cos) * f(round.cos), f(down.cos) * f(round.sin), -down.sin);
}

export function checkTimer(timer: Trigger['timer']): Trigger['timer'] {
  if (timer === undefined || TIMER_PARTS.includes(timer)) return timer;
  return refuse(typeof timer === 'string' ? unknownName('timer', timer, TIMER_PARTS) : `"timer" is ${quote(timer)}`);
}
