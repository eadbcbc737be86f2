import { asBytes, type Bytes, viewOf } from '../bytes.ts';
import { commandCheck as check } from '../check.ts';
import { ANGLE_STEP } from '../math/view.ts';
import { type Command, Input, MAX_COMMAND_MSEC, MIN_COMMAND_MSEC } from '../movement/command.ts';

/** The size of one packed command. */
export const COMMAND_BYTES = 9;

// Little-endian.
const BUTTONS_AT = 0;
const FORWARD_AT = 1;
const RIGHT_AT = 2;
const PITCH_AT = 3;
const YAW_AT = 5;
/** Zero if the command leaves its length to the game. */
const LENGTH_AT = 7;

const JUMP = 1;
const CROUCH = 2;
const WALK = 4;
const FULL_KEY = 127;
/** Every game's tick is a whole number of these: 7.8125 ms is 500. */
const UNITS_PER_MSEC = 64;
const SHORTEST = /* @__PURE__ */ Math.ceil(MIN_COMMAND_MSEC * UNITS_PER_MSEC);

/** Commands as `COMMAND_BYTES` bytes each. Angles keep 16 bits and keys 8, cut just as Quake 3 cuts them. */
export function packCommands(commands: readonly Command[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(commands.length * COMMAND_BYTES);
  const view = viewOf(bytes);
  const input = new Input(MAX_COMMAND_MSEC);
  commands.forEach((command, n) => {
    const at = n * COMMAND_BYTES;
    input.read(command);
    const length = command.msec === undefined ? 0 : Math.max(SHORTEST, Math.round(input.msec * UNITS_PER_MSEC));
    view.setUint8(at + BUTTONS_AT, (input.jump ? JUMP : 0) | (input.crouch ? CROUCH : 0) | (input.walk ? WALK : 0));
    view.setInt8(at + FORWARD_AT, Math.round(input.forward * FULL_KEY));
    view.setInt8(at + RIGHT_AT, Math.round(input.right * FULL_KEY));
    view.setInt16(at + PITCH_AT, input.pitch / ANGLE_STEP, true);
    view.setInt16(at + YAW_AT, input.yaw / ANGLE_STEP, true);
    view.setUint16(at + LENGTH_AT, length, true);
  });
  return bytes;
}

/** Refuses bytes that no command packs to. */
export function unpackCommands(packed: Bytes): Command[] {
  const bytes = asBytes(packed, 'bad-command', 'packed commands');
  if (bytes.length % COMMAND_BYTES !== 0) {
    check.refuse(`packed commands take ${COMMAND_BYTES} bytes each, but there are ${bytes.length}`);
  }
  const view = viewOf(bytes);
  return Array.from({ length: bytes.length / COMMAND_BYTES }, (_, n) => unpackCommand(view, n));
}

/** The command as the other side will unpack it. A client that predicts with this agrees with its server. */
export function roundCommand(command: Command): Command {
  return unpackCommand(viewOf(packCommands([command])), 0);
}

function unpackCommand(view: DataView, n: number): Command {
  const at = n * COMMAND_BYTES;
  const buttons = view.getUint8(at + BUTTONS_AT);
  const forward = view.getInt8(at + FORWARD_AT) / FULL_KEY;
  const right = view.getInt8(at + RIGHT_AT) / FULL_KEY;
  const length = view.getUint16(at + LENGTH_AT, true);
  const soundLength = length === 0 || (length >= SHORTEST && length <= MAX_COMMAND_MSEC * UNITS_PER_MSEC);
  if (buttons > (JUMP | CROUCH | WALK) || forward < -1 || right < -1 || !soundLength) {
    check.refuse(`packed command ${n + 1} is damaged`);
  }
  return {
    msec: length === 0 ? undefined : length / UNITS_PER_MSEC,
    forward,
    right,
    jump: (buttons & JUMP) !== 0,
    crouch: (buttons & CROUCH) !== 0,
    walk: (buttons & WALK) !== 0,
    pitch: view.getInt16(at + PITCH_AT, true) * ANGLE_STEP,
    yaw: view.getInt16(at + YAW_AT, true) * ANGLE_STEP,
  };
}
