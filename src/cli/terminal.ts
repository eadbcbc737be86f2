// Results go to standard output; messages and progress go to standard error. This loads with every
// command, even `--help`, so it imports next to nothing.

import { styleText } from 'node:util';
import { UNPRINTABLE } from '../formats/recording/names.ts';

export const Exit = { success: 0, negative: 1, badInput: 2 } as const;

const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Users' text, such as a file's or a player's name, in a form that cannot move the cursor or break the line. */
export function safe(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Colours a result, but only on a terminal that wants it. */
export function paint(style: 'bold' | 'dim' | 'green' | 'red', text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function print(text = ''): void {
  if (process.stdout.isTTY) clearProgress();
  process.stdout.write(`${text}\n`);
}

export function safeJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, safe);
}

export function printJson(value: unknown): void {
  print(safeJson(value));
}

/** One line on standard error. */
export function printFailure(message: string): void {
  clearProgress();
  process.stderr.write(`wishdir: ${safe(message)}\n`);
}

export function warn(message: string): void {
  printFailure(`warning: ${message}`);
}

/** Reports bad usage or input. The process goes on, and ends with that exit code. */
export function fail(message: string): void {
  printFailure(message);
  process.exitCode = Exit.badInput;
}

/**
 * Gives a function to call as often as is handy during long work. On a terminal it keeps one line up to
 * date, which the next output wipes. Elsewhere, and in the first half second, it does nothing.
 */
export function progress(): (describe: () => string) => void {
  let due = performance.now() + PROGRESS_AFTER_MS;
  return (describe) => {
    if (!process.stderr.isTTY || performance.now() < due) return;
    due = performance.now() + PROGRESS_EVERY_MS;
    process.stderr.write(CLEAR_LINE + safe(describe()).slice(0, (process.stderr.columns || 80) - 1));
    if (!process.listeners('exit').includes(clearProgress)) process.on('exit', clearProgress);
  };
}

function clearProgress(): void {
  if (process.listeners('exit').includes(clearProgress)) process.stderr.write(CLEAR_LINE);
  process.off('exit', clearProgress);
}
