import { setFlagsFromString } from 'node:v8';

/**
 * Makes V8 wait 15 times longer before it optimises a function. Most runs end before that work
 * would pay, and on a machine with no core to spare it takes a third of their time. Long runs lose next to nothing.
 */
export function expectShortWork(): void {
  tune('--interrupt-budget=1000000');
}

/**
 * Makes V8 inline less. The strafe tools reach a whole tick from many places, and compiling a copy of it into each
 * takes a quarter of their time. Long runs lose next to nothing.
 */
export function expectManyCallers(): void {
  tune('--max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=200');
}

function tune(flags: string): void {
  // The flags are those of Node 20's V8, and a V8 that does not know a flag says so on standard error.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString(flags);
}
