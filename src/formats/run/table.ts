import { type Command, Input } from '../../movement/command.ts';
import type { RunHead } from '../../run/replay.ts';
import type { Frame } from '../../run/run.ts';
import { csvRow } from '../csv.ts';
import { shortFloat } from '../json.ts';
import { COMMAND_KEYS, wholeCommand } from './frame.ts';
import type { RunWriter } from './write.ts';

const STATE_COLUMNS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'speed', 'onGround', 'crouched'];

/** A run as CSV, a row to a frame, for spreadsheets and plots. It cannot be read back. */
export function runTableWriter({ game }: RunHead): RunWriter {
  const input = new Input(game.tickMsec);
  let tick = 0;
  let clock = 0;
  const row = ({ cmd, state, time, view, marks }: Frame): string => {
    const command: Command = cmd ? wholeCommand(cmd, input) : { pitch: view?.[0], yaw: view?.[1] };
    clock = time ?? clock + (command.msec ?? 0);
    const numbers = state && [...state.origin, ...state.velocity, Math.hypot(state.velocity[0], state.velocity[1])];
    const stateCells = numbers
      ? [...numbers.map(shortFloat), state.onGround, state.crouched]
      : STATE_COLUMNS.map(() => undefined);
    return csvRow([++tick, clock, ...COMMAND_KEYS.map((key) => command[key]), ...stateCells, marks?.join(' ')]);
  };
  return {
    header: csvRow(['tick', 'time', ...COMMAND_KEYS, ...STATE_COLUMNS, 'marks']),
    lines: (frames) => frames.map(row).join(''),
  };
}
