// The lines after the header. Long runs spend their time here, so the checks are written out by hand.

import { quote, WishdirError } from '../../errors.ts';
import type { State } from '../../level/state.ts';
import type { Command, Input } from '../../movement/command.ts';
import type { Frame } from '../../run/run.ts';
import { asObject, type JsonObject, parseJsonLine, refuse, withKeys } from '../json.ts';
import { NOTE_KEYS, parseNotes } from './notes.ts';

export const COMMAND_KEYS = ['msec', 'forward', 'right', 'jump', 'crouch', 'walk', 'pitch', 'yaw'] as const;
export const STATE_KEYS = ['origin', 'velocity', 'onGround', 'crouched', 'extra'] as const;
const LINE_KEYS = ['cmd', 'state', 'repeat', 'time', ...NOTE_KEYS];

/** A line whose command is run `repeat` times. The frame's state and time are those after the last. */
export interface RepeatedFrame {
  readonly frame: Frame;
  readonly repeat: number;
}

/** `input` is scratch space, and knows the game's own tick. */
export function parseFrame(text: string, input: Input): RepeatedFrame {
  const line = lineOf(parseJsonLine(text));
  const { cmd, state, time, repeat = 1 } = line;
  if (cmd === undefined && state === undefined) refuse('a line needs a "cmd" or a "state"');
  if (typeof repeat !== 'number' || !Number.isInteger(repeat) || repeat < 1) {
    refuse(`"repeat" must be a whole number from 1 up, not ${quote(repeat)}`);
  }
  if (repeat > 1 && cmd === undefined) refuse('"repeat" needs a "cmd"');
  if (time !== undefined && !Number.isFinite(time)) refuse(`"time" must be a finite number, not ${quote(time)}`);
  const frame = {
    cmd: cmd === undefined ? undefined : parseCommand(cmd, input),
    state: state === undefined ? undefined : checkState(state),
    time: time as number | undefined,
  };
  const notes = parseNotes(line);
  return { frame: notes === undefined ? frame : { ...frame, ...notes }, repeat };
}

function lineOf(json: unknown): JsonObject {
  const line = asObject(json, 'a line');
  if (line.cmd === undefined) {
    if ('game' in line) refuse('a second header; a file holds one run');
    const stray = COMMAND_KEYS.find((key) => key in line);
    if (stray !== undefined) refuse(`"${stray}" belongs inside "cmd": {"cmd":{"${stray}":...}}`);
  }
  return withKeys(line, 'a line', LINE_KEYS);
}

function parseCommand(json: unknown, input: Input): Command {
  if (Object.hasOwn(asObject(json, '"cmd"'), 'repeat')) refuse('"repeat" belongs beside "cmd", not inside it');
  const given: Command = withKeys(json, '"cmd"', COMMAND_KEYS, 'bad-command');
  checkFlag(given.jump, 'jump');
  checkFlag(given.crouch, 'crouch');
  checkFlag(given.walk, 'walk');
  const command = wholeCommand(given, input);
  // `step` clamps these, but in a file 127 is more likely meant in the game's own unit than as "fully held".
  checkKey(given.forward, 'forward');
  checkKey(given.right, 'right');
  return command;
}

/** A command as `step` takes it: checked, and with nothing left out. All have one shape, which keeps `step` fast. */
export function wholeCommand(command: Command, input: Input): Required<Command> {
  // A file's commands come in many shapes, and if `read` met those, V8 would slow it down for every later step.
  input.read(inOneShape(command));
  return inOneShape(input) as Required<Command>;
}

function inOneShape(command: Command): Command {
  const { msec, forward = 0, right = 0, jump, crouch, walk, pitch = 0, yaw = 0 } = command;
  return { msec, forward, right, jump, crouch, walk, pitch, yaw };
}

function checkKey(value: number | undefined, key: string): void {
  if (value === undefined || Math.abs(value) <= 1) return;
  throw new WishdirError('bad-command', `"${key}" must be from -1 to 1, where 1 is a key fully held, not ${value}`);
}

function checkFlag(value: unknown, key: string): void {
  if (value !== undefined && typeof value !== 'boolean') refuse(`"${key}" must be true or false, not ${quote(value)}`);
}

export function checkState(json: unknown): State {
  const state = withKeys(json, '"state"', STATE_KEYS);
  checkVector(state.origin, 'state.origin');
  checkVector(state.velocity, 'state.velocity');
  checkFlag(state.onGround, 'state.onGround');
  checkFlag(state.crouched, 'state.crouched');
  if (state.extra !== undefined) asObject(state.extra, '"state.extra"');
  return json as State;
}

function checkVector(value: unknown, key: string): void {
  if (Array.isArray(value) && value.length === 3 && isFloat(value[0]) && isFloat(value[1]) && isFloat(value[2])) return;
  refuse(`"${key}" must be three finite numbers, [x, y, z]`);
}

function isFloat(value: unknown): boolean {
  return typeof value === 'number' && Number.isFinite(Math.fround(value));
}
