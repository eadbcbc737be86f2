// A player's own config files, run as their game would run them.

import type { Game } from 'wishdir';
import type { CfgFile } from 'wishdir/formats';
import type { Keys } from '../bindings.ts';
import type { Settings } from '../stored.ts';
import { readBinds } from './binds.ts';
import { Console, scriptName } from './console.ts';
import { gameAskedFor, type Notes, readMovement, readSettings } from './variables.ts';

/** The files that the games run as they start, in their order. Any others run just before the last. */
const STARTUP = [
  'default.cfg',
  'config_default.cfg',
  'q3config.cfg',
  'config.cfg',
  'userconfig.cfg',
  '',
  'autoexec.cfg',
];
const LONGEST_FILE_NAME = 60;
const MOST_MISSING = 8;

/** Only what was understood, so it is safe to store and to show. */
export interface PlayerConfig extends Notes {
  /** The names of the files that were run, in their order, without those that they ran in turn. */
  readonly files: readonly string[];
  readonly settings: Partial<Settings>;
  readonly keysTaken: Keys;
  readonly movement: Readonly<Record<string, number>> | undefined;
  /** The name of the game that it is written for, if it says. */
  readonly game: string | undefined;
}

function rankOf({ name }: CfgFile): number {
  return STARTUP.indexOf(STARTUP.includes(scriptName(name)) ? scriptName(name) : '');
}

/** Leaves out the files that are bad, and those that another file or one of its keys runs. */
function filesToRun(files: readonly CfgFile[], { family }: Game, { notTaken }: Notes): CfgFile[] {
  const nested = new Set<string>();
  const onKeys = new Set<string>();
  const sound = files.filter((file) => {
    const console = new Console(family, files);
    try {
      console.load(file);
    } catch (error) {
      notTaken.push(`${file.name}: ${(error as Error).message}`);
      return false;
    }
    for (const name of console.execs) nested.add(name);
    for (const script of console.binds.values()) {
      for (const name of console.press(script).execs) if (name !== scriptName(file.name)) onKeys.add(name);
    }
    return true;
  });
  const outer = sound.filter(({ name }) => !nested.has(scriptName(name)));
  const waitsForKey = ({ name }: CfgFile): boolean =>
    onKeys.has(scriptName(name)) && !STARTUP.includes(scriptName(name));
  const first = outer.every(waitsForKey) ? outer : outer.filter((file) => !waitsForKey(file));
  for (const { name } of outer.filter((file) => !first.includes(file))) notTaken.push(`${name}: only a key runs it`);
  return first.sort((a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name));
}

/** `stock` is the chosen game with its default settings, and `keys` are the keys so far. */
export function readConfig(files: readonly CfgFile[], stock: Game, keys: Keys): PlayerConfig {
  const notes: Notes = { taken: [], notTaken: [] };
  const outer = filesToRun(files, stock, notes);
  const console = new Console(stock.family, files);
  for (const file of outer) console.load(file);

  const missing = [...console.execs].filter((wanted) => !files.some(({ name }) => scriptName(name) === wanted));
  if (missing.length > 0) {
    const names = missing.slice(0, MOST_MISSING).map((name) => name.slice(0, LONGEST_FILE_NAME));
    notes.notTaken.push(
      `exec ${names.join(', ')}${missing.length > MOST_MISSING ? '…' : ''}: open all the files together`,
    );
  }

  const { variables } = console;
  const settings = readSettings(variables, stock, notes);
  const movement = readMovement(variables, stock, notes);
  const binds = readBinds(console, keys);
  if (binds.nullStrafe) notes.taken.push('null strafe');
  notes.notTaken.push(...binds.notTaken);
  return {
    ...notes,
    files: outer.map(({ name }) => name),
    settings: {
      ...settings,
      keys: binds.keys,
      ...(binds.nullStrafe !== undefined && { nullStrafe: binds.nullStrafe }),
    },
    keysTaken: binds.taken,
    movement,
    game: gameAskedFor(variables),
  };
}
