// The one thing that a beginner must put right before advice on turning is of any use.

import type { Player } from 'wishdir';
import type { Attempt } from './attempt.ts';
import type { Scenario } from './scenario.ts';

/** A hop that is later than this was missed. Until then the advice of the air stays, so that it does not flicker. */
export const LATE_HOP_MSEC = 100;
/** A player is past a line when this far beyond it, which is more than any hull is long. */
const PAST_LINE = 64;
/** A curved run-up before the first jump gains speed, for about this long. */
const RUN_UP_MSEC = 1500;

export const FIRST_HINT = 'Run forward and keep jumping. Then add a side key, and turn that way';

/** Only a course is known to run along +x, so a map gets no such hint. */
export function missedLine({ lines }: Scenario, { origin, progress }: Player): string | undefined {
  if (lines === undefined || progress.finished) return undefined;
  if (origin[0] < (progress.running ? lines.stop : lines.start) + PAST_LINE) return undefined;
  return `You missed the ${progress.running ? 'finish' : 'start'}: go back through it, or restart`;
}

/** For a player who stays on the ground. */
export function jumpHint({ command, groundMsec, jump, player }: Attempt, needsHops: boolean): string | undefined {
  if (groundMsec < LATE_HOP_MSEC) return undefined;
  if (command.jump) return 'Let go of jump, and press it again as you land';
  if (!needsHops || player.progress.finished || !(command.forward || command.right)) return undefined;
  if (jump !== undefined) return 'Jump again as you land: the ground takes your speed';
  return command.right && groundMsec < RUN_UP_MSEC ? undefined : 'Now jump: speed is gained in the air';
}
