// Options and parsers that commands share. This loads even for `--help`, so it imports nothing of the library.

import { type Command, InvalidArgumentError } from 'commander';

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** What `addGameOptions` gives an action. `chooseGame` and `tuneGame` in game.ts make a game of it. */
export interface GameOptions {
  readonly game?: string;
  readonly cfg?: readonly string[];
  readonly set?: readonly (readonly [name: string, value: string])[];
}

/** Adds `--game`, `--cfg` and `--set`. */
export function addGameOptions(command: Command, aboutGame: string, defaultGame?: string): Command {
  return command
    .option('-g, --game <game>', aboutGame, defaultGame)
    .option('--cfg <file>', "take settings from one of the game's .cfg files (repeatable)", repeatable(String))
    .option('--set <name=value>', 'change a game variable, after any --cfg (repeatable)', repeatable(setting));
}

function repeatable<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function setting(text: string): [string, string] {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected name=value, such as g_speed=400.');
  return [name, value];
}

/** A parser of a finite decimal number within limits. */
export function numberIn(min: number, max: number): (text: string) => number {
  return (text) => within(text, min, max) ?? refuse(`a number from ${min} to ${max}`);
}

export function wholeNumberIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = within(text, min, max);
    return value !== undefined && Number.isInteger(value) ? value : refuse(`a whole number from ${min} to ${max}`);
  };
}

/** A parser of X,Y or X,Y,Z, each within ±`limit`. Z is 0 if left out. */
export function vectorWithin(limit: number): (text: string) => [number, number, number] {
  return (text) => {
    const parts = text.split(',').map((part) => within(part, -limit, limit));
    const sound = (parts.length === 2 || parts.length === 3) && !parts.includes(undefined);
    const [x, y, z = 0] = sound ? (parts as number[]) : refuse(`X,Y or X,Y,Z, each a number within ±${limit}`);
    return [x, y, z];
  };
}

function within(text: string, min: number, max: number): number | undefined {
  const value = Number(text);
  return DECIMAL.test(text.trim()) && value >= min && value <= max ? value : undefined;
}

function refuse(expected: string): never {
  throw new InvalidArgumentError(`Expected ${expected}.`);
}
