import { quote, WishdirError } from '../errors.ts';

/** Quake 3 drops whatever a command holds beyond one second. */
export const MAX_COMMAND_MSEC = 1000;
export const MIN_COMMAND_MSEC = 0.1;
/** A view angle may wind up without wrapping, to some 28,000 turns. */
const MAX_DEGREES = 10_000_000;

/** What a player does for one tick. Whatever is left out is not pressed, or zero. */
export interface Command {
  /** Its length in milliseconds; the game's own tick if left out. */
  readonly msec?: number;
  /** -1 (back) to 1 (forward), where 1 is a key fully held. */
  readonly forward?: number;
  /** -1 (left) to 1 (right). */
  readonly right?: number;
  readonly jump?: boolean;
  readonly crouch?: boolean;
  readonly walk?: boolean;
  /** Degrees; positive looks down. */
  readonly pitch?: number;
  /** Degrees; 0 looks along +x and 90 along +y. */
  readonly yaw?: number;
}

/** A command that has been checked and filled in. Ticks read this, so that they meet objects of one shape. */
export class Input implements Required<Command> {
  msec = 0;
  forward = 0;
  right = 0;
  jump = false;
  crouch = false;
  walk = false;
  pitch = 0;
  yaw = 0;
  private readonly tickMsec: number;

  constructor(tickMsec: number) {
    this.tickMsec = tickMsec;
    this.msec = tickMsec;
  }

  /** Takes a command whole, or throws and takes nothing. Keys pressed beyond fully count as fully held. */
  read(command: Command): void {
    const { msec = this.tickMsec, forward = 0, right = 0, pitch = 0, yaw = 0 } = command;
    const sound =
      typeof msec === 'number' &&
      msec >= MIN_COMMAND_MSEC &&
      msec <= MAX_COMMAND_MSEC &&
      Number.isFinite(forward) &&
      Number.isFinite(right) &&
      typeof pitch === 'number' &&
      Math.abs(pitch) <= MAX_DEGREES &&
      typeof yaw === 'number' &&
      Math.abs(yaw) <= MAX_DEGREES;
    if (!sound) refuse(command);
    this.msec = msec;
    this.forward = forward > 1 ? 1 : forward < -1 ? -1 : forward;
    this.right = right > 1 ? 1 : right < -1 ? -1 : right;
    this.jump = Boolean(command.jump);
    this.crouch = Boolean(command.crouch);
    this.walk = Boolean(command.walk);
    this.pitch = pitch;
    this.yaw = yaw;
  }
}

function refuse(command: Command): never {
  const fault = (cause: string): WishdirError => new WishdirError('bad-command', cause);
  for (const key of ['msec', 'forward', 'right', 'pitch', 'yaw'] as const) {
    const value = command[key];
    if (value === undefined) continue;
    if (!Number.isFinite(value)) throw fault(`"${key}" must be a finite number, not ${quote(value)}`);
    if ((key === 'pitch' || key === 'yaw') && Math.abs(value) > MAX_DEGREES) {
      throw fault(`"${key}" must be within ±${MAX_DEGREES} degrees, not ${value}`);
    }
  }
  throw fault(`"msec" must be from ${MIN_COMMAND_MSEC} to ${MAX_COMMAND_MSEC}, not ${command.msec}`);
}
